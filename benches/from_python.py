"""Random connect-four, driven from Python one answer at a time. `benches/run` sets up what this needs."""

from collections.abc import Callable
from functools import partial
from random import random
from typing import Any

import openspiel
import turnwright
import turnwright.pettingzoo
from pettingzoo.classic import connect_four_v3
from ratios import HEADINGS, SECONDS, Measure, compare

GAMES_IN_A_BATCH = 50


def list_and_answer(rules: turnwright.Rules) -> int:
    game, decisions = rules.new_game(), 0
    while game.outcome is None:
        prompt = game.prompts[0]
        choices = prompt.choices
        game.answer(prompt.seat, choices[int(random() * len(choices))].name)
        decisions += 1
    return decisions


def observe_and_step(env: Any) -> int:
    env.reset()
    decisions = 0
    for _ in env.agent_iter():
        observation, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.step(None)
        else:
            [actions] = observation["action_mask"].nonzero()
            env.step(actions[int(random() * len(actions))])
            decisions += 1
    return decisions


def rate_of(play: Callable[[Any], int], subject: Any) -> Measure:
    return partial(openspiel.rate, lambda: sum(play(subject) for _ in range(GAMES_IN_A_BATCH)), SECONDS)


def main() -> None:
    print(HEADINGS)
    loop = rate_of(list_and_answer, turnwright.load("connect-four"))
    compare("list and answer", "OpenSpiel's C++ game", loop, partial(openspiel.python_loop, "connect_four", SECONDS))
    env = rate_of(observe_and_step, turnwright.pettingzoo.env("connect-four"))
    compare("PettingZoo", "PettingZoo's own", env, rate_of(observe_and_step, connect_four_v3.env()))
    compare("PettingZoo", "its own, without wrappers", env, rate_of(observe_and_step, connect_four_v3.raw_env()))


if __name__ == "__main__":
    main()
