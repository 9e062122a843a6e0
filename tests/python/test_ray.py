import contextlib
import os
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import turnwright
from support import PROJECT, command, timeless


@pytest.fixture
def cluster(ray):
    return turnwright.ray.Cluster()


STUDIES = {
    "sim": lambda rules, **where: rules.simulate(301, ["scripted", "random"], seed=2, **where),
    "one game": lambda rules, **where: rules.simulate(1, "search:5", **where),
    "compare": lambda rules, **where: rules.compare(101, set={"cards.second-wind.copies": 3}, **where),
    "sweep": lambda rules, **where: rules.compare(41, sweep={"wins_needed": range(1, 4)}, **where),
    "worth": lambda rules, **where: rules.worth(37, only=["s*"], **where),
    "tune": lambda rules, **where: rules.tune(
        150, vary={"wins_needed": range(1, 10)}, aim={"rounds": (12, 16)}, **where
    ),
    "second opinion": lambda rules, **where: rules.tune(
        100, vary={"wins_needed": "+-2"}, aim={"rounds": (1, 3)}, confirm_with="random", **where
    ),
}


@pytest.mark.parametrize("study", STUDIES)
def test_a_cluster_gives_the_result_of_one_machine(cluster, study):
    rules = turnwright.load("athletes")
    assert timeless(STUDIES[study](rules, workers=cluster)) == timeless(STUDIES[study](rules))


def test_the_files_of_the_game_its_mod_and_its_bots_go_along(cluster, tmp_path):
    shutil.copytree(PROJECT / "content/pig", tmp_path / "mine/pig")
    (tmp_path / "mine/mod").mkdir()
    (tmp_path / "mine/mod/mod.toml").write_text('[mod]\nid = "short"\n[set]\n"options.target" = 20\n')
    (tmp_path / "mine/first.rhai").write_text("fn bot_first(seat, question) { question.choices[0] }")
    command(f"learn pig --games 100 --out {tmp_path}/mine/small.bot")
    bots = [tmp_path / "mine/first.rhai", tmp_path / "mine/small.bot"]
    rules = turnwright.load(tmp_path / "mine/pig", mods=[tmp_path / "mine/mod"])
    expected = rules.simulate(50, bots)

    class Elsewhere:
        count = cluster.count

        def work(self, orders):
            shutil.rmtree(tmp_path / "mine")
            return cluster.work(orders)

    assert timeless(rules.simulate(50, bots, workers=Elsewhere())) == timeless(expected)


def busy_workers():
    """Ray names a worker's process after the task that it is running. Only this cluster's are looked at."""
    busy = []
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            busy += [process.pid] if "".join(process.cmdline()) == "ray::work" else []
    return busy


def test_a_worker_that_is_killed_changes_nothing(cluster):
    rules, killed = turnwright.load("athletes"), set()
    with ThreadPoolExecutor() as pool:
        study = pool.submit(rules.simulate, 20_000, workers=cluster)
        while len(killed) < 2 and not study.done():
            for pid in set(busy_workers()[:1]) - killed:
                os.kill(pid, signal.SIGKILL)
                killed.add(pid)
            time.sleep(0.05)
    assert len(killed) == 2
    assert timeless(study.result()) == timeless(rules.simulate(20_000))


@pytest.mark.parametrize("study", ["sim", "tune"])
def test_a_workers_problem_is_raised_here(cluster, study):
    class OtherRelease:
        count = cluster.count

        def work(self, orders):
            return cluster.work([f"9{order}" for order in orders])

    with pytest.raises(turnwright.Error, match="install the same release"):
        STUDIES[study](turnwright.load("athletes"), workers=OtherRelease())
