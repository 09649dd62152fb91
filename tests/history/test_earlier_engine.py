import netCDF4
import pytest

import coevo
from coevo.config.experiments import plan_run
from coevo.history.runs import execute


def test_an_experiment_of_an_earlier_engine_loads_and_says_so(tmp_path):
    experiment = {"methods": ["random"], "seeds": 1, "settings": {"generations": 1}}
    config = {"results_dir": str(tmp_path), "lattice_size": 4, "experiments": {"e": experiment}}
    path = tmp_path / "runs" / "e" / "random" / "0.nc"
    execute(plan_run("random", 0, [config], "e")).write(path)
    with netCDF4.Dataset(path, "a") as file:
        file.setncatts({"coevo_version": "0.0.9", "engine_digest": "abc"})

    with pytest.warns(UserWarning, match=r"coevo 0\.0\.9 \(engine abc\)"):
        assert coevo.load_experiment("e", config=config).attrs["coevo_version"] == "0.0.9"
    with pytest.raises(coevo.InputError, match="out of date"):
        coevo.load_experiment("e", config={**config, "lattice_size": 5})
