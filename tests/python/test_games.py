import copy
import json
import pickle
import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import turnwright
from support import BINARY, ONE_TURN_EACH, PROJECT, command, play, write_game


def test_the_built_in_games_are_inside():
    assert turnwright.games() == sorted(folder.name for folder in (PROJECT / "content").iterdir())


def test_the_version_is_the_command_lines():
    printed = subprocess.run([BINARY, "--version"], check=True, capture_output=True, text=True).stdout
    assert printed.split() == ["turnwright", turnwright.__version__]


def test_the_stub_matches_the_native_module(tmp_path):
    checked = subprocess.run(
        [sys.executable, "-m", "mypy.stubtest", "turnwright._native"], cwd=tmp_path, capture_output=True, check=False
    )
    assert checked.returncode == 0, checked.stdout.decode()


@pytest.mark.parametrize("name", turnwright.games())
def test_bots_play_the_game_that_the_command_line_plays(name, tmp_path):
    rules = turnwright.load(name)
    game, bot = rules.new_game(seed=3), "scripted" if "scripted" in rules.bots else "random"
    while game.prompts:
        seat = game.prompts[0].seat
        game.answer(seat, game.ask_bot(seat, bot))
    command(f"play {name} --seed 3 --seats {bot} --save {tmp_path}/game.save.json")
    theirs = turnwright.resume(tmp_path / "game.save.json")
    assert json.loads(game.save())["inputs"] == json.loads(theirs.save())["inputs"]
    assert game.outcome == theirs.outcome == game.view()["outcome"]


@pytest.mark.parametrize("name", turnwright.games())
@pytest.mark.parametrize("answers", [3, 90])
def test_a_log_that_is_first_read_late_is_whole(name, answers):
    rules = turnwright.load(name)
    early, late = rules.new_game(seed=1), rules.new_game(seed=1)
    early.log()
    play(early, answers), play(late, answers)
    assert (late.prompts, late.outcome) == (early.prompts, early.outcome)
    assert (late.log("referee"), late.save()) == (early.log("referee"), early.save())
    assert play(late, 20).prompts == play(early, 20).prompts


def test_a_prompt_reads_by_attribute_or_by_key_and_outlives_its_answer():
    game = turnwright.load("kuhn-poker").new_game(seed=1)
    [prompt] = game.prompts
    game.answer(prompt.seat, "bet")
    assert (prompt.seat, prompt["topic"], prompt.names) == (0, "bet", ["pass", "bet"])
    assert [choice["name"] for choice in prompt["choices"]] == [
        choice["name"] for choice in prompt.to_dict()["choices"]
    ]
    assert repr(prompt) == "Prompt(seat=0, text='Bet a chip, or pass?', names=['pass', 'bet'])"
    with pytest.raises(KeyError):
        prompt["nothing"]


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
@pytest.mark.parametrize("name", ["athletes", "chimera"])
def test_a_copy_goes_its_own_way_with_the_same_luck(name, duplicate):
    game = play(turnwright.load(name).new_game(seed=2), 7)
    other, before = duplicate(game), game.view("referee")
    play(other, 30)
    assert game.view("referee") == before != other.view("referee")
    assert play(game, 30).view("referee") == other.view("referee")


def test_choices_read_as_a_list_does():
    prompt = turnwright.load("tic-tac-toe").new_game().prompts[0]
    choices = prompt.choices
    assert choices == list(choices) == prompt.choices
    assert [choice.name for choice in [choices[-1], *choices[1:3]]] == [prompt.names[-1], *prompt.names[1:3]]
    assert (choices.index(choices[4]), choices[4] in choices, len(random.sample(choices, 3))) == (4, True, 3)
    assert len({*choices, *choices}) == 9
    assert np.random.default_rng(1).choice(choices).name in prompt.names
    with pytest.raises(IndexError):
        choices[9]


