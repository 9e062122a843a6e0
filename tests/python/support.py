import json
import os
import random
import subprocess
from pathlib import Path

PROJECT = Path(__file__).parents[2]
BINARY = os.environ.get("TURNWRIGHT", PROJECT / "target/debug/turnwright")

ONE_TURN_EACH = """
    [phases.game]
    steps = [{ kind = "in-turn", run = "take_turn" }, { run = "finish" }]
"""


def command(line, *more):
    """What the command line prints, which `cargo build` or `cargo test` has built."""
    printed = subprocess.run([BINARY, *line.split(), *more, "--json"], check=True, capture_output=True, text=True)
    return json.loads(printed.stdout)


def write_game(folder, toml, rhai, players=2, about=""):
    (folder / "scripts").mkdir(parents=True)
    (folder / "game.toml").write_text(f'[game]\nid = "test"\nplayers = {players}\n{about}\n{toml}')
    (folder / "scripts/rules.rhai").write_text(rhai)
    return folder


def play(game, answers=None, seed=0):
    """At random, to the end or for so many answers."""
    luck, given = random.Random(seed), 0
    while game.prompts and given != answers:
        prompt = game.prompts[0]
        game.answer(prompt.seat, luck.choice(prompt.choices))
        given += 1
    return game


def timeless(report):
    return {key: value for key, value in report.items() if key != "seconds"}


def lottery(folder, tickets):
    """Each seat picks one of many tickets, whose names differ from game to game."""
    script = """
        fn take_turn(seat) {
            let first = roll("d1000") * 1000000 + roll("d1000") * 1000;
            let tickets = [];
            for number in 0..TICKETS { tickets.push(`ticket ${first + number}`); }
            seat.ticket = choose(seat, "Which ticket?", tickets);
        }
        fn finish() { end_game(seats[0], "luck"); }
    """
    return write_game(folder, '[values.seat]\nticket = ""\n' + ONE_TURN_EACH, script.replace("TICKETS", tickets))
