"""Counts what ten times the answers, choices, effects or list items cost, in instructions. Needs valgrind.

usage: python3 benches/growth.py BINARY
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

# The smallest size stands for starting and loading, and is taken from the other two.
SIZES = (1, 100, 1000)
TABLE = """
[game]
id = "growth"
players = 2
card_zone = "field"
[zones]
field = { seen_by = "all", in_play = true }
away = { seen_by = "all" }
[events]
ping = {}
[values]
table = { count = 0, bag = [] }
seat = { might = { base = "0" } }
card = { mark = 0, power = { base = "0" } }
[phases.game]
steps = [{ phase = "round" }, { run = 'end_game([], "over")' }]
"""
SIM = "sim . --games 2 --threads 1 --bots random"
PLAY = "play . --seats random,random --seed 1"
PROGRAM = "play . --jsonl --seed 1"
ASK = 'choose(seats[0], "?", ["a", "b"])'


@dataclass
class Case:
    name: str
    command: str
    # In the script and the cards, SIZE stands for the size.
    script: str
    cards: str = ""
    rounds: Callable[[int], int] = lambda _: 20


def copies(effect: str) -> str:
    return f"[cards.one]\ncopies = SIZE\n{effect}\n"


ON_ITSELF = copies('modifiers = [{ value = "power", add = 1, on = "itself" }]')
CASES = [
    Case("answers, simulated", SIM, f"for turn in 0..SIZE {{ {ASK}; }}"),
    Case("answers, played by bots", PLAY, ASK, rounds=lambda size: size),
    Case("answers, played by a program", PROGRAM, ASK, rounds=lambda size: size),
    Case("answers in one step, played by a program", PROGRAM, f"for turn in 0..SIZE {{ {ASK}; }}", rounds=lambda _: 1),
    Case("answers in one step, played by bots", PLAY, f"for turn in 0..SIZE {{ {ASK}; }}", rounds=lambda _: 1),
    Case("choices: numbers", SIM, 'choose(seats[0], "?", (0..SIZE).map(|n| -n))'),
    Case("choices: maps", PLAY, 'choose(seats[0], "?", (0..SIZE).map(|n| #{ id: `n${n}`, label: "One" }))'),
    Case("choices: cards", PLAY, 'for card in game.field { card.mark = game.count; game.count += 1; } choose(seats[0], "?", game.field)', copies("")),
    Case("effects on one value", SIM, "game.count += seats[0].might", copies('modifiers = [{ value = "might", add = 1, on = "all" }]')),
    Case("effects on their own cards", SIM, 'game.count += total(game.field, "power")', ON_ITSELF),
    Case("the same, in a view", PROGRAM, ASK, ON_ITSELF),
    Case("effects that hear an event", SIM, 'emit("ping")', copies('after.ping = "game.count += 1"')),
    Case("the same, each leaving play", SIM, 'emit("ping"); move(game.away, game.field)', copies('after.ping = "move(card, game.away)"')),
    Case(
        "lasting effects",
        SIM,
        'for card in game.field { modify(card, "power", #{ add: 1, lasts: "round", label: "Up" }); game.count += card.power; }',
        copies(""),
    ),
    Case(
        "attached effects",
        SIM,
        'for card in game.field { attach(card, "up", "round"); game.count += card.power; }',
        copies('[effects.up]\nmodifiers = [{ value = "power", add = 1 }]'),
    ),
    Case("items added to a list value", PLAY, "for n in 0..SIZE { game.bag.push(n); game.bag[n] += game.bag.len(); }"),
    Case("items added and taken", SIM, "for n in 0..SIZE { game.bag += [n]; } for n in 0..SIZE { game.bag.pop(); }"),
]


def instructions(binary: Path, case: Case, size: int) -> int:
    rounds = f"[phases.round]\ntimes = {case.rounds(size)}\nsteps = [{{ run = '{case.script}' }}]\n"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "game.toml").write_text((TABLE + rounds + case.cards).replace("SIZE", str(size)))
        command = ["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", str(binary), *case.command.split()]
        done = subprocess.run(command, cwd=folder, input='{"choice": "a"}\n' * max(SIZES), capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{case.name}:\n{done.stderr}")
    return int(re.findall(r"Collected : (\d+)", done.stderr)[0])


def main(binary: str) -> None:
    print("| ten times the | costs |\n|---|---|")
    for case in CASES:
        start, few, many = (instructions(Path(binary).resolve(), case, size) for size in SIZES)
        print(f"| {case.name} | {(many - start) / (few - start):.1f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
