"""How methods are called in tables, figures and claims."""

METHOD_NAMES = {
    "coevolution": "Coevolution",
    "complete": "Complete evaluation",
    "random": "Random evaluation",
    "global_coevolution": "Global coevolution",
    "resource_sharing": "Resource sharing",
    "standard": "Standard evolution",
    "fixed_parasites": "Fixed parasites",
    "drifting_parasites": "Drifting parasites",
    "parasites_shuffled": "Shuffled parasites",
    "boosting": "Boosting, sampled",
    "boosting_complete": "Boosting, complete",
    "sga": "Simple GA",
    "host_parasite": "Host-parasite",
    "random_parasites": "Random parasites",
    "frozen_parasites": "Frozen parasites",
    "sga_equal_cost": "Simple GA, equal cost",
    "random_search": "Random search",
}


def method_name(method: object) -> str:
    """A user's own method keeps the name that it has in the config."""
    return METHOD_NAMES.get(str(method), str(method))
