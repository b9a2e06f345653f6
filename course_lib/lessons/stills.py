"""Save explorers as still pictures, so that a lesson reopened the next day does not say "model not found"."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
CONTROLS = "course_controls"  # marks the buttons and the box that answer a prediction
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"


def keep_stills(model: dict[str, Any], **_: Any) -> None:
    """Jupyter's `pre_save_hook`: drop each explorer's link to its widget, which dies with the kernel."""
    if model.get("type") != "notebook":
        return
    notebook = model.get("content") or {}
    # With "Save Widget State Automatically" on, every explorer would add its module and its background.
    widgets = notebook.get("metadata", {}).get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    for name, widget in list(widgets.items()):
        if widget.get("state", {}).get("_anywidget_id", "").startswith("course_lib."):
            del widgets[name]
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            is_explorer = "".join(data.get("text/plain", "")).startswith("<Explorer:")
            if is_explorer or CONTROLS in output.get("metadata", {}):
                data.pop(WIDGET_VIEW, None)


# Installing the package puts extensions.json in Jupyter's configuration, so any server then calls these two.
def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_stills)
