"""A worker process that runs the coevo of a given checkout, so this file imports none itself."""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.memory import peak_megabytes


class Result(NamedTuple):
    seconds: float
    digest: str
    megabytes: float


def worker(checkout: Path) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, get_context("spawn"), _use, (checkout,))


def _use(checkout: Path) -> None:
    sys.path.insert(0, str(checkout))
    import coevo

    if Path(coevo.__file__).parents[1] != checkout:
        raise RuntimeError(f"{checkout} is not a checkout of coevo")


def public_run(method: str, seed: int, **settings: Any) -> Result:
    import coevo

    start = time.process_time()
    history = coevo.run(method, seed, **settings)
    return Result(time.process_time() - start, history.attrs["data_digest"], peak_megabytes())
