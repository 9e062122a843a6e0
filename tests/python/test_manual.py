import re

import matplotlib
import pytest
from support import PROJECT

matplotlib.use("agg")


def run_page(page, capsys):
    """Runs a page's examples in order. A comment after `print` is what it prints."""
    blocks = re.findall(r"^```python\n(.*?)^```", (PROJECT / "docs" / page).read_text(), re.DOTALL | re.MULTILINE)
    assert blocks
    names = {}
    for block in blocks:
        exec(block, names)  # noqa: S102
        promised = re.findall(r"^ *print\(.*\) +# (.*)$", block, re.MULTILINE)
        assert capsys.readouterr().out.splitlines() == promised, block


def test_every_example_runs_and_prints_what_it_says(tmp_path, monkeypatch, capsys, ray):
    monkeypatch.chdir(tmp_path)
    run_page("python.md", capsys)
    assert (tmp_path / "sweep.png").stat().st_size > 10_000


@pytest.mark.parametrize("page", ["pettingzoo.md", "openspiel.md"])
def test_the_examples_of_each_environment_run(page, capsys):
    run_page(page, capsys)
