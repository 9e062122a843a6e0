"""Random play in OpenSpiel, in decisions a processor second. A decision is a player's action, forced ones too."""

import os
import random
from collections.abc import Callable
from time import process_time
from typing import Any

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # keeps numpy's threads out of the processor time

import open_spiel.python.games  # noqa: F401  (registers the Python games)
import pyspiel

ROLLOUTS = 1000
CHANCE, TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


def roll(state: Any) -> None:
    actions, weights = zip(*state.chance_outcomes(), strict=True)
    state.apply_action(random.choices(actions, weights)[0])


def play(game: Any) -> int:
    state, decisions = game.new_initial_state(), 0
    while (player := state.current_player()) != TERMINAL:
        if player == CHANCE:
            roll(state)
        else:
            actions = state.legal_actions()
            state.apply_action(actions[int(random.random() * len(actions))])
            decisions += 1
    return decisions


def rate(batch: Callable[[], float], seconds: float) -> float:
    batch()
    started, decisions = process_time(), 0.0
    while (spent := process_time() - started) < seconds:
        decisions += batch()
    return decisions / spent


def python_loop(name: str, seconds: float) -> float:
    game = pyspiel.load_game(name)
    return rate(lambda: sum(play(game) for _ in range(50)), seconds)


def cpp_rollouts(name: str, seconds: float) -> float:
    """Python reaches the C++ rollouts only through a search of one simulation, which counts no decisions."""
    game = pyspiel.load_game(name)
    if game.get_type().dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS:
        game = pyspiel.convert_to_turn_based(game)
    length = sum(play(game) for _ in range(2000)) / 2000
    evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS, 1)
    bot = pyspiel.MCTSBot(game, evaluator, uct_c=2, max_simulations=1, max_memory_mb=100, solve=False, seed=1, verbose=False)

    def batch() -> float:
        state = game.new_initial_state()
        while state.is_chance_node():
            roll(state)
        bot.mcts_search(state)
        return ROLLOUTS * length

    return rate(batch, seconds)
