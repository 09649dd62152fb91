"""Rock, paper, scissors: a game in which nothing is best, so coevolution goes in circles.

A host and a problem are each a move: 0, 1 or 2. Each move beats the one before it.
"""

import numpy as np


def random_hosts(rng, count):
    """All start with rock."""
    return np.zeros(count, int)


def all_problems():
    return np.arange(3)


def mutate(rng, moves):
    return rng.integers(3, size=len(moves))


first_parasites, mutate_problems = random_hosts, mutate


def payoffs(rng, hosts, problems):
    """1 for a win, 0 for a draw and -1 for a loss."""
    outcome = (hosts - problems + 1) % 3 - 1
    return outcome, -outcome


def text(host):
    return ("rock", "paper", "scissors")[host]
