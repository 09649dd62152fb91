"""Tables of evolved hosts."""

import xarray as xr

from coevo.analysis.conditions import Conditions, Labels, label_of
from coevo.config.names import method_name
from coevo.render.table import Table, number

MERITS = {"true_fitness": "True fitness", "payoff": "Payoff"}


def best(best_hosts: Conditions, labels: Labels) -> Table:
    rows = []
    for condition, hosts in best_hosts.items():
        for row in hosts.to_dataframe().to_dict("records"):
            shown = {key.capitalize(): value for key, value in labels[condition].items()}
            shown |= {"Method": label_of(hosts, row["method"]), "Seed": str(row["seed"])}
            shown |= {heading: number(row[key]) for key, heading in MERITS.items() if key in row}
            shown["Host"] = row["host"]
            rows.append(({"experiment": condition, **labels[condition], **row}, shown))
    return Table.of(rows)


def exact(exact_hosts: xr.Dataset) -> Table:
    """One row for each method and formula, with the smallest tree that spells it."""
    rows = []
    hosts = exact_hosts.to_dataframe().sort_values("size", kind="stable")
    for (method, formula), same in hosts.groupby(["method", "formula"], sort=False):
        sizes, tree = same["size"], same["tree"].iloc[0]
        data = {"method": method, "formula": formula, "hosts": len(same), "smallest_tree": tree}
        data |= {"smallest": sizes.min(), "largest": sizes.max()}
        shown = {"Method": method_name(method), "Hosts": len(same), "Simplified": formula}
        shown |= {"Nodes": f"{sizes.min()} to {sizes.max()}", "Smallest tree": tree}
        rows.append((data, shown))
    note = {"Note": "No run ended with an exact host."}
    return Table.of(rows or [(note, note)])
