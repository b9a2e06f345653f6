"""Take out of a notebook's HTML whatever could run or fetch, and put its pictures inside it."""

import base64
import mimetypes
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

MATHML = """math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle
    msub msubsup msup mtable mtd mtext mtr munder munderover"""
SVG = "svg circle ellipse g line path polygon polyline rect text tspan"
LOOKS = """align class color colspan rowspan height size style title width
    accent columnalign display displaystyle fence form linethickness lspace mathcolor mathvariant maxsize
    minsize movablelimits notation rspace scriptlevel stretchy
    cx cy d fill font-size opacity points r rx ry stroke stroke-width text-anchor transform viewBox
    x x1 x2 y y1 y2"""
MORE_TAGS = {"font", "tfoot", *MATHML.split(), *SVG.split()}
ATTRIBUTES = {"*": set(LOOKS.split()), "a": {"href"}, "img": {"src", "alt"}, "ol": {"start"}}
Bundle = Mapping[str, str]


def cleaned(html: str, folder: Path | None = None, attachments: Mapping[str, Bundle] | None = None) -> str:
    """Return HTML that is safe to show. Its pictures may be attachments, or files named from `folder`."""
    import nh3  # here, because it has no build for the browser

    def checked(_tag: str, attribute: str, value: str) -> str | None:
        if attribute == "href":  # a link to another file leads nowhere once the page is sent
            return value if value.startswith(("https://", "http://", "mailto:")) else None
        if attribute != "src" or value.startswith("data:image/"):
            return value
        if value.startswith("attachment:"):
            bundle = (attachments or {}).get(unquote(value.removeprefix("attachment:")), {})
            return next((as_address(kind, data) for kind, data in bundle.items()), None)
        return _picture_file(folder, unquote(value)) if folder else None

    return nh3.clean(
        html,
        tags=nh3.ALLOWED_TAGS | MORE_TAGS,
        attributes=ATTRIBUTES,
        attribute_filter=checked,
        url_schemes={"https", "http", "mailto", "data", "attachment"},
        set_tag_attribute_values={"details": {"open": ""}},  # paper cannot be clicked
    )


def as_address(kind: str, data: str) -> str:
    """Return a data: address for a picture as a notebook stores it: SVG as text, the rest in base64."""
    encoded = base64.b64encode(data.encode()).decode() if data.lstrip().startswith("<") else data
    return f"data:{kind};base64,{''.join(encoded.split())}"


def _picture_file(folder: Path, name: str) -> str | None:
    kind = mimetypes.guess_type(name)[0] or ""
    on_a_network = name.replace("\\", "/").startswith("//")
    with suppress(OSError, ValueError):
        if kind.startswith("image/") and not on_a_network and (folder / name).is_file():
            return as_address(kind, base64.b64encode((folder / name).read_bytes()).decode())
    return None
