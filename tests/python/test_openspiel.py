import copy
import gc
import pickle

import numpy as np
import pyspiel
import pytest
import turnwright
from open_spiel.python.algorithms import cfr, exploitability, generate_playthrough, get_all_states, mcts, minimax
from support import ONE_TURN_EACH, PROJECT, lottery, write_game
from turnwright.openspiel import load

Type = pyspiel.GameType


def passes_random_sims(game, sims=2):
    pyspiel.random_sim_test(game, num_sims=sims, serialize=True, verbose=False)


def take(state, *names):
    for name in names:
        state.apply_action(state.string_to_action(name))
    return state


@pytest.mark.parametrize("game", turnwright.games() + sorted((PROJECT / "benches/games").iterdir()))
def test_openspiels_own_test_passes(game):
    passes_random_sims(load(game), sims=1)


def test_mods_and_settings_survive_being_written_as_a_name(tmp_path):
    mod = tmp_path / "odd (name), = 1;"
    mod.mkdir()
    (mod / "mod.toml").write_text('[mod]\nid = "low"\n[set]\n"options.rows" = 4\n')
    game = load("connect-four", mods=[mod], set={"columns": 5})
    passes_random_sims(game)
    for again in [pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))]:
        assert again.rules.options == {"rows": 4, "columns": 5}
    assert pyspiel.load_game("turnwright(game=kuhn-poker,players=3)").num_players() == 3


@pytest.mark.parametrize(
    ("ours", "theirs", "iterations"), [("kuhn-poker", "kuhn_poker", 40), ("leduc-poker", "leduc_poker", 4)]
)
def test_cfr_goes_as_it_does_on_openspiels_own_poker(ours, theirs, iterations):
    games = [load(ours), pyspiel.load_game(theirs)]
    solvers = [cfr.CFRSolver(game) for game in games]
    assert len({len(solver.average_policy().state_lookup) for solver in solvers}) == 1
    for _ in range(iterations):
        found = []
        for game, solver in zip(games, solvers, strict=True):
            solver.evaluate_and_update_policy()
            found.append(exploitability.exploitability(game, solver.average_policy()))
        assert found[0] == pytest.approx(found[1], abs=1e-9)


def test_the_cfr_in_cpp_goes_alike_too():
    found = []
    for game in [load("kuhn-poker"), pyspiel.load_game("kuhn_poker")]:
        solver = pyspiel.CFRSolver(game)
        for _ in range(50):
            solver.evaluate_and_update_policy()
        found.append(pyspiel.exploitability(game, solver.average_policy()))
    assert found[0] == pytest.approx(found[1], abs=1e-9)


@pytest.mark.parametrize("seat", [0, 1])
def test_mcts_beats_random_play_at_connect_four(seat):
    game, luck = load("connect-four"), np.random.RandomState(1)
    searcher = mcts.MCTSBot(game, 2, 100, mcts.RandomRolloutEvaluator(1, luck), random_state=luck)
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(
            searcher.step(state) if state.current_player() == seat else luck.choice(state.legal_actions())
        )
    assert state.returns()[seat] == 1


def test_so_does_the_mcts_in_cpp():
    game = load("connect-four")
    searcher = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 2, 100, 100, True, 1, False)
    assert pyspiel.evaluate_bots(game.new_initial_state(), [pyspiel.make_uniform_random_bot(0, 1), searcher], 1) == [
        -1,
        1,
    ]


def test_alpha_beta_finds_that_a_corner_must_be_answered_in_the_centre():
    game = load("tic-tac-toe")
    state = take(game.new_initial_state(), "a1")
    value, action = minimax.alpha_beta_search(game, state)
    assert (value, state.action_to_string(action)) == (0, "b2")


@pytest.mark.parametrize(
    ("game", "has_chance", "has_secrets", "is_zero_sum"),
    [("connect-four", False, False, True), ("pig", True, False, True), ("whist", True, True, True)],
)
def test_a_games_type_says_what_it_is(game, has_chance, has_secrets, is_zero_sum):
    found = load(game).get_type()
    assert (found.chance_mode == Type.ChanceMode.EXPLICIT_STOCHASTIC) == has_chance
    assert (found.information == Type.Information.IMPERFECT_INFORMATION) == has_secrets
    assert (found.utility == Type.Utility.ZERO_SUM) == is_zero_sum
    assert load("reversi", reward="score").get_type().utility == Type.Utility.GENERAL_SUM


