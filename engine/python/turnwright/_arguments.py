"""From Python's values to the words that the command line would be given."""

import operator
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import SupportsIndex

from . import _native
from ._workers import Workers

Path = str | os.PathLike[str]
Names = Path | Iterable[Path]
Value = bool | int | str
Settings = Mapping[str, Value | Iterable[Value]]

# A sweep or a search refuses far fewer, so a longer list of values to try need not be read to its end.
MOST_VALUES = 10_000


@dataclass(frozen=True)
class Venue:
    threads: int | None
    workers: Workers | None = None

    def __post_init__(self) -> None:
        check_counts(threads=self.threads or 0)


@dataclass(frozen=True)
class Study:
    games: int
    bots: list[str]
    seed: int
    venue: Venue
    round_robin: bool = False

    def __post_init__(self) -> None:
        check_counts(games=self.games, seed=self.seed)


def check_counts(**counts: object) -> None:
    for name, count in counts.items():
        if not isinstance(count, SupportsIndex):
            raise TypeError(f"`{name}` must be an int, not {count!r}")
        if not 0 <= operator.index(count) < 2**64:
            raise ValueError(f"`{name}` cannot be {count}")


def names(given: Names) -> list[str]:
    """A lone name stands for a list of one, and not for its letters."""
    return [os.fspath(name) for name in ([given] if isinstance(given, (str, os.PathLike)) else given)]


def word(value: object) -> str:
    # Numbers that come out of numpy or pandas.
    value = value.item() if hasattr(value, "item") else value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, (int, float, str)):
        return str(value)
    raise TypeError(f"a game's value is a whole number, a flag or a string, not {value!r}")


def words(values: Value | Iterable[Value], most: int | None = None) -> list[str]:
    if isinstance(values, Iterable) and not isinstance(values, (str, Mapping)):
        return [word(value) for value in islice(values, most)]
    return [word(values)]


def settings(given: Settings | None) -> list[tuple[str, str]]:
    return [(key, ",".join(words(value))) for key, value in (given or {}).items()]


def swept(values: str | Iterable[Value]) -> list[str]:
    """A string is read as `--sweep` reads it."""
    return _native.sweep_values(values) if isinstance(values, str) else words(values, MOST_VALUES)


def allowed(values: Value | Iterable[Value]) -> str:
    """As `--vary` takes them. A range stays one, however wide it is."""
    if isinstance(values, range) and values.step == 1:
        return f"{values.start}..{values.stop - 1}"
    return ",".join(words(values, MOST_VALUES))
