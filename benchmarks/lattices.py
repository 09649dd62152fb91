"""Large lattices, on Hillis's problem: a whole run, and a cell's cost by the side."""

import tempfile
import time
from pathlib import Path

import coevo
from benchmarks.memory import peak_megabytes
from benchmarks.options import Options, Tables
from benchmarks.timing import apart

SIDES, GENERATIONS = (64, 128, 256), 300


def timed(seed: int, settings: dict[str, int]) -> dict[str, str]:
    coevo.run("coevolution", problem="hillis", lattice_size=8, generations=1)  # compiles
    start = time.process_time()
    history = coevo.run("coevolution", seed, problem="hillis", **settings)
    seconds, generations = time.process_time() - start, history.sizes["generation"] - 1
    cells = settings["lattice_size"] ** 2
    with tempfile.TemporaryDirectory() as folder:
        history.to_netcdf(path := Path(folder, "run.nc"))
        stored = path.stat().st_size
    return {
        "Generations": f"{generations:,}",
        "CPU seconds": f"{seconds:.1f}",
        "ns a cell and generation": f"{1e9 * seconds / generations / cells:.0f}",
        "Peak MB": f"{peak_megabytes():.0f}",
        "History, MB": f"{stored / 1e6:.2f}",
    }


def measure(options: Options) -> Tables:
    cases = [
        {"lattice_size": 128},
        *({"lattice_size": n, "generations": GENERATIONS} for n in SIDES),
    ]
    rows = [
        {"Side": case["lattice_size"], **apart(timed, options.seeds[0], case)} for case in cases
    ]
    return {"Coevolution on Hillis's problem": rows}
