# The tables and figures of Sim and Jun (1998). workflow/report/captions.yaml has their captions.

SUMMARIES = [analysis(name, "summary") for name in settings.schema_experiments]


use rule _result as sim_jun_figure_1 with:
    """The false-peaks function of eq. 18."""
    input:
        call("render.schema_figures:landscape"),
        false_peaks=analysis("false_peaks", "summary"),
    output:
        figure("sim_jun_figure_1"),


use rule _result as sim_jun_figure_2 with:
    """Instances of the tracked schemata, by generation."""
    input:
        call("render.schema_figures:schema_changes"),
        false_peaks=analysis("false_peaks", "summary"),
    output:
        figure("sim_jun_figure_2"),


use rule _result as sim_jun_discovery with:
    """How soon each method finds the optimum."""
    input:
        call("render.schema_figures:discovery"),
        false_peaks=analysis("false_peaks", "summary"),
    output:
        figure("sim_jun_discovery"),


use rule _result as sim_jun_success with:
    """How often each method finds the optimum, and holds it."""
    input:
        call("render.schema_tables:success"),
        summaries=SUMMARIES,
    output:
        table("sim_jun_success"),


use rule _result as sim_jun_controls with:
    """The host-parasite algorithm against our controls."""
    input:
        call("render.schema_tables:controls"),
        summaries=SUMMARIES,
    output:
        table("sim_jun_controls"),


use rule _result as sim_jun_theorems_figure with:
    """Each schema theorem's bound against the expected instances."""
    input:
        call("render.theorem_figures:theorems"),
        bounds=analysis("false_peaks", "bounds"),
    output:
        figure("sim_jun_theorems"),


use rule _result as sim_jun_tracked with:
    """Each schema theorem's bound against the observed instances, along real runs."""
    input:
        call("render.theorem_figures:along_runs"),
        tracked=analysis("false_peaks", "tracked"),
    output:
        figure("sim_jun_tracked"),


use rule _result as sim_jun_theorems_table with:
    """How often each schema theorem fails, and by how much."""
    input:
        call("render.schema_tables:theorems"),
        bounds=analysis("false_peaks", "bounds"),
    output:
        table("sim_jun_theorems"),


rule sim_jun_theorems:
    """The table and the figure that share this name."""
    input:
        files_of("tables/sim_jun_theorems"),
        files_of("figures/sim_jun_theorems"),


use rule _result as sim_jun_table_1 with:
    """The limits on the network, and the best one found."""
    input:
        call("render.schema_tables:table_1"),
        cart_pole=analysis("cart_pole", "summary"),
    output:
        table("sim_jun_table_1"),


use rule _result as sim_jun_figure_3 with:
    """How the two populations and the cart-pole are connected."""
    input:
        call("render.cart_pole:block_diagram"),
        cart_pole=analysis("cart_pole", "summary"),
    output:
        figure("sim_jun_figure_3"),


use rule _result as sim_jun_figure_4 with:
    """Fitness against evaluations, on the cart-pole."""
    input:
        call("render.cart_pole:mean_fitness"),
        cart_pole=analysis("cart_pole", "summary"),
    output:
        figure("sim_jun_figure_4"),


use rule _result as sim_jun_network with:
    """The best network, and its episodes."""
    input:
        call("render.cart_pole:best_network"),
        cart_pole=analysis("cart_pole", "summary"),
    output:
        figure("sim_jun_network"),


use rule _result as sim_jun_networks with:
    """How small a balancing network each method finds."""
    input:
        call("render.schema_tables:networks"),
        cart_pole=analysis("cart_pole", "summary"),
        cart_pole_presence=analysis("cart_pole_presence", "summary"),
    output:
        table("sim_jun_networks"),
