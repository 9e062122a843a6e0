"""How long `turnwright lsp` takes from a keystroke to its answer. Usage: editor.py BINARY [GAME_FOLDER]"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

ROUNDS = 41
# What is asked for, the request, and the line that is typed before it. `|` is the cursor.
TRIALS = [
    ("problems", None, "let slip = raec|;"),
    ("problems, in a half-typed line", None, "if seats[0].|"),
    ("completion of a function", "completion", "ro|"),
    ("completion after a dot", "completion", "for piece in pieces() { if piece.|"),
    ("a signature", "signatureHelp", 'roll("2d6", |'),
    ("a function's manual entry", "hover", 'ro|ll("2d6");'),
    ("the odds of a roll", "hover", 'roll("4d6k|h3 + d20");'),
    ("a definition", "definition", "OWN|();"),
    ("references to a built-in", "references", 'pla|ce(pieces()[0], cell_named("1"));'),
]


class Server:
    def __init__(self, binary: str) -> None:
        self.process = subprocess.Popen([binary, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.send("initialize", {"capabilities": {}}, id=0)
        self.receive()
        self.send("initialized", {})

    def send(self, method: str, params: dict[str, Any], **more: int) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        length = int(self.process.stdout.readline().split()[1])
        self.process.stdout.readline()
        return json.loads(self.process.stdout.read(length))


def keystroke(server: Server, script: Path, request: str | None, line: str, version: int) -> float:
    """Milliseconds from sending the changed file to having the answer, which must not be empty."""
    before, after = line.split("|")
    # The version in the comment makes each text one that the server has not seen.
    text = f"fn OWN() {{\n{before}{after}\n}} // {version}\n{script.read_text()}"
    document = {"uri": script.as_uri(), "version": version}
    started = time.perf_counter()
    server.send("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
    if request:
        place = {"textDocument": document, "position": {"line": 1, "character": len(before)}}
        server.send(f"textDocument/{request}", {**place, "context": {"includeDeclaration": True}}, id=version)
    while True:
        message = server.receive()
        if message.get("id") == version or not request and message["params"].get("version") == version:
            assert message["result"] if request else message["params"]["diagnostics"], line
            return 1000 * (time.perf_counter() - started)


def main(binary: str, game: str = "content/circus-maximus") -> None:
    script = max(Path(game).absolute().glob("scripts/*.rhai"), key=lambda path: path.stat().st_size)
    server, version = Server(binary), 0
    opened = {"uri": script.as_uri(), "languageId": "rhai", "version": version, "text": script.read_text()}
    server.send("textDocument/didOpen", {"textDocument": opened})
    print("| from a keystroke to | median, ms | slowest |\n|---|---|---|")
    for what, request, line in TRIALS:
        times = [keystroke(server, script, request, line, version + number) for number in range(1, ROUNDS + 1)]
        version += ROUNDS
        print(f"| {what} | {statistics.median(times):.0f} | {max(times):.0f} |")
    server.process.kill()


if __name__ == "__main__":
    main(*sys.argv[1:])
