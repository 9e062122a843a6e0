"""Splits a game's instructions between its scripts, host calls and the engine. Needs valgrind.

usage: python3 benches/split.py BINARY GAME GAMES
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter

# Each function's own instructions go to the first part whose pattern it matches.
PARTS = {
    "memory": r"mi_|__rust_(de|re)?alloc|memcpy|memmove|memset|memory::",
    "engine": r"turnwright::(flow|lab|bots|cli|definition::(?!zones|board|charts|shape))|toml|pest|rhai::",
    "script": r"turnwright::(language|value)|smallvec|triomphe",
    "host calls": r"turnwright::",
    "other": r"",
}


def main(binary: str, game: str, games: str) -> None:
    with tempfile.NamedTemporaryFile() as profile:
        command = [binary, "sim", game, "--games", games, "--bots", "random", "--threads", "1", "--json"]
        report = subprocess.run(["valgrind", "--tool=callgrind", f"--callgrind-out-file={profile.name}", *command], capture_output=True, check=True)
        listing = subprocess.check_output(["callgrind_annotate", "--threshold=100", profile.name], text=True)
    parts: Counter[str] = Counter()
    for count, name in re.findall(r"^ *([\d,]+) \(.*?%\) +\S*?:(.*?)(?: \[.*)?$", listing, re.MULTILINE):
        parts[next(part for part, pattern in PARTS.items() if re.search(pattern, name))] += int(count.replace(",", ""))
    shares = ", ".join(f"{part} {parts[part] / parts.total():.0%}" for part in PARTS)
    print(f"{game}: {parts.total() // json.loads(report.stdout)['decisions']:,} instructions a decision: {shares}")


if __name__ == "__main__":
    main(*sys.argv[1:])