@pytest.mark.parametrize(("game", "settings"), [("kuhn-poker", {}), ("goofspiel", {"size": 3})])
def test_information_states_are_the_sets_that_tree_counts(game, settings):
    states = get_all_states.get_all_states(load(game, set=settings), include_terminals=False, to_string=str).values()
    found = [
        {state.information_state_string() for state in states if state.current_player() == seat} for seat in [0, 1]
    ]
    assert list(map(len, found)) == turnwright.load(game, set=settings).tree()["information_sets"]


def test_an_answer_kept_in_a_variable_is_secret_but_never_forgotten(tmp_path):
    script = """
        fn hide_and_seek() {
            let hidden = choose(seats[0], "Hide", ["left", "right"]);
            let sought = choose(seats[1], "Seek", ["left", "right"]);
            for round in 0..30 { choose(seats[0], "Wait", ["wait"]); }
            end_game(seats[if hidden == sought { 1 } else { 0 }], "found or not");
        }
    """
    game = load(write_game(tmp_path, '[phases.game]\nsteps = [{ run = "hide_and_seek" }]', script))
    assert game.get_type().information == Type.Information.IMPERFECT_INFORMATION
    left, right = (take(game.new_initial_state(), side, "left", *["wait"] * 25) for side in ["left", "right"])
    assert left.information_state_string(1) == right.information_state_string(1)
    assert left.information_state_string(0) != right.information_state_string(0)
    assert str(left) != str(right)


def test_chance_with_very_many_outcomes_stays_exact(tmp_path):
    script = 'fn take_turn(seat) {} fn finish() { end_game(seats[if roll("d1000") > 900 { 0 } else { 1 }], "luck"); }'
    game = load(write_game(tmp_path, ONE_TURN_EACH, script))

    def value(state):
        if state.is_terminal():
            return state.returns()[0]
        return sum(chance * value(state.child(action)) for action, chance in state.chance_outcomes())

    passes_random_sims(game, sims=10)
    assert value(game.new_initial_state()) == pytest.approx(0.1 - 0.9)


def test_choices_in_slots_and_pages_pass(tmp_path):
    passes_random_sims(load(lottery(tmp_path, "2500")))


def test_a_game_that_reads_the_order_of_a_shuffled_zone_draws_that_order_first(tmp_path):
    cards = '[cards]\nlow = { name = "Low" }\nhigh = { name = "High" }\n[zones]\ndeck = { seen_by = "nobody", shuffled = true }\n'
    script = """
        fn take_turn(seat) { choose(seat, "Ready?", ["yes"]); }
        fn finish() { end_game(seats[if game.deck.cards[0].id == "low" { 0 } else { 1 }], "the first card"); }
    """
    game = load(write_game(tmp_path, cards + ONE_TURN_EACH, script, about='card_zone = "deck"'))
    passes_random_sims(game)
    start = game.new_initial_state()
    dealt = [start.child(order) for order in start.legal_actions()]
    assert len({state.information_state_string(0) for state in dealt}) == 1
    assert abs(np.mean([take(state, "yes", "yes").returns()[0] for state in dealt])) < 0.2


def test_a_rare_shared_win_keeps_the_sum_at_zero(tmp_path):
    script = """
        fn take_turn(seat) {}
        fn finish() { end_game(if roll("d200") + roll("d200") == 2 { seats } else { [seats[0]] }, "luck"); }
    """
    game = load(write_game(tmp_path, ONE_TURN_EACH, script))
    assert game.get_type().utility == Type.Utility.ZERO_SUM
    assert take(game.new_initial_state(), "d200: 1", "d200: 1").returns() == [0, 0]


def test_a_clone_shares_its_position_and_goes_its_own_way():
    state = take(load("connect-four").new_initial_state(), "d1", "d2")
    assert state.clone()._node is state._node
    for other in [state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]:
        assert (str(other), other.history()) == (str(state), state.history())
        assert take(other, "d3").current_player() != state.current_player()


def test_a_state_outlives_the_last_name_for_its_game():
    state = load("tic-tac-toe").new_initial_state()
    gc.collect()
    assert take(state.clone(), "a1", "b1", "a2", "b2", "a3").returns() == [1, -1]


def test_openspiel_can_write_a_playthrough():
    assert "Bet a chip, or pass?" in generate_playthrough.playthrough("turnwright(game=kuhn-poker)", [0, 0, 1, 1])


def test_an_illegal_action_changes_nothing():
    state = take(load("tic-tac-toe").new_initial_state(), "a1")
    with pytest.raises(turnwright.IllegalChoice):
        state.apply_action(state.history()[0])
    assert (len(state.history()), len(state.legal_actions())) == (1, 8)
