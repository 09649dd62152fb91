"""What the self-contained HTML reports share."""

import base64
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from coevo import __version__


def load_items(files: dict[str, Path], texts: dict[str, list[str]]) -> list[dict[str, Any]]:
    items = []
    for name, path in files.items():
        title, caption = texts[name]
        item = {"name": name, "title": title, "caption": caption, "image": "", "table": ""}
        if path.suffix == ".png":
            item["image"] = base64.b64encode(path.read_bytes()).decode()
        else:
            item["table"] = Markup(path.read_text("utf-8"))  # escaped when it was written
        items.append(item)
    return items


def render_page(template: str, **values: Any) -> str:
    loader = PackageLoader("coevo.render")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    return environment.get_template(template).render(version=__version__, **values)
