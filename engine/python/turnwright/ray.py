"""Studies on a Ray cluster: `rules.simulate(games=10**7, workers=turnwright.ray.Cluster())`."""

from typing import Any

import ray
from ray.exceptions import RayTaskError

from ._problems import Error
from ._workers import work

__all__ = ["Cluster"]


class Cluster:
    """The cluster that `ray.init` has joined. Its machines need this package, but not the game's files.

    `options` are those of `ray.remote`. An order is tried again if its worker dies, up to `max_retries` times.
    """

    def __init__(self, **options: Any) -> None:
        if not ray.is_initialized():
            raise Error("there is no Ray cluster yet: call `ray.init` first")
        self._task = ray.remote(work).options(**{"num_cpus": 1, "max_retries": 10, **options})

    def count(self) -> int:
        return max(1, int(ray.cluster_resources().get("CPU", 1)))

    def work(self, orders: list[str]) -> list[str]:
        pending = [self._task.remote(order) for order in orders]
        try:
            return ray.get(pending)
        except BaseException as failure:
            # After an error or Ctrl-C, the cluster should not play on for nobody.
            for result in pending:
                ray.cancel(result)
            if isinstance(failure, RayTaskError) and isinstance(failure.cause, Error):
                raise failure.cause from None
            raise
