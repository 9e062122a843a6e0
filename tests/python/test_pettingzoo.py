import copy
import pickle

import numpy as np
import pytest
import turnwright
from pettingzoo.test import api_test, seed_test
from support import ONE_TURN_EACH, PROJECT, lottery, write_game
from turnwright.pettingzoo import env

# PettingZoo says these of every environment with an action mask, apart from its own.
pytestmark = pytest.mark.filterwarnings("ignore:Observation is not a NumPy", "ignore:Observation space for each agent")

SCRIPTED_BY_HAND = sorted((PROJECT / "benches/games").iterdir())


def seen(table, agent):
    observation = table.observe(agent)
    return observation["observation"].tobytes(), observation["action_mask"].tobytes()


def features(table, agent):
    numbers = table.observe(agent)["observation"]
    return {name: number for name, number in zip(table.feature_names, numbers, strict=True) if number}


def answer(table, name):
    table.step({own: action for action, own in table.legal_actions().items()}[name])


@pytest.mark.parametrize("game", turnwright.games() + SCRIPTED_BY_HAND)
def test_pettingzoos_own_tests_pass(game):
    api_test(env(game), num_cycles=200)
    seed_test(lambda: env(game), num_cycles=100)


@pytest.mark.parametrize(("game", "players"), [("hedgerows", 1), ("circus-maximus", 8), ("kuhn-poker", 4)])
def test_they_pass_at_other_tables(game, players):
    api_test(env(game, players=players), num_cycles=50)


@pytest.mark.parametrize("game", turnwright.games())
def test_each_choice_has_one_action_and_the_game_is_the_seeds(game):
    table, luck = env(game), np.random.default_rng(1)
    table.reset(seed=9)
    plain = table.rules.new_game(seed=9)
    for _ in range(300):
        if not plain.prompts:
            break
        prompt, legal = plain.prompts[0], table.legal_actions()
        assert table.agent_selection == f"player_{prompt.seat}"
        assert sorted(legal.values()) == sorted(prompt.names)
        assert list(np.flatnonzero(table.last()[0]["action_mask"])) == list(legal)
        assert all(
            table.action_names[action] == name or "(slot" in table.action_names[action]
            for action, name in legal.items()
        )
        action = luck.choice(list(legal))
        table.step(action)
        plain.answer(prompt.seat, legal[action])
    assert table.game.save() == plain.save()


@pytest.mark.parametrize(
    "game", ["athletes", "arena-maximus", "chimera", "goofspiel", "leduc-poker", "market-town", "whist"]
)
def test_twins_give_equal_observations(game):
    """A sample is a game that the seat cannot tell from the real one."""
    table, luck, twins = env(game), np.random.default_rng(2), 0
    for seed in range(4):
        table.reset(seed=seed)
        for _ in range(1 if game == "leduc-poker" else 1 + 2 * seed):
            table.step(luck.choice(list(table.legal_actions())))
        if not table.game.prompts:
            continue
        real, agent = table.game, table.agent_selection
        seat, observed = real.prompts[0].seat, table.observe(agent)["observation"]
        for sample in real.samples(seat, 6, seed=seed):
            twins += sample.view("referee") != real.view("referee")
            table.reset(options={"game": sample})
            assert np.array_equal(table.observe(agent)["observation"], observed)
    assert twins > 0


def test_deals_that_differ_in_a_rivals_card_look_the_same_and_others_do_not():
    table, by_own_card = env("kuhn-poker"), {}
    for seed in range(60):
        table.reset(seed=seed)
        deal = tuple(seat["zones"][0]["cards"][0]["id"] for seat in table.game.view("referee")["seats"])
        by_own_card.setdefault(deal[0], {})[deal] = seen(table, "player_0")
    assert [(len(deals), len(set(deals.values()))) for deals in by_own_card.values()] == [(2, 1)] * 3
    assert len({seen for deals in by_own_card.values() for seen in deals.values()}) == 3


def test_a_sealed_answer_is_not_seen_by_the_next_seat():
    table, sights = env("goofspiel"), set()
    for bid in ["1", "7", "13"]:
        table.reset(seed=1)
        answer(table, bid)
        sights.add(seen(table, "player_1"))
    assert (table.agent_selection, len(sights)) == ("player_1", 1)


def test_features_are_named_from_where_a_seat_sits():
    table = env("connect-four")
    table.reset()
    answer(table, "d1")
    assert features(table, "player_0")["pieces.disc.seat+0.at[d1]"] == 1
    assert features(table, "player_1")["pieces.disc.seat+1.at[d1]"] == 1
    assert not table.observe("player_0")["action_mask"].any()
    assert len(set(table.feature_names)) == len(table.feature_names)


