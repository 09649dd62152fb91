"""Reduced virulence (Cartlidge and Bullock): the best parasite is one that sometimes loses."""


def virulent(arena, virulence):
    """Parasite fitness: highest where the payoff against the local hosts is `virulence` times the
    best on the lattice. So 1 rewards every win. Payoffs must not be negative.
    """
    payoffs = arena.payoffs(arena.parasites[:, None], arena.neighbours)[1].sum(axis=1)
    return -abs(payoffs - virulence * payoffs.max())
