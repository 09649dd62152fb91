"""Data files as people save them."""

import re

import numpy as np
import pandas as pd
import pytest

from coevo import InputError
from coevo.domains.trees.data import sheets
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
    "pandas thrice": ",Unnamed: 0.1,Unnamed: 0," + CLEAN.replace("\n", "\n0,0,0,", 3),
    "full-width digits": CLEAN.replace("2.5", "\uff12\uff0e\uff15"),
}


@pytest.fixture
def read(tmp_path):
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
    assert read("a\tt\n1.234\t1\n2\t2\n", decimal=".").points[0, 0] == 1.234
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
        (CLEAN.replace("2.5", ""), "row 2, column 'b': the cell is empty"),
        (CLEAN.replace(",9000", ""), "row 4, column 't': the cell is empty"),
        ("Title\n\n" + CLEAN.replace("\n7,8", "\n\n7,n/a"), "row 7, column 'b': 'n/a' is not"),
        (',a,t\n"two\nlines",1,2\nb,?,3\n', "row 3, column 'a': '?' is not"),
        *(
            (CLEAN.replace("8", cell), f"row 4, column 'b': '{cell}' is not a finite number")
            for cell in ("nan", "inf", "10²", "1_0", "1 2", "12-", "1 20 300", "8%", "1-2", "(-8)")
        ),
        ("a,t\nTrue,1\nFalse,2\n", "'True' is not a finite number"),
        (CLEAN.replace("-4,5,6e1", "b,a,t"), "row 3, column 'a': 'b' is not"),
        (CLEAN + "1 2 3\n", "row 5, column 'a': '1 2 3' is not"),
        ('a,t\n1,2\n3,"1,234"\n', "row 3, column 't': '1,234' can be 1.234 or 1234"),
        ("a;t\n1;2\n3;1,234\n", "row 3, column 't': '1,234' can be 1.234 or 1234"),
        ("a;t\n1;2\n3;1.234\n", "row 3, column 't': '1.234' can be 1234 or 1.234"),
        (SEMICOLONS.replace("8", "8,5"), "'8,5' does not have the decimal mark of the other"),
        (EUROPEAN.replace("8", "8.5"), "'8.5' does not have the decimal mark of the other"),
        (CLEAN.replace("8", "1,234"), "row 4 has more cells than the header"),
        (CLEAN.replace("2.5", "2,5,0"), "row 2 has more cells"),
        (CLEAN.replace("8", '"8'), "cannot be read"),
        ("Title\n" + CLEAN.replace("t", "u"), "unknown column 't'"),
        (CLEAN.replace("b", "a"), "'a' is named twice"),
        (CLEAN.replace("b", "t"), "'t' is named twice"),
        (CLEAN.replace("b", ""), "column 2 has values but no name"),
        (CLEAN.replace("b", "é").encode("cp1252"), "save it as CSV in UTF-8"),
        ("a,t\n,1\n,2\n", "needs an input column"),
        ("a,b,t\n", "two rows"),
        (CLEAN.replace("8", "1e999"), "row 4, column 'b'"),
        ("a\tt\n1\t2\n3\t1.200\n", "row 3, column 't': '1.200' can be 1200 or 1.2"),
        ("a\tt\n" + "1\t2\n" * 1200 + "3\t1.200\n", "row 1202, column 't': '1.200' can be"),
        (",a,t\nAda,1,2\nBo,3,5\nTotal,4,7\n", "row 4 is labelled 'Total'"),
        (",a,t\nAda,1,2\nBo,3,5\nMean:,2,3.5\n\nSource: us\n", "row 4 is labelled 'Mean:'"),
        (CLEAN + "2,2,2\n6,17.5,9065\n", "row 6 is the sum of the others"),
        ("a,t\n1,2\n2,2\n4,3\n5,1\n3,2\n", "row 6 is the mean of the others"),
        ("a,t\n(1000),(100)\n1,2\n3,4\n", "row 2 may hold units"),
        ("a,t\n(1000),kg\n1,2\n3,4\n", "row 2, column 't': 'kg'"),
        ("a,t\n(1000),\n1,2\n3,4\n", "row 2 may hold units"),
        ('"","X","a","t"\n"1",1,5,2\n"2",2,3,4\n', "'X' counts the rows"),
        (',a,t\nAda,1,2\n"Bo,3,4\nCy,5,6\nDi",7,8\n', "row 3: a quotation mark"),
        ("", "must name the inputs and the target 't'"),
    ],
)
def test_a_bad_file_names_the_place(read, text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        read(text)


def test_a_file_beyond_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_PROBLEMS", 3)
    assert_clean(read(CLEAN + "\n"))
    with pytest.raises(InputError, match="limit of 3 rows"):
        read(CLEAN + "1,2,3\n" * 2000)


def test_a_category_called_average_is_no_summary(read):
    text = "grade,a,b,t\nAverage,1,2.5,3\nGood,-4,5,60\nAverage,7,8,9000\n"
    assert_clean(read(text, inputs=["a", "b"]))


@pytest.mark.parametrize("name", ["d.csv.gz", "d.csv.zip", "d.csv.xz", "d.xlsx", "d.parquet"])
def test_other_formats(tmp_path, name):
    frame, path = (
        pd.DataFrame({"a": [1, -4, 7], "b": [2.5, 5, 8], "t": [3, 60, 9000]}),
        tmp_path / name,
    )
    source = TreeSource.checked({"csv": str(path), "target": "t"})
    save = {".xlsx": "to_excel", ".parquet": "to_parquet"}.get(path.suffix, "to_csv")
    getattr(frame, save)(path, **({"startrow": 2} if save == "to_excel" else {}))
    assert_clean(load_problems(source)[0])
    getattr(frame.assign(b=[2.5, None, 8]), save)(path)
    with pytest.raises(InputError, match=r"row \d, column 'b': the cell is empty"):
        load_problems(source)
    path.write_bytes(path.read_bytes()[:30])
    with pytest.raises(InputError, match="cannot be read"):
        load_problems(source)
