"""Candidates for beating coevolution: fewer parasites a host, and a tax on size."""


def thrifty_error(arena, parasites, tax):
    """The mean error on some of the neighbourhood's parasites, raised by `tax` for each node."""
    local = arena.rng.permuted(arena.parasites[arena.neighbours], axis=1)
    return arena.mean_error(local[:, :parasites]) * (1 + tax * arena.sizes)
