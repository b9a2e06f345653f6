"""Save explorers as still pictures, so that a lesson reopened the next day does not say "model not found"."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_stills(model: dict[str, Any], **_: Any) -> None:
    """Jupyter's `pre_save_hook`: drop each explorer's link to its widget, which dies with the kernel."""
    if model.get("type") != "notebook":
        return
    for cell in (model.get("content") or {}).get("cells", []):
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if "".join(data.get("text/plain", "")).startswith("<Explorer:"):
                data.pop(WIDGET_VIEW, None)
