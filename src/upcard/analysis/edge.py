"""A table's edge, and what each of its rules adds to it."""

from dataclasses import dataclass

from upcard.analysis.charting import best_chart, chart_value
from upcard.analysis.shoe import Shoe, ShoeTooSmall, shoe_counts
from upcard.analysis.solution import Solution, solve
from upcard.analysis.terms import IRRELEVANT_RULES
from upcard.game.rules import Rules, differences
from upcard.strategy.chart import Chart


@dataclass(frozen=True)
class RuleWorth:
    """This table's value, less that of this table with one rule put back to `classic`."""

    rule: str
    value: object
    classic: object
    worth: float | None
    """None if the shoe would be too small for the classic rule."""
    worth_with_insurance: float | None


@dataclass(frozen=True)
class Edge:
    """The player's mean result per opening stake."""

    ev: float
    """With best play and no insurance."""
    ev_with_insurance: float
    insurance: float
    """What it adds to insure whenever that gains."""
    chart_ev: float
    rule_worths: tuple[RuleWorth, ...]
    """For each rule that differs from `classic` and can change a round's value, largest first."""
    other_rules: tuple[str, ...]
    """The rules that differ from `classic` and cannot."""


def edge(rules: Rules, shoe: Shoe = None, chart: Chart | None = None) -> Edge:
    """The edge with best play, and with a chart: by default the best one for a full shoe."""
    counts = None if shoe is None else shoe_counts(rules, shoe)
    solution = solve(rules, counts)
    idle = IRRELEVANT_RULES if counts is None else IRRELEVANT_RULES | {"decks"}
    changed = differences(rules)
    worths = [_worth(rules, counts, solution, rule) for rule in changed if rule not in idle]
    return Edge(
        ev=solution.ev,
        ev_with_insurance=solution.ev_with_insurance,
        insurance=solution.ev_with_insurance - solution.ev,
        chart_ev=chart_value(rules, chart or best_chart(rules), counts),
        rule_worths=tuple(sorted(worths, key=lambda rule: -abs(rule.worth or 0))),
        other_rules=tuple(rule for rule in changed if rule in idle),
    )


def _worth(rules: Rules, shoe: Shoe, solution: Solution, rule: str) -> RuleWorth:
    value, classic = rules.as_dict()[rule], Rules().as_dict()[rule]
    try:
        put_back = solve(rules.replace(**{rule: classic}), shoe)
    except ShoeTooSmall:
        return RuleWorth(rule, value, classic, None, None)
    insured = solution.ev_with_insurance - put_back.ev_with_insurance
    return RuleWorth(rule, value, classic, solution.ev - put_back.ev, insured)
