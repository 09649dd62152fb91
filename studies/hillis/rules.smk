MORE_FILES["hillis"] += [folder_of("hillis/figures/best_network.png")]


use rule _analysis as final_networks with:
    """Each run's smallest correct network, if it found one."""
    input:
        call("studies/hillis/smallest.py:gather", order=method_order),
        runs=histories,
    output:
        analysis("{experiment}", "networks"),


use rule _result as hillis_table with:
    """How small a correct network each method finds."""
    input:
        call("studies/hillis/smallest.py:table", labels=labels_of("hillis")),
        networks=of_each_condition("networks", "hillis"),
    output:
        table(
            "sizes",
            "hillis",
            title="Comparators in the smallest correct network",
            caption="Each run counts with the smallest correct network that it found. The last "
            "column is the chance that a run finds a smaller one than a run of "
            "coevolution, with the Mann-Whitney test.",
        ),


use rule _result as hillis_figure with:
    """Every run's size, beside Hillis's."""
    input:
        call("studies/hillis/smallest.py:figure", labels=labels_of("hillis")),
        networks=of_each_condition("networks", "hillis"),
    output:
        figure(
            "sizes",
            "hillis",
            title="Sizes, beside Hillis's",
            caption="A dot for each run. His two results are single networks from a larger "
            "lattice, and our system is a reconstruction.",
        ),


use rule _result as hillis_diagram with:
    """The smallest network of all, as a diagram of wires."""
    input:
        call("studies/hillis/smallest.py:diagram", labels=labels_of("hillis")),
        networks=of_each_condition("networks", "hillis"),
    output:
        figure(
            "best_network",
            "hillis",
            title="The smallest network",
            caption="Values enter at the left. Each vertical link is a comparator, which sends "
            "the larger value down.",
        ),


use rule _result as hillis_networks with:
    """Every network, so that anyone can check it."""
    input:
        call("studies/hillis/smallest.py:listing", labels=labels_of("hillis")),
        networks=of_each_condition("networks", "hillis"),
    output:
        table(
            "networks",
            "hillis",
            title="Every run's network",
            caption="A comparator 2-7 puts the values on those two wires in order.",
        ),
