"""Refuse at once what cannot fit in memory."""

import psutil

from coevo.errors import InputError


def refuse_beyond_memory(needed: int, cause: str) -> None:
    if needed > (installed := psutil.virtual_memory().total):
        raise InputError(
            f"{cause} need about {needed / 1e9:,.0f} GB of memory, and this machine has "
            f"{installed / 1e9:,.0f} GB; lower one of them"
        )
