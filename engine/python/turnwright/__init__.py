"""Runs tabletop games from their rules.

`turnwright.pettingzoo`, `turnwright.openspiel` and `turnwright.ray` each need the extra of the same name.
"""

from collections.abc import Sequence

from ._native import VERSION as __version__
from ._native import Choice, Choices, Game, Prompt
from ._outcome import Outcome
from ._problems import Error, GameWarning, IllegalChoice, Problem
from ._rules import Rules, games, load, odds, resume
from ._workers import Workers, work

Sequence.register(Choices)

__all__ = [
    "Choice",
    "Choices",
    "Error",
    "Game",
    "GameWarning",
    "IllegalChoice",
    "Outcome",
    "Problem",
    "Prompt",
    "Rules",
    "Workers",
    "__version__",
    "games",
    "load",
    "odds",
    "resume",
    "work",
]
