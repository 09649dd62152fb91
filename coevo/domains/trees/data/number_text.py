"""Numbers as spreadsheets and people write them, such as 1.234,5 or (12)."""

import math
import re

OTHER_MARK = {".": ",", ",": "."}
SIGNS = str.maketrans("−–\uff0d\uff0e\uff0c\u2019", "---.,'")  # full-width and typographic forms
ACCOUNTANTS_MINUS = re.compile(r"\(([\d.,].*)\)|([\d.,].*)-")
THOUSANDS = {
    mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}([{other}\s'])(\d{{2,3}}\1)*\d{{3}}([{mark}]\d*)?")
    for mark, other in OTHER_MARK.items()
}


def read_number(text: str, decimal: str) -> float:
    """The number, where `decimal` is the decimal mark; infinity for text that is none."""
    text = text.strip().translate(SIGNS)
    if negative := ACCOUNTANTS_MINUS.fullmatch(text):
        text = f"-{negative[1] or negative[2]}"
    if grouped := THOUSANDS[decimal].fullmatch(text):
        text = text.replace(grouped[1], "")
    if OTHER_MARK[decimal] in text or "_" in text:
        return math.inf
    try:
        number = float(text.replace(decimal, "."))
    except ValueError:
        return math.inf
    return number if math.isfinite(number) else math.inf


def readings(text: str) -> dict[str, float]:
    """The number under each decimal mark that makes one of the text."""
    numbers = {mark: read_number(text, mark) for mark in OTHER_MARK}
    return {mark: number for mark, number in numbers.items() if math.isfinite(number)}


def is_ambiguous(text: str) -> bool:
    """Whether the number depends on the decimal mark, as 1,234 does."""
    return len(set(readings(text).values())) > 1