def test_pickles_hold_the_files(tmp_path):
    script = 'fn take_turn(seat) { choose(seat, "?", [1, 2]); } fn finish() { end_game([], "done"); }'
    rules = turnwright.load(write_game(tmp_path, ONE_TURN_EACH, script))
    pickled = pickle.dumps((rules, play(rules.new_game(), 1)))
    (tmp_path / "scripts/rules.rhai").unlink()
    rules, game = pickle.loads(pickled)
    assert (rules.new_game().prompts[0].seat, game.prompts[0].seat, game.rules.id) == (0, 1, "test")


def test_the_command_line_opens_a_save(tmp_path):
    game = play(turnwright.load("pig", set={"target": 20}).new_game(seed=5))
    (tmp_path / "pig.save.json").write_text(game.save(), encoding="utf-8")
    assert command(f"replay {tmp_path}/pig.save.json")["winners"] == game.outcome.winners


def test_mods_and_settings_take_pythons_values(tmp_path):
    options = '[options]\nlaps = { default = 1 }\nfast = { default = false }\nwho = { default = "a" }\n'
    game = write_game(
        tmp_path / "game", options + ONE_TURN_EACH, "fn take_turn(seat) {} fn finish() {}", players=[2, 4]
    )
    (tmp_path / "mod").mkdir()
    (tmp_path / "mod/mod.toml").write_text('[mod]\nid = "mine"\n[set]\n"options.who" = "b"\n')
    for laps in [3, "3", 3.0, np.int64(3)]:
        rules = turnwright.load(game, players=3, mods=tmp_path / "mod", set={"laps": laps, "fast": np.True_})
        assert (rules.players, rules.options) == (3, {"laps": 3, "fast": True, "who": "b"})
    with pytest.raises(TypeError, match="not None"):
        turnwright.load(game, set={"laps": None})


def test_a_long_list_is_set_whole(tmp_path):
    toml = '[values.table]\nbag = { type = "list", start = ["a"] }\n' + ONE_TURN_EACH
    game = write_game(tmp_path, toml, "fn take_turn(seat) {} fn finish() { end_game([], `${game.bag.len()}`); }")
    rules = turnwright.load(game, set={"values.table.bag.start": ["b"] * 10_001})
    assert rules.new_game().outcome.reason == "10001"


def test_a_view_keeps_secrets():
    game = turnwright.load("kuhn-poker").new_game(seed=1)
    card = {eyes: game.view(eyes)["seats"][0]["zones"][0]["cards"][0]["id"] for eyes in [0, 1, None, "referee"]}
    assert card[0] == card["referee"] in ["jack", "queen", "king"]
    assert card[1] is card[None] is None


def test_samples_deal_what_a_seat_cannot_see_afresh_and_evenly():
    game = turnwright.load("kuhn-poker").new_game(seed=1)

    def card(game, seat):
        return game.view("referee")["seats"][seat]["zones"][0]["cards"][0]["id"]

    for samples in [game.samples(0, 400, seed=1), [game.samples(0, seed=seed)[0] for seed in range(400)]]:
        assert all((sample.view(0), sample.prompts) == (game.view(0), game.prompts) for sample in samples)
        dealt = Counter(card(sample, 1) for sample in samples)
        assert set(dealt) == {"jack", "queen", "king"} - {card(game, 0)}
        assert min(dealt.values()) > 160


@pytest.mark.parametrize("name", turnwright.games())
def test_a_sample_looks_the_same_to_its_seat_and_plays_on(name):
    game = play(turnwright.load(name).new_game(seed=1), 1 if "poker" in name else 4)
    prompt = game.prompts[0]
    for sample in game.samples(prompt.seat, 3, seed=1):
        assert {**sample.view(prompt.seat), "waiting_for": []} == {**game.view(prompt.seat), "waiting_for": []}
        assert [own.names for own in sample.prompts if own.seat == prompt.seat] == [prompt.names]
        assert sample.ask_bot(prompt.seat, "search:5") in prompt.names
        play(sample, 50)
        with pytest.raises(turnwright.Error, match="a sample cannot be saved"):
            sample.save()


