"""CSV files as people save them."""

import re

import numpy as np
import pytest

from coevo import InputError
from coevo.domains.trees.data import data_file
from coevo.domains.trees.problems import load_problems
from coevo.domains.trees.settings import TreeSource

CLEAN = "a,b,t\n1,2.5,3\n-4,5,6e1\n7,8,9000\n"
SEMICOLONS = CLEAN.replace(",", ";")
EUROPEAN = SEMICOLONS.replace(".", ",")
SAVED = {
    "clean": CLEAN,
    "another case": CLEAN.replace("t", "T"),
    "Windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": SEMICOLONS,
    "decimal commas": EUROPEAN,
    "quoted decimal commas": CLEAN.replace("2.5", '"2,5"'),
    "spaces and blank rows": "\n" + CLEAN.replace(",", " , ").replace("\n", ",\n\n \t\n") + ",,,\n",
    "many trailing separators": CLEAN.replace("\n", ",,,,\n"),
    "quotes": '"t","a","b"\n"3","1","2.5"\n60,−4,5\n9000,7,8',
    "a title": "Results; all, of them\n\n" + CLEAN,
    "metadata": "# Exported: 2024-08-09\ntarget,t\nrows,3\n" + CLEAN,
    "metadata with another separator": "target, t\n" + EUROPEAN,
    "sep=;": "sep=;\n" + SEMICOLONS,
    "units": CLEAN.replace("t\n", "t\ncm,m2,-\n"),
    "a code fence": f"```csv\n{CLEAN}```\n",
    "a note below": CLEAN + "\nSource: the survey of 2024\n",
    "an empty column": "a,,b,t\n1,,2.5,3\n-4,,5,60\n7,,8,9000\n",
    "a named empty column": "a,note,b,t\n1,,2.5,3\n-4,,5,60\n7,,8,9000\n",
    "pandas": ",a,b,t\n0,1,2.5,3\n1,-4,5,60\n2,7,8,9000\n",
    "pandas twice": "Unnamed: 0,a,b,t\n0,1,2.5,3\n1,-4,5,60\n2,7,8,9000\n",
    "R": '"","a","b","t"\n"Ada",1,2.5,3\n"Bo",-4,5,60\n"Cy",7,8,9000\n',
    "thousands commas": CLEAN.replace("9000", '"9,000"'),
    "thousands points": EUROPEAN.replace("9000", "9.000"),
    "thousands spaces": EUROPEAN.replace("9000", "9\u202f000,0"),
    "a minus in brackets": CLEAN.replace("-4", "(4)"),
    "a minus behind": CLEAN.replace("-4", "4-"),
    "full-width digits": CLEAN.replace("2.5", "\uff12\uff0e\uff15"),
}


@pytest.fixture(params=[1, 1000], ids=["row by row", "at once"])
def read(request, tmp_path, monkeypatch):
    monkeypatch.setattr(data_file, "CELLS_AT_ONCE", request.param)

    def read(text, **source):
        (tmp_path / "data.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        source = {"csv": str(tmp_path / "data.csv"), "target": "t", **source}
        return load_problems(TreeSource.checked(source))[0]

    return read


def assert_clean(problems, variables=("a", "b")):
    assert problems.variables == variables
    assert problems.points.tolist() == [[1, -4, 7], [2.5, 5, 8]]
    assert problems.targets.tolist() == [3, 60, 9000]


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it(read, way):
    assert_clean(read(SAVED[way]))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (EUROPEAN, {"decimal": ","}),
        ('id,b,a,t\n"Ada\nL.",2.5,1,3\nBo,5,-4,60\n,8,7,9000\n', {"inputs": ["a", "b"]}),
        (CLEAN.encode("utf-16"), {"encoding": "utf-16"}),
    ],
)
def test_a_file_with_options(read, text, options):
    assert_clean(read(text, **options))


@pytest.mark.parametrize("names", ["Size, cm;Mass, kg", '"Size\n(cm)";"Mass; kg"'])
def test_separators_inside_names(read, names):
    assert_clean(read(EUROPEAN.replace("a;b", names)), ("Size_cm", "Mass_kg"))


