"""What the PettingZoo and OpenSpiel adapters share."""

from functools import lru_cache
from typing import Literal

from . import _native
from ._rules import Rules

Reward = Literal["win", "score"]


@lru_cache(maxsize=16)
def _encoding_of_content(content: str) -> _native.Encoding:
    return _native.Encoding(_native.Rules(content))


def encoding_of(rules: Rules) -> _native.Encoding:
    """Its trial games take a moment, and training makes many environments of one game."""
    return _encoding_of_content(rules._native.content())


def is_scored(encoding: _native.Encoding, reward: str | None) -> bool:
    if reward not in (None, "win", "score"):
        raise ValueError(f'`reward` must be "win", "score" or None, not {reward!r}')
    return encoding.is_scored if reward is None else reward == "score"
