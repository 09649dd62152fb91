"""Load a step's inputs, and save what it returns."""

import sys
from pathlib import Path
from typing import Any

import xarray as xr

from coevo.history.file import open_history
from coevo.support.files import replacing, write_text


def load(source: str | dict[str, Any]) -> Any:
    if isinstance(source, dict):
        return {name: load(path) for name, path in source.items()}
    path = Path(source)
    if path.suffix == ".nc":
        return open_history(path) if path.parts[-3] == "runs" else xr.load_dataset(path)
    return path


def save(result: Any, outputs: list[Path]) -> None:
    if not outputs:
        print(result, file=sys.stderr)
    for path in outputs:
        if isinstance(result, str):
            write_text(path, result)
        elif path.suffix == ".nc":
            arrays = [name for name in result.data_vars if result[name].dtype.kind in "fi"]
            encoding = {name: {"zlib": True, "complevel": 1} for name in arrays}
            with replacing(path) as partial:
                result.to_netcdf(partial, engine="netcdf4", encoding=encoding)
        elif path.suffix in (".png", ".pdf"):
            undated = {"CreationDate": None} if path.suffix == ".pdf" else None
            with replacing(path) as partial:
                result.savefig(partial, format=path.suffix[1:], metadata=undated)
            result.set_layout_engine("none")  # once is enough
        else:
            write_text(path, result.as_text(path.suffix))
