"""Open every page of an exported site in Chromium. Print its size, and whatever is cut off or inaccessible.

npm install axe-core
python -m tests.benchmarks.pages_to_read SITE node_modules/axe-core/axe.min.js
"""

import sys
from pathlib import Path

from tests.lessons.website.tab import chromium, serving

LARGEST_PAGE = 1.5  # MB
PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 720}
A4 = {"width": 657, "height": 986}  # inside the margins
UNFOLD = """async () => {
    document.querySelectorAll(".prediction form").forEach((form) => form.querySelector("button").click());
    document.querySelectorAll("article details").forEach((each) => (each.open = true));
    await document.fonts.ready;
    await new Promise((done) => setTimeout(done, 100));
}"""
TOO_WIDE = """[...document.querySelectorAll("html, pre, math[display=block], .output, .table-wrapper")]
    .filter((each) => each.scrollWidth > each.clientWidth + 2)
    .map((each) => each.className || each.tagName)"""
FAULTS = """axe.run({ resultTypes: ["violations"] }).then((found) => found.violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .map((each) => `${each.id} (${each.nodes.length}): ${each.nodes[0].html.slice(0, 120)}`))"""


def main(site, axe, pattern="*.html"):
    names = sorted(path.relative_to(site).as_posix() for path in Path(site).rglob(pattern))
    missed = False
    with serving(site) as host, chromium() as browser:
        for name in (name for name in names if not name.startswith("app/")):
            host.sent.clear()
            page = browser.new_page(viewport=PHONE, color_scheme="dark")  # with an empty cache
            page.goto(host.address + name)
            page.evaluate(UNFOLD)
            page.add_script_tag(path=axe)
            found = {"scrolls on a phone": page.evaluate(TOO_WIDE), "dark": page.evaluate(FAULTS)}
            page.set_viewport_size(LAPTOP)
            page.emulate_media(color_scheme="light")
            page.wait_for_timeout(500)  # for the theme's changes of colour
            found["light"] = page.evaluate(FAULTS)
            page.set_viewport_size(A4)
            page.emulate_media(media="print")
            found["cut off in print"] = page.evaluate(TOO_WIDE)
            faults = {kind: each for kind, each in found.items() if each}
            size = sum(host.sent.values()) / 1e6
            print(f"{name:<45}{size:5.2f} MB", faults or "", flush=True)
            missed |= size >= LARGEST_PAGE or bool(faults.keys() - {"scrolls on a phone"})
            page.close()
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
