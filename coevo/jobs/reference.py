"""The committed reference results: comparing with them, and refreshing them."""

import hashlib
import json
import shutil
from pathlib import Path

import pandas as pd

from coevo.config.replication import REFERENCE
from coevo.errors import InputError
from coevo.history.file import open_history
from coevo.history.identity import Run, run_from
from coevo.support.writing import replacing, write_text

DIGESTS = "digests.csv"
SYSTEM_DEPENDENT = " (the cart-pole uses the system's sine and tanh, which may round differently)"


def verify(
    results: str, history_paths: list[str], table_paths: list[str], folder: str | None
) -> str:
    """Confirm that the histories and tables equal the reference's, or list those that do not."""
    reference = Path(folder or REFERENCE)
    if not (reference / DIGESTS).is_file():
        raise InputError(f"{reference / DIGESTS}: no such file; `snakemake reference` writes it")
    lists = [reference / DIGESTS, *reference.glob(f"experiments/*/{DIGESTS}")]
    replication, *studies = (pd.read_csv(path, dtype=str, index_col="run") for path in lists)
    expected, ours = pd.concat([replication, *studies]), _digests(results, history_paths)
    expected = expected[~expected.index.duplicated()]

    faults, unknown = [], 0
    for run, settings, data in ours.itertuples(index=False):
        if run not in expected.index:
            unknown += 1
        elif data == expected.loc[run, "data"]:
            continue
        elif settings != expected.loc[run, "settings"]:
            faults.append(f"{run}: made with other settings than the reference")
        else:
            faults.append(f"{run}: differs" + SYSTEM_DEPENDENT * ("cart_pole" in run))
    compared = len(ours) - unknown
    summary = f"{compared - len(faults)} of {compared} histories match the reference."
    folders = {run.split("/")[1] for run in replication.index}
    if {run for run in ours["run"] if run.split("/")[1] in folders} != set(replication.index):
        table_paths = []  # those of other seeds are bound to differ
    names = [Path(table).relative_to(results) for table in table_paths]
    faults += [f"{name}: differs" for name in names if not _same(results / name, reference / name)]
    summary += f" {unknown} more are not in it." if unknown else ""
    if faults or not compared:
        raise InputError("\n".join([*faults, summary]))
    return summary + (f" So do all {len(names)} tables, the claims among them." if names else "")


def refresh(results: str, parts: dict[str, dict[str, list[str]]]) -> str:
    """Copy the files of the replication or of studies, and list their histories' digests.

    `parts` has the `files` and `histories` for each folder of the reference.
    """
    reference = Path(results, "reference")
    for folder, part in parts.items():
        digests = _digests(results, part["histories"])
        for file in part["files"]:
            with replacing(reference / Path(file).relative_to(results)) as partial:
                shutil.copyfile(file, partial)
        write_text(reference / folder / DIGESTS, digests.to_csv(index=False, lineterminator="\n"))
    return f"Refreshed {', '.join(str(reference / folder) for folder in parts)}."


def _digests(results: str, histories: list[str]) -> pd.DataFrame:
    rows = []
    for path in histories:
        attributes = open_history(path).attrs  # which checks the data against its digest
        run = Path(path).relative_to(results).as_posix()
        rows.append((run, settings_digest(run_from(attributes)), attributes["data_digest"]))
    return pd.DataFrame(rows, columns=["run", "settings", "data"])


def settings_digest(run: Run) -> str:
    """Of the settings that are not at their defaults, so that a new setting changes none."""
    chosen = run.model_dump(mode="json", exclude_defaults=True)
    return hashlib.sha256(json.dumps(chosen, sort_keys=True).encode()).hexdigest()[:16]


def _same(ours: Path, theirs: Path) -> bool:
    return theirs.is_file() and ours.read_text("utf-8") == theirs.read_text("utf-8")
