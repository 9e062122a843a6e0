import re

import matplotlib
from support import PROJECT

matplotlib.use("agg")


def test_every_example_runs_and_prints_what_it_says(tmp_path, monkeypatch, capsys, ray):
    """A comment after `print` is what it prints."""
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"^```python\n(.*?)^```", (PROJECT / "docs/python.md").read_text(), re.DOTALL | re.MULTILINE)
    names = {}
    for block in blocks:
        exec(block, names)  # noqa: S102
        promised = re.findall(r"^ *print\(.*\) +# (.*)$", block, re.MULTILINE)
        assert capsys.readouterr().out.splitlines() == promised, block
    assert (tmp_path / "sweep.png").stat().st_size > 10_000