def test_samples_do_not_know_the_dice_to_come():
    game = turnwright.load("pig").new_game(seed=1)
    samples = game.samples(0, 30, seed=1)
    for sample in samples:
        sample.answer(0, "roll")
    assert len({json.dumps(sample.log()) for sample in samples}) > 3


def test_any_bot_can_be_asked(tmp_path):
    game = turnwright.load("tic-tac-toe").new_game(seed=1)
    for seat, cell in [(0, "a1"), (1, "b1"), (0, "a2"), (1, "b2")]:
        game.answer(seat, cell)
    (tmp_path / "last.rhai").write_text("fn bot_last(seat, question) { question.choices[-1] }")
    command(f"learn tic-tac-toe --games 200 --out {tmp_path}/small.bot")
    assert game.ask_bot(0, "search") == "a3"
    assert game.ask_bot(0, tmp_path / "last.rhai") == game.prompts[0].names[-1]
    assert game.ask_bot(0, tmp_path / "small.bot") in game.prompts[0].names
    with pytest.raises(turnwright.Error, match="did you mean `search`"):
        game.ask_bot(0, "serch")


def test_an_illegal_answer_changes_nothing():
    game = turnwright.load("tic-tac-toe").new_game(seed=1)
    before = game.save()
    for seat, name, words in [(0, "z9", "`z9` is not one"), (1, "a1", "not being asked"), (-1, "a1", "no seat -1")]:
        with pytest.raises(turnwright.IllegalChoice, match=words):
            game.answer(seat, name)
    with pytest.raises(TypeError, match="a choice or its name"):
        game.answer(0, 4)
    with pytest.raises(turnwright.IllegalChoice, match="no seat 2"):
        game.view(2)
    assert game.save() == before


def test_a_fault_in_the_files_has_its_place(tmp_path):
    with pytest.raises(turnwright.Error) as raised:
        turnwright.load(write_game(tmp_path, ONE_TURN_EACH, "fn finish() {}\nfn take_turn(seat) {\n    rol(seat);\n}"))
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.file, error.line, error.column) == (f"{tmp_path}/scripts/rules.rhai", 3, 5)
    assert error.problems[0].kind == "unknown-function"
    assert "rules.rhai:3:5" in str(error)


@pytest.mark.parametrize(
    "fault", ['throw "no";', 'narrate(|| { throw "no"; });', "loop {}", "let a = [1]; loop { a += a; }"]
)
def test_a_fault_in_play_has_its_place_and_loses_nothing(tmp_path, fault):
    script = f'fn finish() {{}}\nfn take_turn(seat) {{ if choose(seat, "?", [1, 2]) == 1 {{ {fault} }} }}'
    game = turnwright.load(write_game(tmp_path, ONE_TURN_EACH, script)).new_game()
    with pytest.raises(turnwright.Error) as raised:
        game.answer(0, "1")
    assert raised.value.line == 2
    game.answer(0, "2")
    assert game.prompts[0].seat == 1


def test_a_file_that_is_passed_over_is_a_warning_at_the_callers_line(tmp_path):
    game = write_game(tmp_path, ONE_TURN_EACH, "fn take_turn(seat) {} fn finish() {}")
    (game / "crads.csv").write_text("a,b\n1,2\n")
    with pytest.warns(turnwright.GameWarning, match="crads.csv") as warned:
        turnwright.load(game)
    assert warned[0].filename == __file__


def test_a_game_that_is_not_there_is_named():
    with pytest.raises(turnwright.Error, match="did you mean `athletes`"):
        turnwright.load("atheletes")
    with pytest.raises(turnwright.Error, match="is for 2 players, not 3"):
        turnwright.load("athletes", players=3)


def test_threads_can_share_rules():
    rules = turnwright.load("athletes")

    def save(seed):
        return play(rules.new_game(seed)).save()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(save, range(8))) == list(map(save, range(8)))
