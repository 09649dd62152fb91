"""The job of any other rule: load its inputs, call its function, and save what that returns."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import xarray as xr

from coevo.analysis.run_set import RunSet
from coevo.history.file import open_history
from coevo.support.locations import find_file
from coevo.support.writing import replacing, write_text


def call_function(
    function: str, arguments: dict[str, Any], inputs: dict[str, Any], outputs: list[str]
) -> str:
    module, name = function.rsplit(":", 1)
    loaded: dict[str, Any] = {}
    for key, source in inputs.items():
        mapping, _, entry = key.rpartition("__")
        (loaded.setdefault(mapping, {}) if mapping else loaded)[entry] = _load(entry, source)
    arguments.pop("order", None)  # it is in the recipe only to tell orders apart
    called = getattr(_imported(module), name)
    style = sys.modules.get("coevo.render.style")  # a job that does not draw spares the import
    with style.look() if style else nullcontext():
        result = called(**loaded, **arguments)
        if not outputs:
            return result
        for stem, part in result if isinstance(result, Iterator) else [("", result)]:
            for path in map(Path, outputs):
                if path.with_suffix("").as_posix().endswith(stem):
                    _save(part, path)
    return outputs[0]


def _imported(module: str) -> ModuleType:
    if not module.endswith(".py"):
        return import_module(f"coevo.{module}")
    sys.path.insert(0, str(find_file(module).parent))
    return import_module(Path(module).stem)


def _load(key: str, source: str | list[str]) -> Any:
    if key == "runs":
        return RunSet(source)
    if key.endswith("_paths"):
        return source
    if isinstance(source, list):
        return {_label(Path(path)): _load(key, path) for path in source}
    if not source.endswith(".nc"):
        return Path(source)
    return open_history(source) if Path(source).parts[-3] == "runs" else xr.load_dataset(source)


def _label(path: Path) -> str:
    """The key of a file in a list of inputs."""
    if path.suffix != ".nc":
        return f"{path.parent.name}/{path.stem}"  # tables/success
    return path.stem if path.parts[-3] == "runs" else path.parent.name  # method, or experiment


def _save(result: Any, path: Path) -> None:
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
