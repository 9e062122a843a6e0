#!/usr/bin/env bash
# Installs the package from a wheel, from a source archive and from this repository's last commit, each into an empty
# environment, and has each play every game from an empty folder.
set -euo pipefail
project=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$scratch/target}

python3 -m venv "$scratch/tools"
"$scratch/tools/bin/pip" install --quiet build
"$scratch/tools/bin/python" -m build --wheel --sdist --outdir "$scratch/dist" "$project" >/dev/null

for source in "$scratch"/dist/*-abi3-*.whl "$scratch"/dist/*.tar.gz "git+file://$project"; do
  cd "$(mktemp -d "$scratch/empty.XXXX")"
  python3 -m venv env
  env/bin/pip install --quiet --no-cache-dir "$source"
  env/bin/python - <<'PYTHON'
from importlib.resources import files

import turnwright

assert all(files("turnwright").joinpath(name).is_file() for name in ["py.typed", "_native.pyi"])
assert turnwright.games()
for game in turnwright.games():
    assert turnwright.load(game).simulate(games=2)["failed"] == 0
PYTHON
  echo "Installed from ${source##*/}, it plays every game."
done
