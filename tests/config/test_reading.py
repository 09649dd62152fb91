import re

import numpy as np
import pytest
from helpers import ROOT, world

import coevo
from coevo import InputError
from coevo.config.experiments import conditions, experiment_of_folders, plan_run
from coevo.config.model import Config, Experiment, TheoremTest
from coevo.config.reading import parse_assignments, read_config
from coevo.config.replication import check_replication
from coevo.config.runs import schema_run
from coevo.domains.arrays.run import ArraySource
from coevo.domains.catalogue import AllSettings
from coevo.domains.trees.settings import TreeSource
from coevo.lattice.run import MethodSource
from coevo.schema.settings import SchemaSettings


def experiment(**fields):
    return {"experiments": {"mine": {"methods": ["coevolution"], **fields}}}


def names(**fields):
    return [condition.name for condition in conditions(read_config(experiment(**fields)), "mine")]


def test_the_default_config_holds_the_thesis_settings():
    defaults = AllSettings().model_dump()
    assert read_config().model_dump(include=set(defaults)) == defaults


def test_every_key_is_documented():
    manual = (ROOT / "config" / "README.md").read_text()
    models = (
        Config,
        Experiment,
        TreeSource,
        ArraySource,
        MethodSource,
        SchemaSettings,
        TheoremTest,
    )
    assert [key for model in models for key in model.model_fields if f"`{key}`" not in manual] == []


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"generation": 5}, "unknown key 'generation' (did you mean 'generations' or"),
        ({"seeds": "many"}, "seeds: Input should be a valid integer"),
        ({"seeds": True}, "seeds: Input should be a number, not true"),
        ({"seeds": 0}, "seeds: Input should be greater than or equal to 1 (got 0)"),
        ({"mutation_rate": 20}, "mutation_rate: Input should be less than or equal to 1"),
        ({"tolerance": "nan"}, "tolerance: Input should be a finite number"),
        ({"rank_ties": "first"}, "'random', 'neighbour_order' or 'smaller_tree'"),
        ({"functions": ["+", "tan"]}, "functions: unknown function 'tan'"),
        (experiment(methods=["coevolve"]), "experiments.mine: unknown method 'coevolve'"),
        (experiment(sweep={"mutation_rate": [0.1, 2]}), "experiments.mine.mutation_rate: Input"),
        (experiment(sweep={"mutation_rate": [0.1, "0.10"]}), "listed twice"),
        (experiment(sweep={"parameters.k": [1]}), "no method declares the parameter 'k'"),
        (experiment(settings={"latice_size": 9}), "did you mean 'lattice_size'"),
        ({"problems": {"p": {"data": "p.csv", "target": "y"}}}, "problems.p.data: takes arrays"),
        ({"experiments": {"../up": {"methods": ["random"]}}}, "a name has letters"),
        (experiment(seeds={"randon": 3}), "mine.seeds: unknown method 'randon'"),
        ({"experiments": {"williams": {"methods": ["random"]}}}, "must keep its methods"),
        (
            {"schema_experiments": {"traps_20": {"settings": {"length": 21}}}},
            "multiple of trap_size",
        ),
    ],
)
def test_a_bad_config_names_the_key_and_what_is_allowed(changes, message):
    with pytest.raises(InputError, match=re.escape(message)):
        config = read_config(changes)
        for name in config.experiments:
            conditions(config, name)
        check_replication(config)


def test_text_means_what_the_user_typed():
    typed = ["high_quality=1e-8", "schema_experiments.traps_20.settings.elite='false'", "seeds='3'"]
    config = read_config(parse_assignments(typed))
    assert (config.high_quality, config.seeds) == (1e-8, 3)
    assert schema_run(config.schema_experiments["traps_20"], "traps_20", "sga", {}).elite is False


def test_conditions_keep_their_names_as_a_sweep_grows():
    before = names(sweep={"tolerance": ["1e-3"], "generations": [10]})
    after = names(
        sweep={"generations": [20, "10"], "tolerance": [0.001]}, problems=["nguyen_7", "pagie"]
    )
    assert before == ["mine__generations~10__tolerance~0.001"] == after[-1:]
    assert after[0] == "mine__nguyen_7__generations~20__tolerance~0.001"
    assert len(set(names(sweep={"functions": [["+", "*"], ["+", "%"]]}))) == 2


