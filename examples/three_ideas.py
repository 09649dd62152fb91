"""Three changes to coevolution, each compared with it over ten seeds."""

from scipy.stats import rankdata

import coevo


def reduced_virulence(arena):
    """The fittest parasite is not the most harmful, but more harmful than three in four."""
    return -abs(rankdata(arena.errors(arena.parasites)) / arena.cells - 0.75)


def relative_error(arena):
    problems = arena.parasites[arena.neighbours]
    return abs(arena.outputs(problems) / arena.targets[problems] - 1).mean(axis=1)


def subtree_mutation(arena, hosts):
    hosts, cells = arena.crossover(hosts), arena.choose(arena.settings.mutation_rate)
    hosts[cells] = arena.domain.graft(hosts[cells], arena.domain.random_hosts(len(cells)))
    return hosts


usual = {"host_fitness": "local_error", "parasite_fitness": "own_host_error"}
ideas = [
    usual | {"parasite_fitness": reduced_virulence},
    usual | {"host_fitness": relative_error},
    usual | {"host_variation": subtree_mutation},
]
outcomes = coevo.run_many(["coevolution", *ideas], seeds=10, generations=300)
coevo.figure(outcomes, "success_by_generation").savefig("three_ideas.png")
