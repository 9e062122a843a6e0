import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from editing import BINARY


@pytest.mark.skipif(not shutil.which("nvim") and not os.environ.get("CI"), reason="needs Neovim; .ci/run installs it")
def test_neovim_starts_the_server_from_the_written_set_up_and_understands_it(shop, tmp_path):
    subprocess.run([BINARY, "editor", shop], check=True)
    homes = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ["CONFIG", "DATA", "STATE", "CACHE"]}
    environment = {**os.environ, **homes, "PATH": f"{BINARY.parent}{os.pathsep}{os.environ['PATH']}"}
    sitting = Path(__file__).with_name("sitting.lua")
    command = ["nvim", "--headless", "-n", "--cmd", "luafile .nvim.lua", "scripts/tips.rhai", "-S", sitting]
    ran = subprocess.run(command, cwd=shop, env=environment, capture_output=True, text=True, timeout=60, check=False)
    assert ran.returncode == 0, ran.stderr
    assert json.loads(ran.stdout) == {
        "underlined": "cions",
        "fixed": '    log("🎲"); seat.coins += 1;',
        "definition": "coins = 0",
    }
