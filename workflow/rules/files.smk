# The names of the results, and the tables and figures that each report shows.

FORMATS = {"tables": (".csv", ".md", ".tex", ".html"), "figures": (".png", ".pdf")}
SHOWN_AS = {"tables": ".html", "figures": ".png"}
# By experiment, or None for the replication, and in the order of their rules: title and caption.
REPORTED = defaultdict(dict)


wildcard_constraints:
    experiment="[^/]+",
    method="[^/]+",
    seed=r"0|[1-9]\d*",


def analysis(experiment, name):
    return f"{RESULTS}/analysis/{experiment}/{name}.nc"


def folder_of(experiment):
    return f"{RESULTS}/experiments/{experiment}" if experiment else RESULTS


def reported(path, category):
    """A file that Snakemake's own report shows too."""
    return report(path, caption=f"{PROJECT}/workflow/report/caption.rst", category=category)


def files_of(name, experiment=None):
    """The files of a table or a figure, such as "tables/success"."""
    kind = name.split("/")[0]
    first, *others = (f"{folder_of(experiment)}/{name}{suffix}" for suffix in FORMATS[kind])
    return [reported(first, kind.capitalize()), *others]


def in_report(kind, stem, experiment=None, **texts):
    name = f"{kind}/{stem}"
    REPORTED[experiment][name] = texts or texts_of(name)
    return files_of(name, experiment)


table, figure = partial(in_report, "tables"), partial(in_report, "figures")


def shown(names, experiment=None):
    """The form in which a page includes each of these tables and figures."""
    return [f"{folder_of(experiment)}/{name}{SHOWN_AS[name.split('/')[0]]}" for name in names]


def as_pairs(texts):
    return {name: [each["title"], each["caption"]] for name, each in texts.items()}


def caption_of(wildcards, output):
    """For Snakemake's own report."""
    name = os.path.splitext(os.path.relpath(output[0], RESULTS))[0]
    if name.startswith("experiments/"):
        _, experiment, own = name.split("/", 2)
        return REPORTED[experiment].get(own, texts_of("experiments/report"))["caption"]
    return texts_of(name)["caption"]


def files_of_job(wildcards, input, output):
    files = {"inputs": dict(input.items()), "outputs": list(output)}
    return json.dumps({"recipe": input[0], "results": RESULTS, **files})
