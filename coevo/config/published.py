"""The papers' own numbers, for comparison only."""

from typing import Any

import yaml

from coevo.support.locations import PROJECT

_PUBLISHED = yaml.safe_load((PROJECT / "config" / "published.yaml").read_bytes())
WILLIAMS: dict[str, Any] = _PUBLISHED["williams"]
PAGIE_HOGEWEG: dict[str, Any] = _PUBLISHED["pagie_hogeweg"]
SIM_JUN: dict[str, Any] = _PUBLISHED["sim_jun"]
