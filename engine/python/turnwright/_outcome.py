"""How a game ended."""

from typing import Any, cast


class Outcome(dict[str, Any]):
    """The `outcome` of a view, whose keys can also be read as attributes."""

    @property
    def winners(self) -> list[int]:
        """Empty for a draw, or if everybody has lost."""
        return cast(list[int], self["winners"])

    @property
    def reason(self) -> str:
        return cast(str, self["reason"])

    @property
    def sentence(self) -> str | None:
        """The result as players are told it, if the rules word it themselves."""
        return self.get("sentence")

    @property
    def capped(self) -> bool:
        """A phase hit its limit."""
        return bool(self["capped"])

    @property
    def lost(self) -> bool:
        """Everybody has lost."""
        return bool(self.get("lost"))


Outcome.__module__ = "turnwright"


def outcome_of(winners: list[int], reason: str, sentence: str | None, capped: bool, lost: bool) -> Outcome:
    outcome = Outcome(winners=winners, reason=reason, capped=capped)
    if sentence is not None:
        outcome["sentence"] = sentence
    if lost:
        outcome["lost"] = True
    return outcome
