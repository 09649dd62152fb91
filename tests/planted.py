"""Tidy data of a world in which Williams is right. Any of its facts can be changed."""

from functools import cache

import numpy as np
import xarray as xr

from coevo.analysis.quality import find_clusters
from coevo.analysis.reruns import ARMS, ENDING
from coevo.analysis.responses import DELAYS, SHIFTS, SURGES
from coevo.config.published import WILLIAMS

SEEDS, DISCOVERY = np.arange(1000), 30
NOW = np.arange(41)
TYPICAL = {
    "exact": 1e-17,  # true fitness of a high-quality host
    "approximate": 1e-3,
    "failed": 0.1,
    "jumpers": ("exact",),
    "loss": "temporary",
    "solved": (np.nan,) * 3,  # of local parasites, all parasites and random problems
}
WITH_PARASITES = {
    "bits": (4, 8.9, 9, 9, 3),  # at the start, early, in the middle, late, and after the discovery
    "error_percentile": 70,
    "edge": 0.4,  # early
    "centre": (0.5, 0.95),  # later, and at the discovery
    "solved_corners": 0.5,
}
METHODS = {
    "coevolution": {
        **WITH_PARASITES,
        "rate": 0.78,
        "exact_share": 0.64,
        "solved": (0.1, 0.3, 0.5),
        "forgotten": 0.01,
        "closes_in": 0.08,
        "response": 0.1,  # the share of a surging phenotype's parasites that escape it
    },
    "complete": {"rate": 0, "exact_share": 0, "bits": (4, 4, 8, 4, 3), "loss": None},
    "random": {"rate": 0.14, "exact_share": 0.64, "bits": (4, 6, 9, 4, 3)},
    "global_coevolution": {
        **WITH_PARASITES,
        "rate": 0.52,
        "exact_share": 0.46,
        "solved": (0.3, 0.3, 0.5),
        "forgotten": 0.05,
        "closes_in": 0.03,
    },
    "resource_sharing": {"rate": 0.12, "exact_share": 0.3, "bits": (4, 6, 7.5, 7.5, 3)},
}


def noise(label, size=0.05):
    """One factor near 1 for each seed."""
    return 1 + size * np.random.default_rng(list(label.encode())).uniform(-1, 1, len(SEEDS))


def williams(central_rate=0.45, symmetric_discovery=40, lineage=None, **changes):
    """Each keyword is a method, with the facts that differ for it."""
    facts = {m: {**TYPICAL, **row, **changes.get(m, {})} for m, row in METHODS.items()}
    outcomes = _stacked({method: _runs(method, **row) for method, row in facts.items()})
    central = _runs("coevolution", **{**facts["coevolution"], "rate": central_rate})
    parasites = {m: _parasites(m, **facts[m]) for m in ("coevolution", "global_coevolution")}
    return {
        "outcomes": outcomes,
        "entropy": outcomes,
        "central_start": _stacked({"coevolution": central}),
        "quality_clusters": find_clusters(outcomes, WILLIAMS["high_quality"]),
        "parasite_density": _stacked(parasites),
        "reruns": _reruns(facts, lineage or {}, symmetric_discovery),
    }


def _reruns(facts, lineage, symmetric_discovery):
    """`lineage` has the facts that differ under that reading, by method."""

    def arm(name, closes_in=0, response=0, forgotten=0, **_):
        def varied(label, values):
            return (1 + values) * xr.DataArray(noise(name + label, 0.01), {"seed": SEEDS}) - 1

        shifted = closes_in * (xr.DataArray(list(SHIFTS), {"shift": list(SHIFTS)}) > 0)
        surges = xr.DataArray(np.ones((3, 3)), {"surge": list(SURGES), "delay": list(DELAYS)})
        return xr.Dataset(
            {
                "rank_lead": varied("rank", shifted) * (shifted["shift"] > 0) - 0.05,
                "unsolved_lead": varied("unsolved", shifted) * (shifted["shift"] > 0),
                "surge_growth": varied("growth", -response * surges),
                "surge_escape": varied("escape", response * surges),
                "unlearned": varied("unlearned", forgotten * surges.mean("surge")),
            }
        )

    endings = _stacked({m: _runs(m, **row | lineage.get(m, {})) for m, row in facts.items()})
    arms = xr.concat([arm(name, **facts.get(name, {})) for name in ARMS], "arm")
    symmetric = ("seed", np.where(SEEDS < 780, symmetric_discovery, -1))
    parts = [endings[ENDING], arms.assign_coords(arm=list(ARMS))]
    whole = xr.merge(parts).assign(symmetric_discovery=symmetric)
    return whole.assign_attrs(own_reading="age", reading="lineage")


