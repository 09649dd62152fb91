"""The committed reference results: comparing with them, and refreshing them."""

import hashlib
import shutil
from pathlib import Path
from typing import Any

import pandas as pd

from coevo.analysis.run_set import RunSet
from coevo.errors import InputError
from coevo.history.file import open_history
from coevo.support.files import replacing, write_text
from coevo.support.locations import PROJECT

DIGESTS = "digests.csv"
SYSTEM_DEPENDENT = " (the cart-pole uses the system's sine and tanh, which may round differently)"


def verify(
    results: str, run_sets: list[Any], histories: list[str], files: list[str], folder: str | None
) -> str:
    """Confirm that the runs and `files` equal the reference's, or list those that do not."""
    reference = Path(folder) if folder else PROJECT / "results" / "reference"
    if not (reference / DIGESTS).is_file():
        raise InputError(f"{reference / DIGESTS}: no such file; `snakemake reference` writes it")
    expected = pd.read_csv(reference / DIGESTS, dtype=str).set_index("run")
    ours = _digests(results, run_sets, histories)

    faults, unknown = [], 0
    for run, settings, data in ours.itertuples(index=False):
        if run not in expected.index:
            unknown += 1
        elif settings != expected.loc[run, "settings"]:
            faults.append(f"{run}: made with other settings than the reference")
        elif data != expected.loc[run, "data"]:
            faults.append(f"{run}: differs" + SYSTEM_DEPENDENT * ("cart_pole" in run))
    compared = len(ours) - unknown
    summary = f"{compared - len(faults)} of {compared} histories match the reference."
    if set(ours["run"]) != set(expected.index):
        files = []  # tables of other seeds are bound to differ
    faults += [f"{name}: differs" for name in files if not _same(Path(results), reference, name)]
    summary += f" {unknown} more are not in it." if unknown else ""
    if faults or not compared:
        raise InputError("\n".join([*faults, summary]))
    return summary + (f" So do all {len(files)} tables, the claims among them." if files else "")


def refresh(
    results: str, run_sets: list[Any], histories: list[str], files: list[str], folder: str
) -> str:
    digests = _digests(results, run_sets, histories)
    for name in files:
        with replacing(Path(folder, name)) as partial:
            shutil.copyfile(Path(results, name), partial)
    write_text(Path(folder, DIGESTS), digests.to_csv(index=False, lineterminator="\n"))
    return f"{folder} now holds {len(files)} files and the digests of {len(digests)} histories."


def _digests(results: str, run_sets: list[Any], histories: list[str]) -> pd.DataFrame:
    rows = []
    for path in [*(path for runs in run_sets for path in RunSet(*runs).files()), *histories]:
        attributes = open_history(path).attrs  # which checks the data against its digest
        settings = hashlib.sha256(attributes["settings"].encode()).hexdigest()[:16]
        run = Path(path).relative_to(results).as_posix()
        rows.append((run, settings, attributes["data_digest"]))
    return pd.DataFrame(rows, columns=["run", "settings", "data"])


def _same(results: Path, reference: Path, name: str) -> bool:
    paths = (results / name, reference / name)
    return paths[1].is_file() and len({path.read_text("utf-8") for path in paths}) == 1
