"""A counter's profile as the fields of a form, in both directions."""

from pydantic import BaseModel

from upcard.game.errors import BadInput
from upcard.game.rules import Rules
from upcard.language.catalogue import Language
from upcard.strategy.counting import Count
from upcard.strategy.profile import Profile
from upcard.strategy.profile_file import with_counting
from upcard.web.problems import BadFields


class Counting(BaseModel):
    """Each as for the flag of the same name. An empty one is left out, and none names a file."""

    count: str = ""
    rounding: str = ""
    decks_left: str = ""
    ramp: str = ""
    indices: str = ""

    def profile(self, rules: Rules, language: Language) -> Profile:
        """The profile at a table, or `BadFields` with the fault of each wrong field."""
        profile, faults = Profile(rules), {}
        for key, text in self.model_dump().items():
            try:
                profile = with_counting(profile, {key: text.strip() or None})
            except BadInput as error:
                faults[key] = language.say(f"train.takes.{key}", reason=error)
        if faults:
            raise BadFields(faults)
        return profile


def counting_of(profile: Profile) -> Counting:
    count = profile.count or Count()
    return Counting(
        count=count.system.name,
        rounding=count.rounding,
        decks_left=count.decks_left,
        ramp="" if profile.ramp.is_flat else str(profile.ramp),
        indices="\n".join(map(str, profile.indices)),
    )
