"""How much memory a table in play takes: python3 benches/tables.py BINARY [GAME] [PLAYERS] [TABLES]. Linux only."""

import json
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

HANDSHAKE = (
    "GET {link}/socket HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def resident_megabytes(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split("RssAnon:")[1].split()[0]) / 1024


def sit_down(url: str, game: str, players: int) -> socket.socket:
    """Sets a table, and stays connected to its one human seat."""
    order = {"game": game, "seats": ["human"] + ["random"] * (players - 1), "names": ["Ann"], "pace": 0}
    request = urllib.request.Request(f"{url}api/tables", json.dumps(order).encode(), {"content-type": "application/json"})
    with urllib.request.urlopen(request) as response:
        link = json.load(response)["seats"][0]
    connection = socket.create_connection(("127.0.0.1", urlsplit(url).port or 80))
    connection.sendall(HANDSHAKE.format(link=link).encode())
    heard = b""
    while b'"type":"state"' not in heard:
        heard += connection.recv(1 << 20)
    return connection


def main(binary: str, game: str = "circus-maximus", players: str = "8", tables: str = "100") -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [binary, "serve", game, "--port", "0", "--json", "--patience", "3600", "--tables", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            url = json.loads(server.stdout.readline())["url"]
            before = resident_megabytes(server.pid)
            connections = [sit_down(url, game, int(players)) for _ in range(int(tables))]
            time.sleep(1)
            in_play = resident_megabytes(server.pid)
            print(f"{(in_play - before) / len(connections):.2f} MB a table: from {before:.0f} MB to {in_play:.0f} MB")
            for connection in connections:
                connection.close()
            time.sleep(70)
            print(f"{resident_megabytes(server.pid):.0f} MB once they are put away")
            server.kill()


if __name__ == "__main__":
    main(*sys.argv[1:])
