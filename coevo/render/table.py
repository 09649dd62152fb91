"""A table, and its four formats. In each, text stays text."""

import re
from dataclasses import dataclass
from typing import Any

import pandas as pd

LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "−": "$-$",
    "±": r"$\pm$",
    "–": "--",
}


@dataclass(frozen=True)
class Table:
    data: pd.DataFrame  # numbers, for programs
    shown: pd.DataFrame  # text, for people

    @classmethod
    def of(cls, rows: list[tuple[dict[str, Any], dict[str, Any]]]) -> "Table":
        """From pairs of a row's numbers and its text."""
        data, shown = ([row[part] for row in rows] for part in (0, 1))
        return cls(pd.DataFrame(data), pd.DataFrame(shown, dtype=object).fillna("–").astype(str))

    def as_text(self, suffix: str) -> str:
        if suffix == ".csv":
            return self.data.map(_inert).to_csv(
                index=False, float_format="%.10g", lineterminator="\n"
            )
        if suffix == ".html":
            return self.shown.to_html(index=False, border=0, justify="left") + "\n"
        escape = _markdown if suffix == ".md" else lambda text: text.translate(str.maketrans(LATEX))
        escaped = self.shown.map(escape).rename(columns=escape)
        if suffix == ".md":
            return escaped.to_markdown(index=False, disable_numparse=True) + "\n"
        return escaped.style.hide(axis="index").to_latex(hrules=True)


def _inert(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    is_formula = isinstance(value, str) and re.match(r"[=+@\t\r]|-(?![\d.]+(e-?\d+)?$)", value)
    return f"'{value}" if is_formula else value


def _markdown(text: str) -> str:
    return re.sub(
        r"([\\`*|<&~$]|(?<![^\W_])_|_(?![^\W_])|(?<=\])\()", r"\\\1", " ".join(text.split())
    )


def interval_columns(name: str, estimate: tuple[float, float, float]) -> dict[str, float]:
    return dict(zip((name, f"{name}_low", f"{name}_high"), estimate, strict=True))


def number(value: float | None, form: str = ".3g") -> str:
    return "–" if pd.isna(value) else format(value, form)
