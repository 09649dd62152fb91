"""What the self-contained HTML reports share."""

import base64
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from coevo import __version__


def load_exhibits(files: dict[str, Path], texts: dict[str, list[str]]) -> list[dict[str, Any]]:
    exhibits = []
    for name, path in files.items():
        title, caption = texts[name]
        exhibit = {"name": name, "title": title, "caption": caption, "image": "", "table": ""}
        if path.suffix == ".png":
            exhibit["image"] = base64.b64encode(path.read_bytes()).decode()
        else:
            exhibit["table"] = Markup(path.read_text("utf-8"))  # escaped when it was written
        exhibits.append(exhibit)
    return exhibits


def render_page(template: str, **values: Any) -> str:
    loader = PackageLoader("coevo.render")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    return environment.get_template(template).render(version=__version__, **values)
