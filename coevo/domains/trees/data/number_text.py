"""Numbers as spreadsheets and people write them, such as 1.234,5 or (12)."""

import math
import re
import unicodedata
from collections.abc import Iterable

SIGNS = str.maketrans("−–\u2019", "--'")
FORM = r"[+-]?(?:[1-9]\d{0,2}([%s '])(?:\d{3}\1)*\d{3}|\d*)([%s]\d*)?([eE][+-]?\d+)?"
NUMBER = {".": re.compile(FORM % (",", ".")), ",": re.compile(FORM % (".", ","))}


def readings(text: str) -> dict[str, float]:
    """The number under each decimal mark that makes one of the text."""
    if re.search("[²³¹⁰-₉¼-¾]", text):  # normalising would make plain digits of these
        return {}
    text = re.sub(r"^\((.*)\)$", r"-\1", unicodedata.normalize("NFKC", text).strip())
    numbers = {}
    for mark, pattern in NUMBER.items():
        if (match := pattern.fullmatch(text.translate(SIGNS))) and re.match(r"\W*\d", text):
            numbers[mark] = float(match[0].replace(match[1] or "_", "").replace(mark, "."))
    return {mark: number for mark, number in numbers.items() if math.isfinite(number)}


def shown_decimal(texts: Iterable[str]) -> str | None:
    """The mark of the first number that only one mark can explain."""
    marked = (readings(text) for text in texts if "." in text or "," in text)
    return next((mark for numbers in marked if len(numbers) == 1 for mark in numbers), None)


def read_number(text: str, decimal: str | None) -> float:
    """The number, or infinity if the text is none, or depends on a mark that is not known."""
    numbers = {number for mark, number in readings(text).items() if decimal in (None, mark)}
    return numbers.pop() if len(numbers) == 1 else math.inf


def why_no_number(text: str, decimal: str | None) -> str:
    if not (numbers := readings(text)):
        return f"'{text}' is not a finite number" if text else "the cell is empty"
    if decimal:
        return f"'{text}' does not have the decimal mark of the other numbers, '{decimal}'"
    return (
        f"'{text}' can be {numbers[',']:.15g} or {numbers['.']:.15g}, and no other number tells "
        "which. Set the problem's decimal to ',' for the first, or to '.' for the second"
    )
