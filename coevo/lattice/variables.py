"""The variables of a history: their dimensions and meanings."""

from typing import NamedTuple


class Variable(NamedTuple):
    dimensions: tuple[str, ...]
    long_name: str
    in_digest: bool = True


_CURVE, _NODE = ("generation",), ("node",)
SPATIAL = {
    "generation": Variable(_CURVE, "generation; 0 is the initial population", False),
    "best_true_fitness": Variable(_CURVE, "true fitness of the best host"),
    "best_size": Variable(_CURVE, "size of the best host"),
    "mean_size": Variable(_CURVE, "mean size of a host"),
    "solved_by": Variable(("generation", "problem"), "hosts that solve the problem"),
    "phenotype_counts": Variable(
        ("generation", "phenotype"), "hosts of each phenotype, largest first, padded with 0"
    ),
    "parasites": Variable(("generation", "row", "column"), "problem index of the cell's parasite"),
    "solved_local": Variable(_CURVE, "share solved of each host's neighbouring parasites"),
    "solved_any_parasite": Variable(_CURVE, "share solved of all pairs of a host and a parasite"),
    "success": Variable((), "whether a correct host became stable"),
    "final_true_fitness": Variable((), "true fitness of the final host"),
    "final_size": Variable((), "size of the final host"),
    "final_host": Variable((), "the final host, as text; a tree is in prefix notation"),
    "first_correct_generation": Variable((), "first generation with a correct host; -1 if none"),
    "evaluations": Variable((), "host-problem pairs that the method asked for"),
    "oversize_offspring": Variable((), "crossovers refused for passing max_size"),
    "held_out_error": Variable((), "mean error of the final host on held-out problems", False),
    "best_found_host": Variable((), "the best host of any generation", False),
    "best_found_true_fitness": Variable((), "true fitness of the best host found", False),
    "best_found_held_out_error": Variable((), "held-out error of the best host found", False),
    "constant_error": Variable((), "mean error of the targets' median", False),
    "constant_held_out_error": Variable((), "held-out error of the targets' median", False),
    "linear_error": Variable((), "mean error of a least-squares plane", False),
    "linear_held_out_error": Variable((), "held-out error of a least-squares plane", False),
    "monitored_problems": Variable((), "problems in the sample that the curves come from"),
    "problem": Variable(("problem",), "index among all problems", False),
    "best_genome": Variable(("generation", "genome_entry"), "the best host, flattened", False),
    "target": Variable(("problem",), "value of the target", False),
    # How the best hosts share their nodes is the engine's own affair, so it is not digested.
    "best_host": Variable(_CURVE, "root node of the best host", False),
    "node_symbol": Variable(
        _NODE,
        "index in: + - * % sin cos exp log sqrt, constant, variables; -1 is inv, -2 neg",
        False,
    ),
    "node_constant": Variable(_NODE, "value of a constant node", False),
    "node_left": Variable(_NODE, "first argument of the node; 0 if none", False),
    "node_right": Variable(_NODE, "second argument of the node; 0 if none", False),
}

# Where there are too many problems to evaluate every host on all, these come from a sample.
FROM_MONITOR = ("best_true_fitness", "best_size", "phenotype_counts", "solved_any_parasite")

_SEED, _CURVES = ("seed",), ("seed", "generation")
SCHEMA = {
    "generation": SPATIAL["generation"],
    "schema": Variable(("schema",), "tracked schema", False),
    "mean_fitness": Variable(_CURVES, "mean fitness of the hosts"),
    "best_fitness": Variable(_CURVES, "fitness of the best host"),
    "evaluations": Variable(_CURVES, "fitness evaluations so far"),
    "instances": Variable((*_CURVES, "schema"), "hosts that are instances of the schema, m(H)"),
    "best_ever_fitness": Variable(_SEED, "highest fitness ever evaluated"),
    "best_ever": Variable((*_SEED, "bit"), "the first string with the highest fitness"),
    "evaluations_to_optimum": Variable(_SEED, "evaluations until the optimum; -1 if never"),
    "optimum": Variable((), "the fitness that counts as success"),
}
VARIABLES = {"spatial": SPATIAL, "schema": SCHEMA}

# A problem's variables become coordinates of the history, so they cannot take these names.
RESERVED_NAMES = {
    *SPATIAL,
    *(dimension for variable in SPATIAL.values() for dimension in variable.dimensions),
    "method",
    "seed",
}
# Nor can a measurement take these, which stand beside it in an experiment's outcomes.
OUTCOME_NAMES = {"point", "variant", "settings", "entropy", "last_generation", "solved_random"}