@pytest.mark.parametrize("game", ["tic-tac-toe", "reversi", "hex", "pig", *SCRIPTED_BY_HAND])
def test_tables_that_differ_give_different_observations(game):
    table, luck, views = env(game), np.random.default_rng(3), {}
    for seed in range(20):
        table.reset(seed=seed)
        while actions := list(table.legal_actions()):
            view = table.game.view(0)
            pieces = sorted((piece["kind"], piece["owner"], piece["cell"]) for piece in view["pieces"])
            view = str([pieces, view["table"], view["seats"], view["cells"]])
            assert views.setdefault(seen(table, "player_0")[0], view) == view
            table.step(luck.choice(actions))


def test_names_that_cannot_be_listed_take_slots_with_their_features(tmp_path):
    table = env(lottery(tmp_path, "20"))
    api_test(table)
    table.reset(seed=1)
    legal, numbers = table.legal_actions(), features(table, "player_0")
    assert list(legal.values()) == table.game.prompts[0].names
    slots = [table.action_names[action].strip("()") for action in legal]
    described = [{name[len(slot) :]: n for name, n in numbers.items() if name.startswith(f"{slot}.")} for slot in slots]
    assert all(own[".filled"] == 1 for own in described)
    assert len({str(own) for own in described}) == 20
    assert not [name for name in table.feature_names + table.action_names if "ticket 1" in name]


def test_every_choice_is_reached_once_if_there_are_more_than_slots(tmp_path):
    table, reached = env(lottery(tmp_path, "5000")), []
    table.reset(seed=1)
    names, more = table.game.prompts[0].names, table.action_names.index("(more)")
    while True:
        legal = table.legal_actions()
        reached += [name for action, name in legal.items() if action != more]
        if more not in legal:
            break
        table.step(more)
    assert reached == names
    assert pickle.loads(pickle.dumps(table)).legal_actions() == legal
    table.step(max(legal))
    assert table.game.view(0)["seats"][0]["values"][0]["value"] == names[-1]


def finish(table, bot="random"):
    rewards = {}
    for agent in table.agent_iter():
        _, rewards[agent], terminated, truncated, _ = table.last()
        table.step(None if terminated or truncated else table.bot_action(bot))
    return [rewards[agent] for agent in table.possible_agents]


@pytest.mark.parametrize(
    ("game", "reward", "is_scored"),
    [("reversi", None, False), ("reversi", "score", True), ("leduc-poker", None, True), ("leduc-poker", "win", False)],
)
def test_the_reward_is_the_win_unless_the_score_is_a_stake(game, reward, is_scored):
    table = env(game, reward=reward)
    for seed in range(5):
        table.reset(seed=seed)
        rewards, winners = finish(table), table.game.outcome.winners
        wins = [(1 if seat in winners else -1) if winners else 0 for seat in range(2)]
        assert rewards == (table.game.scores() if is_scored else wins)


def test_a_game_is_truncated_at_its_cap_or_at_max_steps(tmp_path):
    endless = '[phases.game]\nrepeat = true\nlimit = 3\nsteps = [{ kind = "in-turn", run = "take_turn" }]'
    game = write_game(tmp_path, endless, 'fn take_turn(seat) { choose(seat, "?", ["a", "b"]); }')
    for table, steps in [(env(game), 6), (env(game, max_steps=2), 2)]:
        table.reset()
        for _ in range(steps):
            table.step(0)
        assert table.last()[1:4] == (0, False, True)
        assert finish(table) == [0, 0]


def test_a_game_with_no_question_is_over_at_once(tmp_path):
    table = env(
        write_game(tmp_path, ONE_TURN_EACH, 'fn take_turn(seat) {} fn finish() { end_game(seats[1], "fate"); }')
    )
    table.reset()
    assert finish(table) == [-1, 1]


def test_rules_that_always_fail_are_refused_with_their_place(tmp_path):
    with pytest.raises(turnwright.Error) as raised:
        env(write_game(tmp_path, ONE_TURN_EACH, 'fn take_turn(seat) {}\nfn finish() { throw "no"; }'))
    assert raised.value.line == 2


def test_an_illegal_action_changes_nothing():
    table = env("tic-tac-toe")
    with pytest.raises(turnwright.Error, match="call `reset` first"):
        table.step(0)
    table.reset()
    table.step(0)
    before = seen(table, "player_1")
    for action in [0, -1, 10**6, None]:
        with pytest.raises(turnwright.IllegalChoice):
            table.step(action)
    assert (table.agent_selection, seen(table, "player_1")) == ("player_1", before)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_an_environment_copies_and_pickles(duplicate):
    table = duplicate(env("athletes"))
    table.reset(seed=1)
    table.step(table.bot_action())
    other = duplicate(table)
    assert finish(other) == finish(table)
    for each in (table, other):
        each.reset()
    assert table.game.save() == other.game.save()


def test_a_game_of_other_rules_is_refused():
    with pytest.raises(turnwright.Error, match="other files, mods, settings or players"):
        env("connect-four").reset(options={"game": turnwright.load("connect-four", set={"rows": 9}).new_game()})


def test_it_renders_the_public_log(capsys):
    table = env("tic-tac-toe", render_mode="human")
    table.reset()
    answer(table, "b2")
    assert capsys.readouterr().out.count("b2") == 1
