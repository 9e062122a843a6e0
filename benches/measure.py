"""Runs Turnwright and its peers by turns, and prints each ratio's median. `benches/run` sets up what this needs."""

import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

import openspiel
from ratios import HEADINGS, ROUNDS, SECONDS, Measure, compare

BINARY = sys.argv[1]
CLASSICS = {
    "tic-tac-toe": "tic_tac_toe",
    "connect-four": "connect_four",
    "pig": "pig",
    "kuhn-poker": "kuhn_poker",
    "leduc-poker": "leduc_poker",
    "goofspiel": "goofspiel",
}
# Written the ordinary way, with their rules in loops, and not in one call to a built-in function.
SCRIPTED = ["othello", "mancala"]
BIG_GAMES = ["athletes", "arena-maximus", "chimera", "circus-maximus"]


def output(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def sim(game: str, games: int, threads: int = 1) -> tuple[int, float]:
    flags = f"--games {games} --bots random --threads {threads} --json"
    report = json.loads(output(BINARY, "sim", *game.split(), *flags.split()))
    return report["decisions"], report["seconds"]


def turnwright(game: str, threads: int = 1) -> Measure:
    games = 4
    while (seconds := sim(game, games)[1]) < SECONDS / 4:
        games *= 4

    def measure() -> float:
        decisions, spent = sim(game, int(games * SECONDS / seconds) * threads + 1, threads)
        return decisions / spent

    return measure


def two_at_once(measure: Measure) -> float:
    """The most that two threads could give on this machine."""
    with ThreadPoolExecutor() as pool:
        return sum(pool.map(lambda _: measure(), range(2)))


def boardgame_io() -> float:
    return float(output("node", str(Path(__file__).with_name("boardgameio.cjs")), str(SECONDS)))


def peak_megabytes(games: int) -> float:
    """Read from /proc, since the peak that `wait` reports starts at this program's own."""
    command = [BINARY, "sim", "tic-tac-toe", "--games", str(games)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        peak = 0
        while process.poll() is None:
            lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
            peak = max([peak] + [int(line.split()[1]) for line in lines if line.startswith("VmHWM")])
    return peak / 1024


def load_milliseconds(game: str) -> float:
    started = perf_counter()
    output(BINARY, "show", game, "options")
    return (perf_counter() - started) * 1000


def scaled(folder: str, what: str, factor: int) -> str:
    """A real game with more copies of every card, or longer straights."""
    if what == "track":
        straights = {2: 22, 4: 26}.items()
        return "circus-maximus --players 2" + "".join(f" --set board.track.sections.{place}.cells={cells * factor}" for place, cells in straights)
    cards = json.loads(output(BINARY, "show", "arena-maximus", "cards", "--json"))
    lines = [f'"cards.{card["id"]}.copies" = {card["copies"] * factor}' for card in cards if card["zone"] == "deck"]
    mod = Path(folder, str(factor))
    mod.mkdir()
    (mod / "mod.toml").write_text("\n".join(["[mod]", 'id = "more"', "[set]", *lines]))
    return f"arena-maximus --mod {mod}"


def main() -> None:
    python = partial(openspiel.python_loop, "python_tic_tac_toe", SECONDS)
    print(HEADINGS)
    compare("connect-four", "boardgame.io", turnwright("connect-four"), boardgame_io)
    for game in ["tic-tac-toe", *BIG_GAMES]:
        compare(game, "OpenSpiel's Python tic-tac-toe", turnwright(game), python)
    for game, name in CLASSICS.items():
        compare(game, "OpenSpiel's C++ rollouts", turnwright(game), partial(openspiel.cpp_rollouts, name, SECONDS))
    for name in SCRIPTED:
        scripted = turnwright(f"benches/games/{name}")
        compare(name, "OpenSpiel's C++ rollouts", scripted, partial(openspiel.cpp_rollouts, name, SECONDS))
    for game in ["tic-tac-toe", "athletes"]:
        one = turnwright(game)
        compare(f"{game}, two threads", "one thread", turnwright(game, 2), one)
        compare(f"{game}, two processes", "one process", partial(two_at_once, one), one)
    with tempfile.TemporaryDirectory() as folder:
        for what in ["cards", "track"]:
            compare(f"ten times the {what}", "the usual", turnwright(scaled(folder, what, 10)), turnwright(scaled(folder, what, 1)))
    print(f"\nPeak memory of tic-tac-toe: {peak_megabytes(10_000):.0f} MB for 10,000 games, {peak_megabytes(1_000_000):.0f} MB for a million.")
    loads = {game: median(load_milliseconds(game) for _ in range(ROUNDS)) for game in [*CLASSICS, "whist", *BIG_GAMES]}
    print("Starting and loading, in milliseconds:", ", ".join(f"{game} {time:.0f}" for game, time in loads.items()))


if __name__ == "__main__":
    main()
