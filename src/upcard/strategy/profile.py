"""A counter's profile: the rules, count, indices and ramp that they simulate and practise with."""

from dataclasses import dataclass, field

from upcard.game.rules import Rules
from upcard.strategy.counting import HI_LO, Count
from upcard.strategy.indices import FAB_4, ILLUSTRIOUS_18, Indices
from upcard.strategy.ramp import FLAT, Ramp


@dataclass(frozen=True)
class Profile:
    """Indices and ramps need a count, so with either of them no count means Hi-Lo."""

    rules: Rules = field(default_factory=Rules)
    count: Count | None = None
    indices: Indices = field(default_factory=Indices)
    ramp: Ramp = FLAT

    def __post_init__(self) -> None:
        if self.count is None and (self.indices or not self.ramp.is_flat):
            object.__setattr__(self, "count", Count())

    def cautions(self) -> list[str]:
        """What is allowed here, but is probably not what the counter meant."""
        if self.count is None:
            return []
        cautions = []
        rules, system = self.rules, self.count.system
        illustrious, fab = (set(named) <= set(self.indices) for named in (ILLUSTRIOUS_18, FAB_4))
        unpeeked = rules.hole_card != "peek" and rules.dealer_blackjack_takes == "all"
        if (illustrious or fab) and system.tags != HI_LO.tags:
            cautions.append(
                f"These indices are Hi-Lo's, but the count is {system.title}. "
                "`upcard indices` finds its own."
            )
        elif (illustrious and unpeeked) or (fab and rules.surrender.startswith("early")):
            cautions.append(
                "These indices are for a dealer who peeks first, and some lose money here. "
                "`upcard indices` finds this table's own."
            )
        if rules.reshuffle == "every-round":
            cautions.append("The cards are shuffled every round, so no count can guide a bet.")
        return cautions
