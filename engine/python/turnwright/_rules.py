"""Loading games, and studying them."""

import os
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal

from . import _native
from ._arguments import Names, Path, Settings, Study, Value, Venue, allowed, check_counts, names, settings, swept
from ._problems import Problem, warn
from ._workers import Workers

Report = dict[str, Any]


class Rules:
    """A game's rules, as `load` gives them. They never change, and a pickle of them holds the game's files."""

    def __init__(self, native: _native.Rules) -> None:
        self._native = native

    def __repr__(self) -> str:
        return f"<Rules of {self.id} for {self.players}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return unpickled, (self._native.content(),)

    def __deepcopy__(self, memo: object) -> "Rules":
        return self

    @property
    def id(self) -> str:
        return self._native.id

    @property
    def name(self) -> str:
        return self._native.name

    @property
    def players(self) -> int:
        return len(self.seat_names)

    @property
    def seat_names(self) -> list[str]:
        return self._native.seat_names

    @property
    def options(self) -> dict[str, Any]:
        """The value of each rule option."""
        return self._native.options

    @property
    def cards(self) -> list[dict[str, Any]]:
        """A row for each card."""
        return self._native.cards

    @property
    def bots(self) -> list[str]:
        """The game's own bots, then those that play any game."""
        return self._native.bots

    @property
    def warnings(self) -> list[Problem]:
        return self._native.warnings

    def new_game(self, seed: int | None = None) -> _native.Game:
        """Plays to the first question. The same seed and answers give the same game as `turnwright play` does."""
        return self._native.new_game(seed)

    def simulate(
        self,
        games: int = 1000,
        bots: Names = (),
        seed: int = 0,
        *,
        round_robin: bool = False,
        threads: int | None = None,
        workers: Workers | None = None,
    ) -> Report:
        """The JSON of `sim`."""
        return _checked(*self._native.simulate(Study(games, names(bots), seed, Venue(threads, workers), round_robin)))

    def rows(
        self,
        games: int = 1000,
        bots: Names = (),
        seed: int = 0,
        *,
        round_robin: bool = False,
        threads: int | None = None,
    ) -> list[dict[str, Any]]:
        """A row for each of the games that `simulate` plays, for `pandas.DataFrame`."""
        rows, warnings = self._native.rows(Study(games, names(bots), seed, Venue(threads), round_robin))
        warn([*warnings, *_failures(sum(row["result"] == "failed" for row in rows))])
        return rows

    def compare(
        self,
        games: int = 1000,
        bots: Names = (),
        seed: int = 0,
        *,
        mods: Names = (),
        set: Settings | None = None,
        sweep: Mapping[str, str | Iterable[Value]] | None = None,
        changed: "Rules | None" = None,
        threads: int | None = None,
        workers: Workers | None = None,
    ) -> Report:
        """The JSON of `compare`: these rules against the same with `mods` and `set`, or against `changed` ones."""
        study = Study(games, names(bots), seed, Venue(threads, workers))
        sweeps = [(key, swept(values)) for key, values in (sweep or {}).items()]
        other = changed._native if changed else None
        return _checked(*self._native.compare(study, other, names(mods), settings(set), sweeps))

    def worth(
        self,
        games: int = 1000,
        bots: Names = (),
        seed: int = 0,
        *,
        only: Names = (),
        by: Literal["forbidding", "blanking"] | None = None,
        threads: int | None = None,
        workers: Workers | None = None,
    ) -> Report:
        """The JSON of `worth`."""
        return _checked(*self._native.worth(Study(games, names(bots), seed, Venue(threads, workers)), names(only), by))

    def tune(
        self,
        games: int = 2000,
        bots: Names = (),
        seed: int = 0,
        *,
        vary: Mapping[str, str | Iterable[Value]],
        even: Names = (),
        within: float = 3.0,
        aim: Mapping[str, tuple[float, float]] | None = None,
        confirm_with: Names = (),
        threads: int | None = None,
        workers: Workers | None = None,
    ) -> Report:
        """The JSON of `tune`. It writes no mod: give its `changes` to `load` as `set`."""
        study = Study(games, names(bots), seed, Venue(threads, workers))
        varied = [(path, allowed(values)) for path, values in vary.items()]
        groups = [(group, within) for group in names(even)]
        return _checked(*self._native.tune(study, varied, groups, list((aim or {}).items()), names(confirm_with)))

    def tree(self, depth: int | None = None, *, max_nodes: int = 10_000_000, threads: int | None = None) -> Report:
        """The JSON of `tree`: the exact odds of a small game under random play."""
        check_counts(depth=depth or 0, max_nodes=max_nodes)
        return self._native.tree(depth, max_nodes, Venue(threads))

    def odds(self, chart: str, /, **inputs: Value) -> dict[Any, Fraction]:
        """The exact odds of each of a chart's results."""
        return _fractions(*self._native.odds(chart, settings(inputs)))


Rules.__module__ = "turnwright"


def unpickled(content: str) -> Rules:
    """Pickles call this by name."""
    return Rules(_native.Rules(content))


def _failures(count: int) -> list[str]:
    return [f"the rules failed in {count} of the games: the result says how"] if count else []


def _checked(report: Report, warnings: list[Problem]) -> Report:
    warn([*warnings, *_failures(sum(part["failed"] for part in report.get("sweep", [report])))], depth=2)
    return report


def _fractions(odds: list[tuple[Any, str]], warnings: list[Problem]) -> dict[Any, Fraction]:
    warn(warnings, depth=2)
    return {_as_key(result): Fraction(chance) for result, chance in odds}


def _as_key(result: Any) -> Any:
    if isinstance(result, dict):
        return tuple((key, _as_key(item)) for key, item in result.items())
    return tuple(map(_as_key, result)) if isinstance(result, list) else result


def games() -> list[str]:
    """The ids of the built-in games."""
    return _native.Rules.built_in()


def load(
    game: Path, players: int | None = None, mods: Names = (), set: Settings | None = None, bots: Names = ()
) -> Rules:
    """Reads a built-in game or a folder. `bots` are files of bots, to be read once and not for each game that asks."""
    check_counts(players=players or 0)
    rules = Rules(_native.Rules.open(os.fspath(game), players, names(mods), settings(set), names(bots)))
    warn(rules.warnings)
    return rules


def resume(save: Path) -> _native.Game:
    """Carries on from the text of a save, or from its file."""
    if isinstance(save, str) and save.lstrip().startswith("{"):
        return _native.read_save(save)
    return _native.open_save(save)


def odds(dice: str, /, **inputs: int) -> dict[int, Fraction]:
    """The exact odds of each total of a roll, such as `2d6 + bonus`."""
    return _fractions(*_native.odds_of_roll(dice, settings(inputs)))
