# The tables and figures of Sim and Jun (1998). workflow/report/captions.yaml has their captions.

SUMMARIES = [analysis(name, "summary") for name in settings.schema_experiments]


rule sim_jun_figure_1:
    """The false-peaks function of eq. 18."""
    input:
        false_peaks=analysis("false_peaks", "summary"),
    output:
        figure("sim_jun_figure_1"),
    log:
        log_of("figures/sim_jun_figure_1"),
    localrule: True
    params:
        **render("render.schema_figures:landscape"),
    shell:
        JOB


rule sim_jun_figure_2:
    """Instances of the tracked schemata, by generation."""
    input:
        false_peaks=analysis("false_peaks", "summary"),
    output:
        figure("sim_jun_figure_2"),
    log:
        log_of("figures/sim_jun_figure_2"),
    localrule: True
    params:
        **render("render.schema_figures:schema_changes"),
    shell:
        JOB


rule sim_jun_discovery:
    """How soon each method finds the optimum."""
    input:
        false_peaks=analysis("false_peaks", "summary"),
    output:
        figure("sim_jun_discovery"),
    log:
        log_of("figures/sim_jun_discovery"),
    localrule: True
    params:
        **render("render.schema_figures:discovery"),
    shell:
        JOB


rule sim_jun_success:
    """How often each method finds the optimum, and holds it."""
    input:
        summaries=SUMMARIES,
    output:
        table("sim_jun_success"),
    log:
        log_of("tables/sim_jun_success"),
    localrule: True
    params:
        **render("render.schema_tables:success"),
    shell:
        JOB


rule sim_jun_controls:
    """The host-parasite algorithm against our controls."""
    input:
        summaries=SUMMARIES,
    output:
        table("sim_jun_controls"),
    log:
        log_of("tables/sim_jun_controls"),
    localrule: True
    params:
        **render("render.schema_tables:controls"),
    shell:
        JOB


rule sim_jun_theorems_figure:
    """Each schema theorem's bound against the expected instances."""
    input:
        bounds=analysis("false_peaks", "bounds"),
    output:
        figure("sim_jun_theorems"),
    log:
        log_of("figures/sim_jun_theorems"),
    localrule: True
    params:
        **render("render.theorem_figures:theorems"),
    shell:
        JOB


rule sim_jun_tracked:
    """Each schema theorem's bound against the observed instances, along real runs."""
    input:
        tracked=analysis("false_peaks", "tracked"),
    output:
        figure("sim_jun_tracked"),
    log:
        log_of("figures/sim_jun_tracked"),
    localrule: True
    params:
        **render("render.theorem_figures:along_runs"),
    shell:
        JOB


rule sim_jun_theorems_table:
    """How often each schema theorem fails, and by how much."""
    input:
        bounds=analysis("false_peaks", "bounds"),
    output:
        table("sim_jun_theorems"),
    log:
        log_of("tables/sim_jun_theorems"),
    localrule: True
    params:
        **render("render.schema_tables:theorems"),
    shell:
        JOB


rule sim_jun_theorems:
    """The table and the figure that share this name."""
    input:
        EXHIBITS["tables/sim_jun_theorems"],
        EXHIBITS["figures/sim_jun_theorems"],


rule sim_jun_table_1:
    """The limits on the network, and the best one found."""
    input:
        cart_pole=analysis("cart_pole", "summary"),
    output:
        table("sim_jun_table_1"),
    log:
        log_of("tables/sim_jun_table_1"),
    localrule: True
    params:
        **render("render.schema_tables:table_1"),
    shell:
        JOB


rule sim_jun_figure_3:
    """How the two populations and the cart-pole are connected."""
    input:
        cart_pole=analysis("cart_pole", "summary"),
    output:
        figure("sim_jun_figure_3"),
    log:
        log_of("figures/sim_jun_figure_3"),
    localrule: True
    params:
        **render("render.cart_pole:block_diagram"),
    shell:
        JOB


rule sim_jun_figure_4:
    """Fitness against evaluations, on the cart-pole."""
    input:
        cart_pole=analysis("cart_pole", "summary"),
    output:
        figure("sim_jun_figure_4"),
    log:
        log_of("figures/sim_jun_figure_4"),
    localrule: True
    params:
        **render("render.cart_pole:mean_fitness"),
    shell:
        JOB


rule sim_jun_network:
    """The best network, and its episodes."""
    input:
        cart_pole=analysis("cart_pole", "summary"),
    output:
        figure("sim_jun_network"),
    log:
        log_of("figures/sim_jun_network"),
    localrule: True
    params:
        **render("render.cart_pole:best_network"),
    shell:
        JOB


rule sim_jun_networks:
    """How small a balancing network each method finds."""
    input:
        cart_pole=analysis("cart_pole", "summary"),
        cart_pole_presence=analysis("cart_pole_presence", "summary"),
    output:
        table("sim_jun_networks"),
    log:
        log_of("tables/sim_jun_networks"),
    localrule: True
    params:
        **render("render.schema_tables:networks"),
    shell:
        JOB
