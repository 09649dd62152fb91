"""The committed reference results: comparing with them, and refreshing them."""

import hashlib
import shutil
from pathlib import Path

import pandas as pd

from coevo.config.replication import REFERENCE
from coevo.errors import InputError
from coevo.history.file import open_history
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
        elif settings != expected.loc[run, "settings"]:
            faults.append(f"{run}: made with other settings than the reference")
        elif data != expected.loc[run, "data"]:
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


def refresh(
    results: str, history_paths: list[str], file_paths: list[str], study: str | None = None
) -> str:
    """Copy the files of the replication, or of one study, and list its histories' digests."""
    reference, digests = Path(results, "reference"), _digests(results, history_paths)
    for file in file_paths:
        with replacing(reference / Path(file).relative_to(results)) as partial:
            shutil.copyfile(file, partial)
    folder = reference / "experiments" / study if study else reference
    write_text(folder / DIGESTS, digests.to_csv(index=False, lineterminator="\n"))
    return f"{folder} has {len(file_paths)} new files and the digests of {len(digests)} histories."


def _digests(results: str, histories: list[str]) -> pd.DataFrame:
    rows = []
    for path in histories:
        attributes = open_history(path).attrs  # which checks the data against its digest
        settings = hashlib.sha256(attributes["settings"].encode()).hexdigest()[:16]
        run = Path(path).relative_to(results).as_posix()
        rows.append((run, settings, attributes["data_digest"]))
    return pd.DataFrame(rows, columns=["run", "settings", "data"])


def _same(ours: Path, theirs: Path) -> bool:
    return theirs.is_file() and ours.read_text("utf-8") == theirs.read_text("utf-8")
