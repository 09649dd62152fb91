"""Ten times the usual size, one way at a time."""

from benchmarks.options import Options, Tables
from benchmarks.timing import timed_run

# Under a size limit and with no early stop, the work of a generation is comparable throughout.
BASE = {"max_size": 500, "stable_generations": 1_000_000}
FINER = {"problems": {"pagie": {"variables": {"x": [-5.18, 5.18, 0.04]}}}}
CASES: dict[str, dict] = {
    "the usual size": {},
    "160 × 160 lattice": {"lattice_size": 160},
    "6,760 problems": FINER,
    "5,000 generations": {"generations": 5_000},
}


def measure(options: Options) -> Tables:
    rows = []
    for label, settings in CASES.items():
        timing = timed_run("coevolution", options.seeds[0], **BASE, **settings)
        rows.append(
            {
                "Coevolution at": label,
                "Seconds": f"{timing.seconds.sum():.1f}",
                "Path steps, millions": f"{timing.steps / 1e6:.0f}",
                "Peak MB": f"{timing.megabytes:.0f}",
            }
        )
    return {"Scaling": rows}