def test_three_decimals_follow_the_problems_decimal(read):
    assert read("a,t\n1.234,1\n2,2\n").points[0, 0] == 1.234
    assert read("a;t\n1,234;1\n2;2\n", decimal=",").points[0, 0] == 1.234
    assert read("a;t\n1.234;1\n2;2\n", decimal=",").points[0, 0] == 1234
    assert read("a;t\n1.2340;1\n2;2\n").points[0, 0] == 1.234


@pytest.mark.parametrize("marks", [",.-", ";,-", ",.−"])
def test_every_float_is_read_exactly(read, marks):
    values = np.random.default_rng(0).integers(2**64, size=(20, 50), dtype=np.uint64).view(float)
    values = np.where(np.isfinite(values), values, 5e-324)
    values[::2] = np.random.default_rng(0).normal(size=(10, 50))
    header = ",".join([*(f"x{i}" for i in range(49)), "t"])
    text = "\n".join([header, *(",".join(map(repr, row)) for row in values.tolist())])
    problems = read(text.translate(str.maketrans(",.-", marks)))
    assert np.array_equal(np.vstack([problems.points, problems.targets]), values.T)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("2.5", ""), "line 2, column 'b': the cell is empty"),
        (CLEAN.replace(",9000", ""), "line 4, column 't': the cell is empty"),
        ("Title\n\n" + CLEAN.replace("\n7,8", "\n\n7,n/a"), "line 7, column 'b': 'n/a' is not"),
        (',a,t\n"two\nlines",1,2\nb,?,3\n', "line 4, column 'a': '?' is not"),
        *(
            (CLEAN.replace("8", cell), f"line 4, column 'b': '{cell}' is not a finite number")
            for cell in ("nan", "inf", "1e999", "10²", "1_0", "1 2", "8%", "1-2", "(-8)")
        ),
        ("a,t\nTrue,1\nFalse,2\n", "'True' is not a finite number"),
        (CLEAN.replace("-4,5,6e1", "b,a,t"), "line 3, column 'a': 'b' is not"),
        (CLEAN + "1 2 3\n", "line 5, column 'a': '1 2 3' is not"),
        ('a,t\n1,2\n3,"1,234"\n', "line 3, column 't': '1,234' can be 1.234 or 1234"),
        ("a;t\n1;2\n3;1,234\n", "line 3, column 't': '1,234' can be 1.234 or 1234"),
        ("a;t\n1;2\n3;1.234\n", "line 3, column 't': '1.234' can be 1234 or 1.234"),
        (SEMICOLONS.replace("8", "8,5"), "'8,5' does not have the decimal mark '.', as in '2.5'"),
        (EUROPEAN.replace("8", "8.5"), "'8.5' does not have the decimal mark ',', as in '2,5'"),
        (CLEAN.replace("8", "1,234"), "line 4: 4 cells, but the header has 3"),
        (CLEAN.replace("2.5", "2,5,0"), "line 2: 5 cells"),
        (CLEAN.replace("8", '"8'), "cannot be read as CSV"),
        ("Title\n" + CLEAN.replace("t", "u"), "line 2: unknown column 't'"),
        (CLEAN.replace("b", "a"), "'a' is named twice"),
        (CLEAN.replace("b", "t"), "'t' is named twice"),
        (CLEAN.replace("b", ""), "column 2 has values but no name"),
        (CLEAN.replace("b", "é").encode("cp1252"), "save it as CSV in UTF-8"),
        ("a,t\n,1\n,2\n", "needs an input column"),
        ("a,b,t\n", "two rows"),
        ("", "must name the inputs and the target 't'"),
    ],
)
def test_a_bad_file_names_the_place(read, text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        read(text)


def test_a_file_beyond_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(data_file, "MAX_PROBLEMS", 3)
    assert_clean(read(CLEAN + "\n"))
    with pytest.raises(InputError, match="limit of 3 rows"):
        read(CLEAN + "1,2,3\n")
