from coevo.render.table import Table

HOSTILE = Table.of([({"name": "=1+1", "n": -1.5, "v": "-2"}, {"a_b": "<b>x|y & 5% _z_ $"})])


def test_text_stays_text_in_every_format():
    assert HOSTILE.as_text(".csv") == "name,n,v\n'=1+1,-1.5,-2\n"
    assert r"\<b>x\|y \& 5% \_z\_ \$" in HOSTILE.as_text(".md")
    assert "&lt;b&gt;x|y &amp; 5%" in HOSTILE.as_text(".html")
    assert r"\textless{}b\textgreater{}x\textbar{}y \& 5\% \_z\_ \$" in HOSTILE.as_text(".tex")
    assert r"a\_b" in HOSTILE.as_text(".tex")
