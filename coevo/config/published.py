"""The papers' own numbers, for comparison only."""

from typing import Any

from coevo.config.yaml_text import read_yaml
from coevo.support.locations import PROJECT

_PUBLISHED = read_yaml(PROJECT / "config" / "published.yaml")
WILLIAMS: dict[str, Any] = _PUBLISHED["williams"]
PAGIE_HOGEWEG: dict[str, Any] = _PUBLISHED["pagie_hogeweg"]
SIM_JUN: dict[str, Any] = _PUBLISHED["sim_jun"]
PAGIE_MITCHELL: dict[str, Any] = _PUBLISHED["pagie_mitchell"]
GACS_KURDYUMOV_LEVIN: dict[str, Any] = _PUBLISHED["gacs_kurdyumov_levin"]
HILLIS: dict[str, Any] = _PUBLISHED["hillis"]
