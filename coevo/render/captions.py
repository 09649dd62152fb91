"""The titles and captions of the replication's results, and of those that every experiment has."""

from coevo.config.yaml_text import read_yaml
from coevo.support.locations import PROJECT

_CAPTIONS = read_yaml(PROJECT / "workflow" / "report" / "captions.yaml")


def texts_of(name: str) -> dict[str, str]:
    """The `title` and `caption` of a result, such as "tables/williams_table_3_2"."""
    *folders, stem = name.split("/")
    if folders[:1] == ["experiments"]:
        return _CAPTIONS[f"experiment_{stem}"]
    return _CAPTIONS.get(f"{stem}_table" if folders == ["tables"] else stem) or _CAPTIONS[stem]
