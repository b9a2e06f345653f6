"""Click through live lessons as slides, and report any that do not fit.

    python -m tests.browser.slides FOLDER [LESSON …]

It tries both sizes of screen, and saves some pictures in FOLDER. A LESSON is a number such as 05.
"""

import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

from course_lib.lessons import exports
from course_lib.text.lesson_names import label
from tests.browser.lab import PANEL, running_lab

SCREENS = [(1280, 720), (1920, 1080)]
SHOWN = ".course-slides .jp-Cell:visible"
STATUS = ".course-footer [role=status]"
# Resolves once nothing is running or waiting to be drawn, and the slide has kept its size for some frames.
AT_REST = """async () => {
    const slides = document.querySelector(".course-slides");
    const shown = selector => [...slides.querySelectorAll(`[data-slide-part] ${selector}`)];
    for (let last, still = 0; still < 2; ) {
        await new Promise(requestAnimationFrame);
        const waiting = slides.querySelector("footer").textContent.includes("Running")
            || shown("img").some(image => !image.complete)
            || shown(".jp-OutputArea-output").some(output => output.textContent.includes("Loading widget"));
        const now = slides.style.cssText + slides.querySelector(".jp-WindowedPanel-viewport").offsetHeight;
        [last, still] = [now, now === last && !waiting ? still + 1 : 0];
    }
}"""
FAULTS = """() => {
    const floor = document.querySelector(".course-footer").getBoundingClientRect().top;
    const cells = [...document.querySelectorAll(".course-slides .jp-Cell")].filter(cell => cell.offsetHeight);
    const parts = selector => cells.flatMap(cell => [...cell.querySelectorAll(selector)]);
    const boxes = [...cells, ...parts("img, table, mjx-math")].map(part => part.getBoundingClientRect());
    const scrollers = parts(".cm-scroller, .jp-OutputArea-output, .jp-RenderedMarkdown");
    const faults = {
        "empty": !cells.some(cell => cell.innerText.trim()) && !parts("img").length,
        "no heading": !parts("h1, h2, h3, h4, h5, h6").length,
        "too tall": boxes.some(box => box.bottom > floor + 2),
        "too wide": boxes.some(box => box.right > innerWidth)
            || scrollers.some(part => part.scrollWidth > part.clientWidth + 2),
        "an error": parts("[data-mime-type$=stderr], [data-mime-type$=error], mjx-merror").length,
    };
    return Object.keys(faults).filter(name => faults[name]);
}"""
STATE = f"""async () => {{
    await ({AT_REST})();
    const slides = document.querySelector(".course-slides");
    const [, status, place] = [...slides.querySelectorAll("footer span")].map(part => part.textContent);
    const [number, count] = place.split(" / ").map(Number);
    const cells = [...slides.querySelectorAll("[data-slide-part]")];
    return {{
        number, count, finished: !status, faults: ({FAULTS})(), words: slides.innerText,
        text_size: 40 * slides.style.getPropertyValue("--scale") * 1080 / innerHeight,
        outputs: {PANEL}.content.widgets
            .filter(cell => cells.includes(cell.node) && cell.outputArea?.node.offsetHeight > 10)
            .map(cell => cell.model.id),
    }};
}}"""
SMALL_TEXT = 30  # pixels, on a screen 1080 high
PHOTOGRAPH_EVERY = 4


def state(page):
    """Wait for the slide to come to rest, and describe it."""
    return SimpleNamespace(**page.evaluate(STATE))


def start(page):
    page.get_by_text("Slides", exact=True).locator("visible=true").click()


def press(page, key):
    page.keyboard.press(key)
    return state(page)


def click_through(page):
    """Press PageDown to the end, and yield the slide as it is after each press."""
    slide = state(page)
    while not (slide.finished and slide.number == slide.count):
        yield slide
        slide = press(page, "PageDown")
    yield slide


def click_back(page):
    slide = state(page)
    while slide.number > 1:
        yield slide
        slide = press(page, "PageUp")
    yield slide


def survey(lab, name, pictures):
    """Go through a lesson at each size: forwards at the first, and back again at the second."""
    faults, smallest = {}, 40.0
    with lab.open(f"live/{name}", *SCREENS[0]) as page:
        start(page)
        for (width, height), walk in zip(SCREENS, [click_through, click_back], strict=True):
            page.set_viewport_size({"width": width, "height": height})
            for slide in walk(page):
                faults |= dict.fromkeys(f"slide {slide.number} at {width}: {fault}" for fault in slide.faults)
                smallest = min(smallest, slide.text_size)
                sampled = slide.finished and slide.number % PHOTOGRAPH_EVERY == 0
                if slide.faults or (walk is click_through and (sampled or slide.text_size < SMALL_TEXT)):
                    page.screenshot(
                        path=pictures / f"{label(Path(name).stem)}-{width}-{slide.number:03}.jpg", quality=60
                    )
        page.keyboard.press("Escape")
    print(f"{name}: {slide.count} slides, smallest text {smallest:.0f} px", *faults, sep="\n  ", flush=True)
    return faults


def main(folder, *lessons):
    pictures = Path(folder)
    pictures.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as lab:
        exports.export("live", lab.folder / "live")
        found = {label(path.stem): path.name for path in (lab.folder / "live").glob("*.ipynb")}
        faults = [survey(lab, found[number], pictures) for number in lessons or sorted(found)]
    return int(any(faults))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
