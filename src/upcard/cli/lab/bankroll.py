"""`upcard bankroll`: how to bet, what that wins, and how much money it needs."""

from typing import Any

import typer

from upcard.cli.options.chart import chosen_chart
from upcard.cli.options.common import JsonOption, LanguageOption, RulesOption, SetOption, print_json
from upcard.cli.options.counting import (
    ProfileOption,
    SaveOption,
    profile_of_flags,
    save_chosen,
    starting_profile,
)
from upcard.cli.options.flags import WAYS_TO_PLAY, take_money, with_flags
from upcard.cli.options.money import (
    FreshOption,
    StrategyOption,
    note_inherited,
    note_reuse,
)
from upcard.cli.options.output import note, note_each
from upcard.cli.options.run import (
    DeviceOption,
    RoundsOption,
    SchedulerOption,
    SeedOption,
    ThreadsOption,
)


@with_flags(*WAYS_TO_PLAY, money=True)
def bankroll(
    rules: RulesOption = None,
    settings: SetOption = None,
    profile: ProfileOption = None,
    strategy: StrategyOption = None,
    rounds: RoundsOption = "3e8",
    seed: SeedOption = None,
    fresh: FreshOption = False,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    device: DeviceOption = None,
    save: SaveOption = None,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
    **flags: Any,
) -> None:
    """The best bet ramp, its hourly win and its risk of ruin.

    With a bankroll, the bets are the most that it can carry: full Kelly, or less if you give a risk
    or a fraction. Without one, they start at the table's minimum, and the risk is 5%. The run is
    kept, so another bankroll, spread or risk is answered at once.
    """
    from upcard.counting import asking
    from upcard.language.catalogue import chosen_language
    from upcard.terminal.lab.bankroll import print_bankroll
    from upcard.terminal.plumbing.progress import progress_bar

    language, money = chosen_language(lang), take_money(flags)
    start = starting_profile(profile, save)
    chosen = profile_of_flags(
        profile=start, rules=rules, settings=settings, language=language, **flags
    )
    with progress_bar(language.say("report.dealing")) as progress:
        plan = asking.bankroll(
            profile=chosen,
            strategy=strategy and chosen_chart(strategy, chosen.rules, language),
            rounds=rounds,
            seed=seed,
            fresh=fresh,
            threads=threads,
            scheduler=scheduler,
            device=device,
            progress=progress,
            **money,
        )
    note_inherited(plan.profile, flags | money, language)
    note_reuse(plan.reused, plan.rounds, language)
    if as_json:
        print_json(plan.to_json())
        note_each(plan.notes(language), language)
    else:
        print_bankroll(plan, language)
    note_each(plan.cautions, language)
    if save and plan.stopped:
        note(language.say("report.note.unsaved", path=save))
    elif save:
        save_chosen(save, plan.profile, language)
    if plan.report.failed:
        raise typer.Exit(1)
