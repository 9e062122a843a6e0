"""Any game as a PettingZoo AEC environment."""

import operator
import random
from functools import cached_property
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from . import _native
from ._arguments import Names, Path, Settings
from ._encodings import Reward, encoding_of, is_scored
from ._problems import Error, IllegalChoice
from ._rules import Rules, load

__all__ = ["Env", "env"]

Observation = dict[str, NDArray[Any]]
RENDER_MODES = ["ansi", "human"]


def env(
    game: Path,
    players: int | None = None,
    mods: Names = (),
    set: Settings | None = None,
    *,
    bots: Names = (),
    reward: Reward | None = None,
    max_steps: int | None = None,
    render_mode: str | None = None,
) -> "Env":
    """Loads a game as `turnwright.load` does, and makes an `Env` of it."""
    return Env(load(game, players, mods, set, bots), reward=reward, max_steps=max_steps, render_mode=render_mode)


class Env(AECEnv):  # type: ignore[misc]  # PettingZoo does not publish its types.
    """Seat N is the agent `player_N`. A game is truncated if it is capped, or after `max_steps` actions."""

    def __init__(
        self,
        rules: Rules,
        *,
        reward: Reward | None = None,
        max_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"`render_mode` must be one of {RENDER_MODES} or None, not {render_mode!r}")
        if max_steps is not None and max_steps < 1:
            raise ValueError(f"`max_steps` cannot be {max_steps}")
        self.rules = rules
        self.max_steps = max_steps
        self.render_mode = render_mode
        self.metadata = {"name": f"turnwright_{rules.id}", "render_modes": RENDER_MODES, "is_parallelizable": False}
        self._encoding = encoding_of(rules)
        self._is_scored = is_scored(self._encoding, reward)
        self.action_names = self._encoding.action_names()
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self._seeds = random.Random()
        self._started: _native.Episode | None = None

    def _new_observation_space(self) -> spaces.Dict:
        largest = _native.Encoding.LARGEST
        return spaces.Dict(
            observation=spaces.Box(-largest, largest, (self._encoding.width,), np.float32),
            action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    @cached_property
    def feature_names(self) -> list[str]:
        """What each number of an observation stands for."""
        return self._encoding.feature_names()

    @property
    def _episode(self) -> _native.Episode:
        if self._started is None:
            raise Error("there is no game yet: call `reset` first")
        return self._started

    @property
    def game(self) -> _native.Game:
        """A copy of the game as it stands, secrets and all."""
        return self._episode.game()

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """With a seed, it is the game of `new_game(seed)`. Later resets without one follow from that seed.

        With `options={"game": game}`, it carries on from a copy of that game.
        """
        if seed is None:
            seed = self._seeds.getrandbits(32)
        else:
            self._seeds.seed(operator.index(seed))
        game = options.get("game") if options else None
        self._started = self._encoding.start(seed) if game is None else self._encoding.resume(game)
        self._steps = 0
        self._lines_rendered = 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._pass_turn(self._started.seat)

    def observe(self, agent: str) -> Observation:
        episode, seat = self._episode, self._seats[agent]
        return {
            "observation": np.frombuffer(episode.observe(seat), np.float32),
            "action_mask": np.frombuffer(episode.mask(seat), np.int8),
        }

    def step(self, action: SupportsIndex | None) -> None:
        """An action that is not legal raises `IllegalChoice`, and changes nothing."""
        episode = self._episode
        if not self.agents:
            raise IllegalChoice("the game is over: call `reset`")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise IllegalChoice(f"{agent} is still in the game, and must act")
        seat = episode.act(action)
        self._steps += 1
        self._pass_turn(seat)

    def _pass_turn(self, seat: int | None) -> None:
        self.agent_selection = self.possible_agents[seat or 0]
        if seat is None:
            self.rewards = dict(zip(self.agents, map(float, self._episode.rewards(self._is_scored)), strict=True))
            self._accumulate_rewards()
            ended = self.truncations if self._episode.is_capped else self.terminations
            ended.update(dict.fromkeys(self.agents, True))
        elif self._steps == self.max_steps:
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def legal_actions(self) -> dict[int, str]:
        """Each action that is legal now, with the name of the choice that it stands for."""
        return dict(self._episode.legal())

    def bot_action(self, bot: Path | None = None) -> int:
        """The action that a bot would take for the selected agent."""
        actions = {name: action for action, name in self._episode.legal()}
        # A choice that is not on this page is on a later one, unless the agent has already passed it by.
        return actions.get(self._episode.ask_bot(bot), max(actions.values(), default=0))

    def render(self) -> str | None:
        """The public log since the last call."""
        if self.render_mode is None:
            return None
        lines = [line["text"] for line in self.game.log() if not line["detail"]]
        text = "\n".join(lines[self._lines_rendered :])
        self._lines_rendered = len(lines)
        if self.render_mode == "ansi":
            return text
        if text:
            print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def __getstate__(self) -> dict[str, Any]:
        position = self._started and (self._started.game(), self._started.page)
        return {**self.__dict__, "_encoding": None, "_started": position}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._encoding = encoding_of(self.rules)
        if state["_started"]:
            game, page = state["_started"]
            self._started = self._encoding.resume(game)
            for _ in range(page):
                self._started.act(len(self.action_names) - 1)
