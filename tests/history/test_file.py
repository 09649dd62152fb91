"""Histories on disk."""

import json
import os
import stat
import subprocess
import sys
from pathlib import Path

import netCDF4
import numpy as np
import pytest
import xarray as xr
from helpers import METHODS, ROOT, planned

import coevo
from coevo import InputError
from coevo.history.file import History, read_attributes
from coevo.history.identity import identity
from coevo.history.runs import execute
from coevo.history.store import Store

SMALL = {"lattice_size": 5, "generations": 4}
DIGESTS = json.loads((ROOT / "tests" / "data" / "digests.json").read_text())
PRINT_DIGESTS = """
import json, sys, coevo
runs = {m: coevo.run(m, 11, **settings) for m, (settings, _) in json.load(sys.stdin).items()}
print(json.dumps({method: history.attrs["data_digest"] for method, history in runs.items()}))
"""


@pytest.fixture
def path(tmp_path):
    execute(planned(**SMALL)).write(tmp_path / "é 1.nc")
    return tmp_path / "é 1.nc"


@pytest.mark.parametrize("method", [*METHODS, "host_parasite"])
def test_plain_xarray_reads_what_was_recorded(method, tmp_path):
    history = execute(planned(method, 2, **(SMALL if method in METHODS else {})))
    history.write(tmp_path / "run.nc")
    stored = xr.load_dataset(tmp_path / "run.nc")
    xr.testing.assert_identical(stored, history.to_dataset())
    assert all(variable.attrs["long_name"] for variable in stored.variables.values())
    assert (stored.coords["method"].item(), stored.coords["seed"].item()) == (method, 2)


def test_a_summary_keeps_the_same_scalars_and_curves():
    full, summary = (coevo.run("coevolution", record=kind, **SMALL) for kind in ("full", "summary"))
    assert set(summary.dims) == {"generation"}
    assert summary.equals(full[list(summary.data_vars)])


def test_a_reader_keeps_its_data_while_the_file_is_replaced(path):
    with xr.open_dataset(path) as reader:
        execute(planned(seed=1, **SMALL)).write(path)
        assert reader["solved_by"].equals(coevo.run("coevolution", **SMALL)["solved_by"])
    assert coevo.open_history(path)["seed"] == 1


