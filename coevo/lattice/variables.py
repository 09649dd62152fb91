"""What a run on the lattice records in any domain."""

from coevo.support.variable import CURVE, GENERATION, Variable

RECORDED = {
    "generation": GENERATION,
    "best_true_fitness": Variable(CURVE, "true fitness of the best host"),
    "best_size": Variable(CURVE, "size of the best host"),
    "mean_size": Variable(CURVE, "mean size of a host"),
    "smallest_correct_size": Variable(CURVE, "size of the smallest correct host so far"),
    "solved_by": Variable((*CURVE, "problem"), "hosts that solve the problem"),
    "phenotype_counts": Variable(
        (*CURVE, "phenotype"), "hosts of each phenotype, largest first, padded with 0"
    ),
    "parasites": Variable((*CURVE, "row", "column"), "problem index of the cell's parasite"),
    "solved_local": Variable(CURVE, "share solved of each host's neighbouring parasites"),
    "solved_any_parasite": Variable(CURVE, "share solved of all pairs of a host and a parasite"),
    "success": Variable((), "whether the run met its goal"),
    "final_true_fitness": Variable((), "true fitness of the final host"),
    "final_size": Variable((), "size of the final host"),
    "final_host": Variable((), "the final host, as text"),
    "first_correct_generation": Variable((), "first generation with a correct host; -1 if none"),
    "evaluations": Variable((), "host-problem pairs that the method asked for"),
    "cumulative_evaluations": Variable(CURVE, "evaluations spent to reach the generation"),
    "best_found_host": Variable((), "the best host of any generation"),
    "best_found_true_fitness": Variable((), "true fitness of the best host found"),
    "host_payoff": Variable(CURVE, "mean payoff of a host against the parasite of its cell"),
    "parasite_payoff": Variable(CURVE, "mean payoff of a parasite against the host of its cell"),
    "final_payoff": Variable((), "mean payoff of the final host against the last parasites"),
    "monitored_problems": Variable((), "problems in the sample that the curves come from"),
    "problem": Variable(("problem",), "index among all problems"),
}

# Where there are too many problems to evaluate every host on all, these come from a sample.
FROM_MONITOR = ("best_true_fitness", "best_size", "phenotype_counts", "solved_any_parasite")

COORDINATES = {"method", "seed", "phenotype", "row", "column"}
# A measurement stands beside these in a history, or in an experiment's outcomes.
TAKEN_NAMES = {
    *COORDINATES,
    *("point", "variant", "settings", "entropy", "last_generation", "solved_random"),
}