def _stacked(by_method):
    return xr.concat(list(by_method.values()), "method", data_vars="all").assign_coords(
        method=list(by_method)
    )


def _by_seed(label, course):
    return ("seed", "generation"), np.outer(noise(label), course * np.ones(len(NOW)))


def _fitness_curve(end, jumps, loss):
    curve = np.where(NOW < DISCOVERY, 0.99**NOW, end) if jumps else end ** (NOW / NOW[-1])
    if loss == "lasting":
        return np.where(NOW < 10, curve, 2)
    return np.where(NOW == 10, 1.5 * curve, curve) if loss else curve


@cache
def _runs(method, rate, exact_share, bits, solved, jumpers, loss, **facts):
    won = rate * len(SEEDS) > SEEDS
    kinds = np.where(won, "approximate", "failed")
    kinds[: round(exact_share * won.sum())] = "exact"
    curves = {
        kind: _fitness_curve(facts[kind], kind in jumpers, loss if kind == "failed" else None)
        for kind in set(kinds)
    }
    published = WILLIAMS["methods"][method]
    stable = facts.get("stable_size", (published["stable_size"] or [50])[0])
    final = facts.get("final_size", published["final_size"][0])
    failed = facts.get("failed_size", (final - rate * stable) / (1 - rate))
    entropy = np.column_stack([level * noise(f"{method}{i}") for i, level in enumerate(bits)])
    phase = np.searchsorted([1, 5, 21], NOW, "right") + np.outer(won, NOW >= DISCOVERY)
    names = ("solved_local", "solved_any_parasite", "solved_random")
    return xr.Dataset(
        {
            "success": ("seed", won),
            "first_correct_generation": ("seed", np.where(won, DISCOVERY, -1)),
            "final_true_fitness": ("seed", [facts[kind] for kind in kinds]),
            "final_size": ("seed", np.where(won, stable, failed) * noise(method)),
            "best_true_fitness": (("seed", "generation"), [curves[kind] for kind in kinds]),
            "entropy": (("seed", "generation"), np.take_along_axis(entropy, phase, axis=1)),
            **{name: _by_seed(method + name, share) for name, share in zip(names, solved)},
        },
        {"seed": SEEDS, "generation": NOW},
    )


@cache
def _parasites(method, rate, edge, centre, solved_corners, forgotten, error_percentile, **_):
    def across(dimension, *courses):
        parts = [xr.Variable(*_by_seed(f"{method}{i}", course)) for i, course in enumerate(courses)]
        return xr.Variable.concat(parts, dimension)

    early = NOW <= 4
    middle = np.select([early, NOW == DISCOVERY], [0.01, centre[1]], centre[0])
    return xr.Dataset(
        {
            "first_correct_generation": ("seed", np.where(1000 * rate > SEEDS, DISCOVERY, -1)),
            "parasite_share": across("region", np.where(early, edge, 0.01), middle, 0.1),
            "solved_share": across("region", 0.3, 0.3, solved_corners),
            "even_share": ("region", [0.15, 0.1, 0.5]),
            "block_share": across("block", middle, *[(1 - middle) / 8] * 8),
            "forgotten": _by_seed(method, forgotten),
            "forgetting": _by_seed(method + "by all", forgotten),
            "known": _by_seed(method + "known", 0.5),
            "error_percentile": ("seed", error_percentile * noise(method)),
        },
        {"seed": SEEDS, "generation": NOW, "region": ["edge", "centre", "corners"]},
    )
