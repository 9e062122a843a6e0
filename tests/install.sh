#!/usr/bin/env bash
# Installs from the unpacked `cargo package` output and from this repository's last commit, then has each binary
# play and serve every game from an empty folder. Then does the like for the Python package.
# Arguments go to `cargo install`: --debug is much quicker.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$scratch/target}

cargo package --locked --no-verify --allow-dirty --manifest-path "$project/Cargo.toml"
tar -xzf "$CARGO_TARGET_DIR"/package/turnwright-*.crate -C "$scratch"
cargo install --locked --root "$scratch/package" --path "$scratch"/turnwright-* "$@"
cargo install --locked --root "$scratch/git" --git "file://$project" turnwright "$@"

for source in package git; do
  turnwright=$scratch/$source/bin/turnwright
  cd "$(mktemp -d "$scratch/empty.XXXX")"
  exec 3< <(exec "$turnwright" serve --port 0)
  server=$!
  read -r -u 3 greeting
  url=${greeting##* }
  curl -fsS "${url}page/table.js" >/dev/null
  for game in $(ls "$project/content"); do
    "$turnwright" play "$game" --players "$([ "$game" = whist ] && echo 4 || echo 2)" --seats random --json | grep -q '"finished": true'
    seats=$([ "$game" = whist ] && echo '"random", "random", "random"' || echo '"random"')
    links=$(curl -fsS "${url}api/tables" -H 'content-type: application/json' -d "{\"game\": \"$game\", \"seats\": [\"human\", $seats]}")
    curl -fsS "$url$(grep -o 't/[0-9a-f]*' <<<"$links" | head -1)" | grep -q table.js
  done
  kill "$server"
  echo "Installed from $source, it plays and serves every game."
done

"$project/tests/python/install.sh"
