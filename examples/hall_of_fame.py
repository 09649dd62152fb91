"""A hall of fame (Rosin and Belew): each side also meets the other's champions of the past."""


def against_past_parasites(arena, famous=3):
    """Host fitness: the mean error on the local parasites, and on a few from the hall."""
    errors = arena.errors(arena.parasites[arena.neighbours]).sum(axis=1)
    if hall := arena.state.get("parasites"):
        errors += arena.errors(hall[_visitors(arena, hall, famous)]).sum(axis=1)
    _admit(arena, "hosts", arena.keep_hosts(arena.hosts[[errors.argmin()]]))
    return errors


def against_past_hosts(arena, famous=3, local=False):
    """Parasite fitness: the payoff against its cell's host or all `local` ones, and the hall's."""
    hall, parasites = arena.state["hosts"], arena.parasites
    past = arena.payoffs(parasites[:, None], hosts=hall[_visitors(arena, hall, famous)])
    present = arena.payoffs(parasites[:, None], arena.neighbours if local else None)
    payoffs = present[1].sum(axis=1) + past[1].sum(axis=1)
    _admit(arena, "parasites", arena.keep_problems(parasites[[payoffs.argmax()]]))
    return payoffs


def _visitors(arena, hall, famous):
    return arena.rng.integers(len(hall), size=(arena.cells, famous))


def _admit(arena, side, champion):
    arena.state[side] = arena.state[side] + champion if side in arena.state else champion
