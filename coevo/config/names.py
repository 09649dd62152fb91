"""How methods are called in tables, figures and claims."""

from collections.abc import Iterable, Mapping

from coevo.errors import InputError
from coevo.support.validation import unknown

# What runs can be judged by, besides success and their measurements.
JUDGES = {
    "held_out_error": "Held-out error",
    "host_payoff": "Host payoff",
    "parasite_payoff": "Parasite payoff",
}

METHOD_NAMES = {
    "coevolution": "Coevolution",
    "complete": "Complete evaluation",
    "random": "Random evaluation",
    "global_coevolution": "Global coevolution",
    "resource_sharing": "Resource sharing",
    "standard": "Standard evolution",
    "fixed_parasites": "Fixed parasites",
    "drifting_parasites": "Drifting parasites",
    "parasites_selected_at_random": "Parasites selected at random",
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


def check_labels(labels: Mapping[str, str], methods: Iterable[str], place: str) -> None:
    """Each label must belong to one of the methods, and tell it from the others."""
    shown = {method: labels.get(method, method_name(method)) for method in methods}
    for method, label in labels.items():
        if method not in shown:
            raise InputError(f"{place}: {unknown('method', method, shown)}")
        if not (isinstance(label, str) and label.strip()):
            raise InputError(f"{place}: the label of {method} must be text, not {label!r}")
        if list(shown.values()).count(label) > 1:
            raise InputError(f"{place}: two methods would be shown as {label!r}")
