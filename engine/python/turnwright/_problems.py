"""What goes wrong, and where."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Problem:
    """One fault. As a string, it shows its line with a caret, as the command line does."""

    severity: str
    kind: str
    message: str
    file: str | None
    line: int | None
    column: int | None
    cell: str | None
    """In a sheet, the row and column as a spreadsheet shows them."""
    hint: str | None
    notes: tuple[str, ...]
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


class Error(Exception):
    """A game cannot be loaded or played. `file`, `line` and `column` are those of its first error, if that has any."""

    def __init__(self, text: str, problems: Sequence[Problem] = ()) -> None:
        super().__init__(text.removeprefix("error: "))
        self.problems = list(problems)
        first = next((problem for problem in problems if problem.severity == "error"), None)
        self.message = first.message if first else text
        self.file = first.file if first else None
        self.line = first.line if first else None
        self.column = first.column if first else None


class IllegalChoice(Error, ValueError):
    """An answer or an action is not legal now. The game is as it was."""


class GameWarning(UserWarning):
    """Something is probably a mistake, but has not stopped the work."""


for public in (Problem, Error, IllegalChoice, GameWarning):
    public.__module__ = "turnwright"


def read_problem(fields: dict[str, Any], text: str) -> Problem:
    place = {key: fields[key] or None for key in ("file", "line", "column", "cell", "hint")}
    return Problem(
        fields["severity"], fields["kind"], fields["message"], notes=tuple(fields["notes"]), text=text, **place
    )


def warn(problems: Iterable[Problem | str], depth: int = 1) -> None:
    """`depth` is how many of the package's own functions lie between this and the user's code."""
    for problem in problems:
        warnings.warn(str(problem).removeprefix("warning: "), GameWarning, stacklevel=depth + 2)
