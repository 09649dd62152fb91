"""What the runs on bit strings record."""

from coevo.support.variable import GENERATION, Variable

_SEED, _CURVES = ("seed",), ("seed", "generation")
RECORDED = {
    "generation": GENERATION,
    "schema": Variable(("schema",), "tracked schema"),
    "mean_fitness": Variable(_CURVES, "mean fitness of the hosts"),
    "best_fitness": Variable(_CURVES, "fitness of the best host"),
    "evaluations": Variable(_CURVES, "fitness evaluations so far"),
    "instances": Variable((*_CURVES, "schema"), "hosts that are instances of the schema, m(H)"),
    "best_ever_fitness": Variable(_SEED, "highest fitness ever evaluated"),
    "best_ever": Variable((*_SEED, "bit"), "the first string with the highest fitness"),
    "evaluations_to_optimum": Variable(_SEED, "evaluations until the optimum; -1 if never"),
    "optimum": Variable((), "the fitness that counts as success"),
}