def test_a_failed_write_leaves_the_old_file_and_nothing_else(path):
    history, before = execute(planned(**SMALL)), path.read_bytes()
    with pytest.raises(TypeError):
        History(history.values, {**history.attributes, "bad": None}, history.variables).write(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_reading_needs_no_lock_and_leaves_no_file_open(path):
    psutil, fcntl = pytest.importorskip("psutil"), pytest.importorskip("fcntl")
    history = coevo.open_history(path)
    assert history["success"].dtype == bool
    assert str(path) not in [file.path for file in psutil.Process().open_files()]
    with path.open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        subprocess.run([sys.executable, "-m", "coevo", "show", path], check=True)


def test_a_locked_history_opens_though_netcdf4_was_imported_first(path):
    fcntl = pytest.importorskip("fcntl")
    environment = {key: os.environ[key] for key in os.environ if key != "HDF5_USE_FILE_LOCKING"}
    code = (
        "import sys, netCDF4, coevo\n"
        "try: netCDF4.Dataset(sys.argv[1])\n"
        "except OSError: print('locked')\n"
        "print(coevo.open_history(sys.argv[1]).sizes['generation'])"
    )
    with path.open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        printed = subprocess.check_output([sys.executable, "-c", code, path], env=environment)
    assert printed.split() == [b"locked", b"5"]


def test_a_read_only_history_is_read_stored_and_restored(path, monkeypatch):
    def as_if_not_root(file, mode="r", *rest, **options):
        if set(mode) & set("wa+") and file.exists() and not file.stat().st_mode & stat.S_IWUSR:
            raise PermissionError(file)
        return plain_open(file, mode, *rest, **options)

    plain_open = Path.open
    monkeypatch.setattr(Path, "open", as_if_not_root)
    path.chmod(0o444)
    expected, store = coevo.open_history(path), Store(path.parent)
    store.adopt(path, read_attributes(path))
    path.unlink()
    assert store.restore(identity(planned(**SMALL)), path)
    assert coevo.open_history(path).identical(expected)


def test_a_truncated_history_names_the_file_and_the_remedy(path):
    (run := path.parent / "runs" / "mine" / "random").mkdir(parents=True)
    (run / path.name).write_bytes(path.read_bytes()[:9000])
    with pytest.raises(InputError, match=r"é 1\.nc is damaged.*Delete it"):
        coevo.open_history(run / path.name)


def test_nobody_is_told_to_delete_a_file_that_is_not_the_workflows(tmp_path):
    xr.Dataset({"rain": 1}).to_netcdf(tmp_path / "climate.nc")
    for path in (ROOT / "README.md", tmp_path / "climate.nc"):
        with pytest.raises(InputError, match="is not a history") as caught:
            coevo.open_history(path)
        assert "elete it" not in str(caught.value)


def test_altered_data_is_noticed(path):
    with netCDF4.Dataset(path, "a") as file:
        file["final_size"][...] += 2
    with pytest.raises(InputError, match="does not match its digest"):
        coevo.open_history(path)


def test_an_unknown_format_names_the_file_and_the_remedy(path):
    with netCDF4.Dataset(path, "a") as file:
        file.format_version = 99
    with pytest.raises(InputError, match=r"é 1\.nc has history format 99.*Upgrade"):
        coevo.open_history(path)


def test_an_edit_to_any_variable_is_noticed(tmp_path):
    history = execute(planned(problem="nguyen_7", held_out=0.25, **SMALL))
    assert "held_out_error" in history.values
    for name, value in history.values.items():
        history.write(path := tmp_path / f"{name}.nc")
        coevo.open_history(path)
        with netCDF4.Dataset(path, "a") as file:
            other = 1 * (np.nan_to_num(value) == 0) if not isinstance(value, str) else f"{value}!"
            file[name][...] = np.array(other, object if isinstance(other, str) else None)
        with pytest.raises(InputError, match="does not match its digest"):
            coevo.open_history(path)


@pytest.mark.parametrize(
    ("name", "telling"),
    [
        ("format_1_spatial", "best_host"),
        ("format_1_schema", "best_ever"),
        ("coevo_0_2_trees", "held_out_error"),
        ("coevo_0_2_arrays", "final_host"),
        ("coevo_0_2_schema", "best_ever"),
    ],
)
def test_histories_of_earlier_releases_open_whole(name, telling):
    history = coevo.open_history(path := ROOT / "tests" / "data" / f"{name}.nc")
    assert history.sizes["generation"] == 6
    assert telling in history
    with netCDF4.Dataset(path) as raw:
        raw.set_auto_mask(False)
        attributes = vars(raw)
        assert set(attributes.pop("coordinates").split()) <= set(history.coords)
        np.testing.assert_equal(history.attrs, attributes)
        assert set(history.variables) == set(raw.variables)
        for key, stored in raw.variables.items():
            found, attributes = history[key], vars(stored)
            assert (found.dtype == bool) == (attributes.pop("dtype", None) == "bool")
            assert (found.dims, found.attrs) == (stored.dimensions, attributes)
            np.testing.assert_array_equal(found.values, stored[...])
    if "best_host" in history:
        assert len(coevo.Host.from_history(history, 5)) == history["best_size"][5]


@pytest.mark.parametrize("plain_cpu", [False, True])
def test_histories_never_change_nor_depend_on_the_cpu(plain_cpu):
    environment = {"PYTHONHASHSEED": str(int(plain_cpu)), "OMP_NUM_THREADS": str(1 + plain_cpu)}
    if plain_cpu:
        from numpy._core._multiarray_umath import __cpu_dispatch__

        environment |= {
            "NUMBA_CPU_NAME": "generic",
            "NPY_DISABLE_CPU_FEATURES": " ".join(__cpu_dispatch__),
        }
    printed = subprocess.check_output(
        [sys.executable, "-c", PRINT_DIGESTS],
        input=json.dumps(DIGESTS),
        env=os.environ | environment,
        text=True,
    )
    assert json.loads(printed) == {method: digest for method, (_, digest) in DIGESTS.items()}
