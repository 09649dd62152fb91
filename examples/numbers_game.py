"""Numbers games, after Watson and Pollack (2001): games in which we can see who is truly strong.

A player has 100 bits, divided into equal traits, and its strength is its count of ones. Only each
trait's count matters, so only the counts are stored. Hosts and problems are both such players.
"""

import numpy as np

BITS = 100


def random_hosts(rng, count, traits):
    """All start without a single one."""
    return np.zeros((count, traits), int)


random_problems = random_hosts


def mutate(rng, players, flip, bias=1):
    """Each one is lost with the chance `flip`, and each zero is set with `bias` times that."""
    zeros = BITS // players.shape[1] - players
    return players + rng.binomial(zeros, bias * flip) - rng.binomial(players, flip)


def mutate_problems(rng, players, flip, parasite_bias):
    return mutate(rng, players, flip, parasite_bias)


def payoffs(rng, hosts, problems, decided_by):
    """1 for the lead in `total`, or in the trait whose gap is the `widest` or the `closest`."""
    leads = hosts - problems
    if decided_by == "total":
        lead = leads.sum(axis=1)
    else:
        choose = {"widest": np.argmax, "closest": np.argmin}[decided_by]
        gaps = abs(leads) + rng.random(leads.shape)  # chance decides between equal gaps
        lead = leads[np.arange(len(leads)), choose(gaps, axis=1)]
    return lead > 0, lead < 0


# Measurements. Selection never sees them.


def host_strength(arena):
    return arena.hosts.sum(axis=1).mean()


def weakest_trait(arena):
    """The ones in a host's weakest trait, in percent of its bits."""
    return arena.hosts.min(axis=1).mean() * arena.hosts.shape[1]
