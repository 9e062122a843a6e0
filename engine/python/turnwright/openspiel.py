"""Any game as a `pyspiel.Game`. Importing this also lets `pyspiel.load_game("turnwright(game=NAME)")` work."""

import os
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, unquote

import numpy as np
import pyspiel
from numpy.typing import NDArray

from . import _native, _rules
from ._arguments import Names, Path, Settings, names, settings
from ._encodings import Reward, encoding_of, is_scored

__all__ = ["Game", "State", "load"]

DEFAULTS = {"game": "", "players": 0, "mods": "", "set": "", "reward": ""}
# No rule says how large a score can be.
LARGEST_SCORE = 1e9
Type = pyspiel.GameType


def load(
    game: Path,
    players: int | None = None,
    mods: Names = (),
    set: Settings | None = None,
    *,
    reward: Reward | None = None,
) -> "Game":
    """Loads a game as `turnwright.load` does."""
    given = {
        "game": _escaped(os.fspath(game)),
        "players": players,
        "mods": ";".join(map(_escaped, names(mods))),
        "set": ";".join(f"{_escaped(key)}:{_escaped(value)}" for key, value in settings(set)),
        "reward": reward,
    }
    return Game({key: value for key, value in given.items() if value not in (None, "")})


def _escaped(text: str) -> str:
    """A game is written as `name(key=value,key=value)`, in which a value that looks like a number or a flag is one."""
    is_ambiguous = text.lower() in ("true", "false") or not text.strip("+-0123456789.")
    return "".join(f"%{byte:02X}" for byte in text.encode()) if is_ambiguous else quote(text)


def _game_type(
    name: str, players: tuple[int, int], *, has_chance: bool = True, has_secrets: bool = True, is_zero_sum: bool = False
) -> Any:
    return Type(
        short_name="turnwright",
        long_name=name,
        dynamics=Type.Dynamics.SEQUENTIAL,
        chance_mode=Type.ChanceMode.EXPLICIT_STOCHASTIC if has_chance else Type.ChanceMode.DETERMINISTIC,
        information=Type.Information.IMPERFECT_INFORMATION if has_secrets else Type.Information.PERFECT_INFORMATION,
        utility=Type.Utility.ZERO_SUM if is_zero_sum else Type.Utility.GENERAL_SUM,
        reward_model=Type.RewardModel.TERMINAL,
        min_num_players=players[0],
        max_num_players=players[1],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=DEFAULTS,
        default_loadable=False,
    )


class _Position:
    """OpenSpiel clones a state by deep-copying its attributes, and serialises it by pickling them.

    A node never changes, so a copy is the same object. A pickle leaves it out, as the state's history leads to it again.
    """

    __slots__ = ("node",)

    def __init__(self, node: _native.Node | None = None) -> None:
        self.node = node

    def __deepcopy__(self, memo: object) -> "_Position":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _Position, ()


class Game(pyspiel.Game):  # type: ignore[misc]  # OpenSpiel does not publish its types.
    """Seats that answer at once take turns here, and none sees the others' answers."""

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        params = {**DEFAULTS, **(params or {})}
        mods = [unquote(name) for name in params["mods"].split(";") if name]
        pairs = [pair.partition(":") for pair in params["set"].split(";") if pair]
        changes = {unquote(key): unquote(value) for key, _, value in pairs}
        self.rules = _rules.load(unquote(params["game"]), params["players"] or None, mods, changes)
        encoding, players = encoding_of(self.rules), self.rules.players
        self._encoding = encoding
        self._is_scored = is_scored(encoding, params["reward"] or None)
        self._is_zero_sum = players > 1 and encoding.is_zero_sum(self._is_scored)
        self._root = _Position(encoding.root())
        self.action_names = encoding.action_names()
        largest = LARGEST_SCORE if self._is_scored else 1.0
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.action_names),
            max_chance_outcomes=_native.Node.MOST_OUTCOMES,
            num_players=players,
            min_utility=-largest,
            max_utility=largest,
            utility_sum=0.0 if self._is_zero_sum else None,
            max_game_length=_native.Node.MOST_ACTIONS,
        )
        habits = {
            "has_chance": encoding.has_chance,
            "has_secrets": encoding.has_secrets,
            "is_zero_sum": self._is_zero_sum,
        }
        super().__init__(_game_type(self.rules.name, (players, players), **habits), info, params)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self.get_parameters(),)

    @property
    def feature_names(self) -> list[str]:
        """What each number of an observation tensor stands for."""
        return self._encoding.feature_names()

    def new_initial_state(self) -> "State":
        return State(self)

    def max_chance_nodes_in_history(self) -> int:
        return _native.Node.MOST_ACTIONS

    def make_py_observer(self, iig_obs_type: Any = None, params: Mapping[str, Any] | None = None) -> "_Observer | None":
        """There is one only of all that one seat sees."""
        # From C++, with no type, the parameters come first.
        if isinstance(iig_obs_type, Mapping):
            iig_obs_type, params = None, iig_obs_type
        is_one_seats = iig_obs_type is None or (
            iig_obs_type.public_info and iig_obs_type.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        )
        if params:
            raise ValueError("an observation takes no parameters")
        if not is_one_seats:
            return None
        return _Observer(None if iig_obs_type and iig_obs_type.perfect_recall else self._encoding.width)


class State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._position = game._root

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return replayed, (self.get_game(), self.history())

    @property
    def _node(self) -> _native.Node:
        node = self._position.node
        if node is None:
            node = self._position.node = replayed(self.get_game(), self.history())._node
        return node

    def current_player(self) -> int:
        return self._node.player

    def is_terminal(self) -> bool:
        return bool(self._node.player == pyspiel.PlayerId.TERMINAL)

    def _legal_actions(self, player: int) -> list[int]:
        return self._node.legal()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self._node.chances()

    def _apply_action(self, action: int) -> None:
        self._position = _Position(self._node.after(action))

    def _action_to_string(self, player: int, action: int) -> str:
        name = self._node.name_of(action) if player == self._node.player else None
        if name is not None:
            return name
        return f"outcome {action}" if player == pyspiel.PlayerId.CHANCE else str(self.get_game().action_names[action])

    def returns(self) -> list[float]:
        game = self.get_game()
        rewards = self._node.rewards(game._is_scored)
        if not game._is_zero_sum or sum(rewards) == 0:
            return [float(reward) for reward in rewards]
        # An ending that no trial game met, such as a win that all share, must keep to the declared sum and bounds.
        centred = [reward - sum(rewards) / len(rewards) for reward in rewards]
        excess = max(1.0, max(map(abs, centred)) / game.max_utility())
        return [reward / excess for reward in centred]

    def __str__(self) -> str:
        return self._node.account()


def replayed(game: Game, history: list[int]) -> State:
    """Pickles call this by name."""
    state = game.new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


class _Observer:
    """With no width it is of information states, which are strings alone."""

    def __init__(self, width: int | None) -> None:
        self.tensor: NDArray[np.float32] | None = None if width is None else np.zeros(width, np.float32)
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: State, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = np.frombuffer(state._node.observe(player), np.float32)

    def string_from(self, state: State, player: int) -> str:
        return state._node.information(player) if self.tensor is None else state._node.sight(player)


pyspiel.register_game(_game_type("A game of Turnwright's", (1, 16)), Game)
