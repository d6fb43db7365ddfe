"""The options that `bankroll` and `sweep` share: a chart, and the run that is kept."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from upcard.cli.options.flags import option
from upcard.cli.options.output import note

if TYPE_CHECKING:
    from upcard.language.catalogue import Language
    from upcard.strategy.profile import Profile

StrategyOption = Annotated[
    Path | None, option("--strategy", "CHART", "Play your own chart, not the best one.")
]
FreshOption = Annotated[bool, option("--fresh", None, "Deal anew, even if a kept run would do.")]


def note_inherited(profile: "Profile", flags: dict[str, Any], language: "Language") -> None:
    """Say which circumstances of a question no flag gave."""
    from upcard.language.key_words import key_name, value_words

    given = profile.circumstances.given()
    inherited = [
        f"{key_name(key, language)} {value_words(key, str(given[key]), language)}"
        for key in sorted(given)
        if flags.get(key) is None
    ]
    if inherited:
        note(language.say("report.note.inherited", settings=language.listed(inherited)))


def note_reuse(reused: int, rounds: int, language: "Language") -> None:
    from upcard.counting.plan import reuse_words

    if reused:
        words = reuse_words(reused, rounds, language)
        note(language.sentences(words, language.say("report.note.fresh")))
