"""Time every explorer against the same figure redrawn through `ipywidgets.interact`.

From the project's root:  python -m tests.benchmarks.explorer_speed [kernel] [browser]
The two take turns, frame by frame, so a busy machine slows both. Exits 1 if a target is missed.
"""

import io
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import ipywidgets as widgets
import nbformat
import psutil
from IPython.display import Image, display

from course_lib import explore
from course_lib.plots.style import styled
from tests.explore.driving import positions

FRAMES = 12
ROOT = Path(__file__).resolve().parents[2]

# Press a key or a button, and resolve at the first screen refresh after the new picture is decoded.
TIME_A_FRAME = """(box, key) => new Promise(resolve => {
    const old = box.querySelector("img")?.src, start = performance.now();
    const watcher = new MutationObserver(() => {
        const image = box.querySelector("img");
        if (!image || !image.src || image.src == old) return;
        watcher.disconnect();
        image.decode().then(() => requestAnimationFrame(() => resolve(performance.now() - start)));
    });
    watcher.observe(box, {subtree: true, childList: true, attributeFilter: ["src"]});
    const handle = box.querySelector(".noUi-handle");
    if (handle) handle.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    else box.querySelector("button").click();
})"""

# Move the mouse along the first slider at every screen refresh. Report the frames, and how late the last was.
DRAG = """async (box, seconds) => {
    const handle = box.querySelector(".noUi-handle");
    const track = box.querySelector(".noUi-base").getBoundingClientRect();
    const send = (target, type, x) => target.dispatchEvent(
        new MouseEvent(type, {clientX: x, clientY: track.top, buttons: 1, bubbles: true}));
    const frames = [], record = () => frames.push(performance.now());
    box.addEventListener("load", record, true);
    const grip = handle.getBoundingClientRect(), start = performance.now();
    send(handle, "mousedown", grip.left + grip.width / 2);
    let x;
    while (performance.now() - start < 1000 * seconds) {
        await new Promise(requestAnimationFrame);
        x = track.left + track.width * (0.5 + 0.45 * Math.sin((performance.now() - start) / 160));
        send(document.documentElement, "mousemove", x);
    }
    send(document.documentElement, "mouseup", x);
    const end = performance.now();
    while (performance.now() - Math.max(end, ...frames) < 1000) await new Promise(r => setTimeout(r, 100));
    box.removeEventListener("load", record, true);
    return [frames.filter(time => time <= end).length / seconds, Math.max(end, ...frames) - end];
}"""


def redrawn(name):
    """Return an explorer's controls, and a function that renders its whole figure as the inline backend does.

    This flatters `interact`: the figure is kept, where the usual callback builds a new one for every frame.
    """
    explorer = getattr(explore, name)()
    for control in explorer.controls.values():
        control.unobserve(explorer._refresh, "value")
        control.description = getattr(control, "description", "steps")

    def render(**values):
        text, file = explorer.scene.move(**values), io.BytesIO()
        with styled():
            explorer.scene.figure.savefig(file, format="png", bbox_inches="tight")
        return text, file.getvalue()

    return explorer.controls, render


def with_interact(name):
    controls, render = redrawn(name)

    def show(**values):
        text, png = render(**values)
        display(Image(png, retina=True))
        print(text)

    widgets.interact(show, **controls)


def milliseconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return 1000 * (time.perf_counter() - start)


def in_the_kernel(name):
    """Return the median times of a frame, ours and interact's, for the control on which ours is slowest."""
    explorer, (_, render) = getattr(explore, name)(), redrawn(name)
    results = []
    for key, control in explorer.controls.items():
        start, times = control.value, []
        for value in dict.fromkeys(positions(control, FRAMES)):
            if value != control.value:
                ours = milliseconds(setattr, control, "value", value)
                values = {other: each.value for other, each in explorer.controls.items()} | {key: value}
                times.append((ours, milliseconds(render, **values)))
        control.value = start
        results.append([median(column) for column in zip(*times, strict=True)])
    return max(results)


def in_chromium():
    """Return the median times from a key to the pixels, and print what happens in a fast drag."""
    from tests.browser.lab import PANEL, command, running_lab

    setup = (
        f"import sys; sys.path.append({str(ROOT)!r})\n"
        "from tests.benchmarks.explorer_speed import display, explore, with_interact\n"
    )
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell()],
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    )
    results, lags = {}, []
    with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as lab:
        nbformat.write(notebook, lab.folder / "speed.ipynb")
        with lab.open("speed.ipynb", height=1450) as page:  # both in view, so that no scrolling is timed
            for name in explore.__all__:
                source = f"{setup}display(explore.{name}()); with_interact({name!r})"
                page.evaluate(f"text => {PANEL}.model.cells.get(0).sharedModel.setSource(text)", source)
                command(page, "notebook:run-all-cells")
                pair = [page.locator(kind) for kind in (".course-explorer", ".widget-interact")]
                pair[1].locator("img").wait_for()
                times = [[], []]
                for frame in range(FRAMES):
                    key = ["ArrowRight", "ArrowLeft"][frame // 6 % 2]
                    for box, record in zip(pair, times, strict=True):
                        page.wait_for_timeout(200)
                        record.append(box.evaluate(TIME_A_FRAME, key))
                results[name] = [median(record) for record in times]
                if name == "fit_the_line":
                    for seconds in (1, 6):
                        for box, who in zip(pair, ["explorer", "interact"], strict=True):
                            rate, lag = box.evaluate(DRAG, seconds)
                            lags += [lag / results[name][1]] * (who == "explorer")
                            print(f"{name}, {seconds} s drag, {who}: {rate:.0f} frames/s, {lag:.0f} ms late")
    return results, max(lags)


def report(place, results):
    print(f"\n{place:<20}{'explorer':>10}{'interact':>10}{'ratio':>7}")
    ratios = [theirs / ours for ours, theirs in results.values()]
    for name, (ours, theirs) in results.items():
        print(f"{name:<20}{ours:>7.1f} ms{theirs:>7.0f} ms{theirs / ours:>7.1f}")
    print(f"median ratio {median(ratios):.1f}, lowest {min(ratios):.1f}\n")
    return ratios


def main(places):
    targets = {}
    if "kernel" in places:
        ratios = report("in the kernel", {name: in_the_kernel(name) for name in explore.__all__})
        targets["kernel: median ratio at least 8, and none under 4"] = (
            median(ratios) >= 8 and min(ratios) >= 4
        )
    if "browser" in places:
        results, lag = in_chromium()
        targets["Chromium: median ratio at least 4"] = median(report("in Chromium", results)) >= 4
        targets["a drag ends less than one of interact's frames late"] = lag < 1
    print(f"load average at the end: {psutil.getloadavg()[0]:.1f}")
    for target, met in targets.items():
        print("met:   " if met else "MISSED:", target)
    return int(not all(targets.values()))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["kernel", "browser"]))