def test_settings_override_in_order():
    changes = experiment(
        problems=["nguyen_7"], settings={"generations": 2, "tolerance": 2}, sweep={"tolerance": [3]}
    )
    run = conditions(read_config(changes, {"lattice_size": 9}), "mine")[0].runs["coevolution"]
    assert (run.lattice_size, run.generations, run.tolerance, "sin" in run.functions) == (
        9,
        2,
        3,
        True,
    )


def test_an_unknown_key_gets_only_the_nearest_names():
    for key, nearest in (("mutation", "mutation_rate"), ("SEEDS", "seeds"), ("pop", "problem")):
        with pytest.raises(InputError, match=nearest) as error:
            read_config({key: 1})
        assert len(str(error.value)) < 120


def test_yaml_means_what_the_user_typed(tmp_path):
    (file := tmp_path / "mine.yaml").write_text(
        "seeds: 050\nresults_dir: 2024-05-01\n"
        "methods: {random: {parameters: {tax: 1e-3, on: false, word: 'no'}}}\n"
        "experiments: {mine: {methods: [random], variants: {on: {}, off: {}}}}"
    )
    config = read_config(file)
    assert (config.seeds, config.results_dir) == (50, "2024-05-01")
    assert config.methods["random"].parameters == {"tax": 0.001, "on": False, "word": "no"}
    assert [condition.name for condition in conditions(config, "mine")] == ["mine__on", "mine__off"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seeds: 1\ntolerance: 1\nseeds: 2", "line 3: the key 'seeds' appears twice"),
        ("a: &a {b: 1}\nc: {<<: *a, d: 1, d: 2}", "line 2: the key 'd' appears twice"),
        ("seeds:\xa01\ntolerance: 1", "no-break space"),
        ("methods: {random: {parameters: {elitist: no}}}", "line 1: 'no' is ambiguous"),
        ("seeds: 1\nmethods:\n\trandom: {}", "mine.yaml, line 3: found character '\\t'"),
    ],
)
def test_ambiguous_yaml_is_refused_with_its_line(tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(InputError, match=re.escape(message)):
        read_config(tmp_path / "mine.yaml")


def test_a_layer_keeps_the_order_of_what_it_changes():
    config = read_config(
        {"experiments": {"readings": {"variants": {"mine": {"tolerance": 1}}}}},
        {"problems": {"pagie": {"variables": {"y": [-1, 1, 0.4]}}}},
    )
    first, *_, last = conditions(config, "readings")
    assert (first.name, last.name) == ("readings__default", "readings__mine")
    assert list(first.runs["complete"].problem.variables) == ["x", "y"]


def test_a_single_variant_counts():
    config = experiment(variants={"v": {"mutation_rate": 0.9, "seeds": 2}})
    history = coevo.run("coevolution", config=config, experiment="mine", generations=0)
    assert '"mutation_rate":0.9' in history.attrs["settings"]
    assert conditions(read_config(config), "mine")[0].seeds == {"coevolution": range(2)}


def test_a_baseline_that_lacks_the_swept_parameter_runs_once():
    method = {"methods": {"taxed": {"host_fitness": "tax.py:f", "parameters": {"lam": 0}}}}
    changes = experiment(methods=["random", "taxed"], sweep={"parameters.lam": [1, 2]})
    first, second = conditions(read_config(method, changes), "mine")
    assert second.folders == {"random": first.name, "taxed": second.name}


@pytest.mark.parametrize(
    "experiments",
    [
        {"a2": {"variants": {"_b": {}}}, "a2_": {"variants": {"b": {}}}},
        {"a": {}, "A": {}},
        {"a": {"variants": {"x": {}}}, "A": {"variants": {"y": {}}}},
        {"Cart_pole": {}},
    ],
)
def test_experiments_never_share_a_folder(experiments):
    experiments = {name: {"methods": ["random"], **rest} for name, rest in experiments.items()}
    with pytest.raises(InputError, match="would share the folder"):
        experiment_of_folders(read_config({"experiments": experiments}))


def test_an_entry_of_the_users_own_replaces_a_shipped_one_of_an_ordinary_name():
    own = {
        "experiments": {"automata": {"methods": ["standard"], "problems": ["density"]}},
        "methods": {"standard": {"host_fitness": "complete_error"}},
        "problems": {"density": {"formula": "x", "variables": {"x": [0, 1, 0.5]}}},
    }
    config = read_config(own, {"experiments": {"automata": {"seeds": 3}, "sorting": {"seeds": 4}}})
    (condition,) = conditions(config, "automata")
    assert (condition.seeds, config.experiments["automata"].study) == ({"standard": range(3)}, None)
    assert not condition.runs["standard"].definition.has_parasites
    assert config.experiments["sorting"].study == "sorting"


def test_a_domains_parameter_can_be_swept_or_set():
    sweep = experiment(problems=["sorting_tight"], sweep={"parameters.length": [19, 20]})
    runs = [condition.runs["coevolution"] for condition in conditions(read_config(sweep), "mine")]
    assert [run.problem.parameters["length"] for run in runs] == [19, 20]
    typed = parse_assignments(["problem=sorting_tight", "parameters.length=19"])
    assert plan_run("coevolution", 0, settings=typed) == runs[0]


def test_a_single_run_takes_no_count_of_seeds():
    with pytest.raises(InputError, match="a single run takes a seed"):
        plan_run("random", 0, settings={"seeds": 3})


def test_a_list_of_seeds_gets_a_plain_message():
    with pytest.raises(InputError, match=r"^experiments\.mine\.seeds: Input should be a valid int"):
        read_config(experiment(seeds=[0, 1]))


@pytest.mark.parametrize(
    ("problem", "functions", "constants"),
    [
        ("nguyen_5", "+ - * % sin cos exp log", set()),
        ("nguyen_7", "+ - * % sin cos exp log", set()),
        ("keijzer_4", "+ * sqrt inv neg", {5}),
    ],
)
def test_the_benchmark_problems_have_the_literatures_symbols(problem, functions, constants):
    trees = world("random", problem=problem, initial_depth=4)
    tokens = " ".join(map(trees.host, range(2500))).split()
    numbers = [float(token) for token in tokens if token[-1].isdigit()]
    assert {token for token in tokens if not token[-1].isdigit()} == {"x", *functions.split()}
    assert ({round(np.std(numbers))} if numbers else set()) == constants


def test_a_deep_initial_tree_does_not_clash_with_a_shipped_study():
    assert conditions(read_config({"initial_depth": 8}), "readings")


@pytest.mark.parametrize("name", ["space", "readings"])
def test_an_experiment_named_like_a_study_stands_alone(name):
    config = read_config({"experiments": {name: {"methods": ["random"]}}})
    (only,) = conditions(config, name)
    assert (only.name, only.seeds) == (name, {"random": range(config.seeds)})
    assert config.experiments[name].study is None


def test_a_single_key_of_a_study_can_be_overridden():
    shipped = read_config().experiments["space"]
    changed = read_config({"experiments": {"space": {"seeds": 2}}}).experiments["space"]
    assert len(shipped.variants) == 3
    assert changed == shipped.model_copy(update={"seeds": 2})


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"sweep": {"parameters.tax": [1, 2]}}, "mine: no method declares the parameter 'tax'"),
        ({"settings": {"parameters.length": 19}}, "no method declares the parameter 'length'"),
        (
            {"variants": {"a": {"methods": ["taxed"]}, "b": {"parameters.tax": 1}}},
            "mine.variants.b: no method declares the parameter 'tax'",
        ),
        ({"seeds": {"random": 3}}, "mine.seeds: unknown method 'random'"),
        ({"variants": {"a": {"seeds": {"random": 3}}}}, "a.seeds: unknown method 'random'"),
    ],
)
def test_a_key_that_concerns_no_run_of_its_experiment_is_refused(fields, message):
    elsewhere = {"methods": {"taxed": {"host_fitness": "tax.py:f", "parameters": {"tax": 0}}}}
    with pytest.raises(InputError, match=re.escape(message)):
        conditions(read_config(elsewhere, experiment(**fields)), "mine")


def test_a_parameter_of_both_method_and_domain_is_refused_only_when_it_is_set():
    method = {"methods": {"own": {"host_fitness": "own.py:f", "parameters": {"length": 2}}}}
    both = {"methods": ["own"], "problems": ["sorting_tight"]}
    run = conditions(read_config(method, experiment(**both)), "mine")[0].runs["own"]
    assert (run.definition.parameters["length"], run.problem.parameters["length"]) == (2, 21)
    with pytest.raises(InputError, match="method own or of the problem sorting_tight"):
        conditions(
            read_config(method, experiment(**both, sweep={"parameters.length": [9]})), "mine"
        )


def test_an_unquoted_star_gets_an_example_that_works(tmp_path):
    (file := tmp_path / "mine.yaml").write_text("functions: [+, -, *, /]")
    with pytest.raises(InputError, match="needs quotes") as caught:
        read_config(file)
    file.write_text(re.search(r"functions: \[.*\]", str(caught.value))[0])
    assert read_config(file).functions == ("+", "-", "*", "%")
