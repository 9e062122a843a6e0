"""Studies on other processes or machines."""

from typing import Protocol

from . import _native


class Workers(Protocol):
    """Plays the games of a study elsewhere. `turnwright.ray.Cluster` is one."""

    def count(self) -> int:
        """How many orders can be worked on at once."""

    def work(self, orders: list[str]) -> list[str]:
        """What `turnwright.work` makes of each order, in the same order."""


def work(order: str) -> str:
    """Plays one part of a study, on one thread. The order holds the game's files."""
    return _native.work(order)
