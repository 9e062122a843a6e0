import csv
import signal
import threading
from fractions import Fraction

import pandas as pd
import pytest
import turnwright
from support import ONE_TURN_EACH, command, timeless, write_game


def test_simulate_is_the_json_of_sim():
    report = turnwright.load("athletes").simulate(games=200, bots=["random", "scripted"], seed=1)
    assert timeless(report) == timeless(command("sim athletes --games 200 --bots random,scripted --seed 1"))


def test_compare_is_the_json_of_compare():
    rules = turnwright.load("pig", set={"target": 30})
    flags = "compare pig --base-set target=30 --games 100"
    assert rules.compare(100, set={"target": 10}) == command(f"{flags} --set target=10")
    assert rules.compare(100, sweep={"target": range(10, 13)}) == command(f"{flags} --sweep target=10..12")
    assert rules.compare(9, sweep={"target": "10..12"}) == rules.compare(9, sweep={"target": "10,11,12"})
    edited = rules.compare(100, changed=turnwright.load("pig", set={"target": 10}))
    assert edited["seats"] == rules.compare(100, set={"target": 10})["seats"]


def test_worth_is_the_json_of_worth():
    report = turnwright.load("athletes").worth(50, only="second-wind", by="blanking")
    assert report == command("worth athletes --games 50 --only second-wind --by blanking")


def test_tune_is_the_json_of_tune(tmp_path):
    report = turnwright.load("pig").tune(
        200, vary={"target": range(5, 101)}, aim={"rounds": (3, 4)}, confirm_with="random"
    )
    flags = f"--games 200 --vary target=5..100 --aim rounds=3..4 --confirm-with random --out {tmp_path}/mod"
    assert {**report, "dir": f"{tmp_path}/mod"} == command(f"tune pig {flags}")
    assert report["reached"]
    assert turnwright.load("pig", set=report["changes"]).options["target"] == report["changes"]["target"]


def test_rows_are_those_of_the_csv_with_their_types(tmp_path):
    rules = turnwright.load("market-town")
    table = pd.DataFrame(rules.rows(30, seed=4))
    command(f"sim market-town --games 30 --seed 4 --csv {tmp_path}/rows.csv")
    written = list(csv.DictReader((tmp_path / "rows.csv").open(encoding="utf-8-sig")))
    for column in set(written[0]) - {"measures"}:
        assert list(table[column].astype(str)) == [row[column].replace("_", "") for row in written]
    assert all(pd.api.types.is_numeric_dtype(table[name]) for name in ["seed", "rounds", "seat0_score", "score"])
    assert table["seat0_won"].sum() == rules.simulate(30, seed=4)["seats"][0]["wins"]
    assert pd.DataFrame(rules.cards).set_index("id").loc["penny", "name"] == "Penny"


def test_a_rows_seed_plays_its_game_again():
    rules = turnwright.load("pig")
    row = pd.DataFrame(rules.rows(3, "random")).iloc[2]
    game, decisions = rules.new_game(row["seed"]), 0
    while game.prompts:
        game.answer(game.prompts[0].seat, game.ask_bot(game.prompts[0].seat, "random"))
        decisions += 1
    assert decisions == row["decisions"]


def test_odds_are_exact():
    assert turnwright.odds("2d6 + bonus", bonus=1)[8] == Fraction(1, 6)
    assert turnwright.load("tic-tac-toe").tree(depth=3)["nodes_per_depth"] == [1, 9, 72, 504]
    assert turnwright.load("kuhn-poker").tree() == command("tree kuhn-poker")
    with pytest.raises(turnwright.Error, match="does not use `bonsu`"):
        turnwright.odds("2d6 + bonus", bonsu=1)


def test_a_charts_odds_are_exact(tmp_path):
    chart = '[charts.hit]\nroll = "d6 + skill"\nrows = { "<=4" = "miss", "5+" = "hit" }\n'
    rules = turnwright.load(write_game(tmp_path, chart + ONE_TURN_EACH, "fn take_turn(seat) {} fn finish() {}"))
    assert rules.odds("hit", skill=1) == {"miss": Fraction(1, 2), "hit": Fraction(1, 2)}


def test_games_that_fail_are_a_warning(tmp_path):
    script = 'fn take_turn(seat) { if roll("d6") == 1 { throw "one"; } } fn finish() { end_game([], "done"); }'
    with pytest.warns(turnwright.GameWarning, match="the rules failed in"):
        report = turnwright.load(write_game(tmp_path, ONE_TURN_EACH, script)).simulate(50)
    assert 0 < report["failed"] < 50


def test_a_mod_that_compare_loads_gives_its_warnings(tmp_path):
    (tmp_path / "mod.toml").write_text('[mod]\nid = "mine"\n')
    (tmp_path / "crads.csv").write_text("a,b\n1,2\n")
    with pytest.warns(turnwright.GameWarning, match="crads.csv"):
        turnwright.load("pig").compare(10, mods=[tmp_path])


@pytest.mark.parametrize(
    ("study", "words"),
    [
        (lambda rules: rules.simulate(0), "from 1 to"),
        (lambda rules: rules.simulate(-5), "`games` cannot be -5"),
        (lambda rules: rules.simulate(1e3), "`games` must be an int, not 1000.0"),
        (lambda rules: rules.simulate(1, threads=0), "from 1 to 256 threads"),
        (lambda rules: rules.simulate(1, "randm"), "did you mean `random`"),
        (lambda rules: rules.compare(1), "nothing to compare"),
        (lambda rules: rules.compare(1, sweep={"target": []}), "from 1 to 100 values"),
        (lambda rules: rules.compare(1, sweep={"target": range(10**12)}), "from 1 to 100 values"),
        (lambda rules: rules.compare(1, set={"tagret": 5}), "did you mean `target`"),
        (lambda rules: rules.worth(1), "has no cards"),
        (lambda rules: rules.tune(1, vary={"target": [1, 2]}), "and a goal"),
        (lambda rules: rules.tune(1, vary={"target": [1, 2]}, aim={"rounds": (4, 3)}), "the lowest first"),
    ],
)
def test_a_mistaken_study_is_refused(study, words):
    with pytest.raises((turnwright.Error, TypeError, ValueError), match=words):
        study(turnwright.load("pig"))


@pytest.mark.parametrize(
    "endless",
    [
        lambda rules: rules.simulate(10**12),
        lambda rules: rules.compare(10**12, set={"rows": 5}),
        lambda rules: rules.tune(10**12, vary={"rows": [4, 5]}, even="seats"),
        lambda rules: rules.tree(depth=16, max_nodes=10**18),
        lambda rules: rules.new_game().ask_bot(0, "search:1000000"),
    ],
)
def test_other_threads_run_during_long_work_and_ctrl_c_ends_it(endless):
    rules = turnwright.load("connect-four")
    # The timer's thread can only send this while the interpreter lock is free.
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        endless(rules)
    timer.join()
    assert rules.simulate(10)["games"] == 10
