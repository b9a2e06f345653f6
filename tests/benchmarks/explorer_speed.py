"""Time every explorer in Chromium, against the same figure redrawn through `ipywidgets.interact`.

From the project's root:  python -m tests.benchmarks.explorer_speed [NAME ...]
The two take turns, frame by frame, so a busy machine slows both. Exits 1 if a target is missed.
"""

import base64
import io
import sys
import tempfile
from pathlib import Path
from statistics import median

import ipywidgets as widgets
import psutil
from IPython.display import Image, display

from course_lib import explore
from course_lib.plots.style import styled
from course_lib.widgets.controls import Slider, counter
from tests.browser.explorers import centre, key_controls, settled, show, workbench
from tests.browser.lab import running_lab

FRAMES = 7
REST_MS = 60
ECHO_MS = 200  # after each of interact's frames, the page sends the picture back and the kernel echoes it
ROUND_TRIP_MS = 150
ROOT = Path(__file__).resolve().parents[2]

# Time from the browser's stamp on the next key or pointer event to the first refresh with the new picture.
ARM = """box => { window.timed = new Promise(resolve => {
    const ours = box.querySelector("[aria-busy]"), old = box.querySelector("img");
    let start;
    for (const type of ["keydown", "pointerrawupdate", "pointermove"])
        addEventListener(type, event => start ??= event.timeStamp, {capture: true, once: true});
    const watcher = new MutationObserver(async () => {
        const image = box.querySelector("img");
        if (ours ? ours.ariaBusy == "true" : !image?.src || image == old) return;
        watcher.disconnect();
        if (!ours) await image.decode();
        requestAnimationFrame(() => resolve(performance.now() - start));
    });
    watcher.observe(box, {subtree: true, childList: !ours, attributeFilter: ["src", "aria-busy"]});
}) }"""

# Move a held ring at every refresh, while all that the page sends is delayed. Return the frames a second, how
# late the last one was, and the furthest that the ring ever was from the pointer just after it moved.
SLOW_DRAG = """async (ring, [seconds, delay]) => {
    const send = WebSocket.prototype.send, words = ring.closest(".course-explorer").querySelector(".words");
    WebSocket.prototype.send = function (message) { setTimeout(() => send.call(this, message), delay) };
    const middle = ({x, y, width, height} = ring.getBoundingClientRect()) => [x + width / 2, y + height / 2];
    const [x, y] = middle(), start = performance.now(), frames = [];
    const watcher = new MutationObserver(() => frames.push(performance.now()));
    watcher.observe(words, {subtree: true, childList: true});
    let behind = 0;
    while (performance.now() - start < 1000 * seconds) {
        await new Promise(requestAnimationFrame);
        const clientX = x + 60 * Math.sin((performance.now() - start) / 160);
        ring.dispatchEvent(new PointerEvent("pointermove", {clientX, clientY: y, bubbles: true}));
        behind = Math.max(behind, Math.abs(middle()[0] - clientX));
    }
    const end = performance.now();
    while (words.ariaBusy == "true") await new Promise(requestAnimationFrame);
    watcher.disconnect();
    WebSocket.prototype.send = send;
    return [frames.filter(time => time <= end).length / seconds, performance.now() - end, behind];
}"""


def with_interact(name):
    """Show an explorer's figure through `interact`, on one slider, rendered as the inline backend does it.

    This flatters `interact`: the figure is kept, where the usual callback builds a new one for every frame.
    """
    explorer = getattr(explore, name)()
    sliders = [control for control in explorer.controls.values() if isinstance(control, Slider)]
    control = sliders[0] if sliders else counter("redraw", 0, 2, 1)

    def redraw(place):
        control.slide(place)
        text, file = explorer.scene.move(**explorer.values), io.BytesIO()
        with styled():
            explorer.scene.figure.savefig(file, format="png", bbox_inches="tight")
        display(Image(file.getvalue(), retina=True))
        print(text)

    widgets.interact(redraw, place=widgets.IntSlider(control.state()[0], max=len(control.stops) - 1))


def timed(box, action, *arguments):
    box.page.wait_for_timeout(REST_MS)
    box.evaluate(ARM)
    action(*arguments)
    return box.page.evaluate("timed")


def time_keys(ours, theirs):
    """Return the median times from a key on the first control to the pixels."""
    control, keys = key_controls(ours)[0]
    arrows = keys if keys[0] == "ArrowRight" else ["ArrowLeft", "ArrowRight"]
    turns, times = [(ours, control, keys), (theirs, theirs.locator(".noUi-handle"), arrows)], [[], []]
    for frame in range(FRAMES):
        for (box, control, keys), record in zip(turns, times, strict=True):
            control.focus()
            record.append(timed(box, box.page.keyboard.press, keys[frame % 2]))
        ours.page.wait_for_timeout(ECHO_MS)
    return [median(record) for record in times]


def time_pointer(ours):
    """Return the median time from moving the first handle to the pixels, or None if there is no handle."""
    handles, mouse = ours.locator("[aria-roledescription=handle]:visible"), ours.page.mouse
    if not handles.count():
        return None
    x, y = centre(handles.first)
    mouse.move(x, y)
    mouse.down()
    times = [timed(ours, mouse.move, x + 4 * step, y - 4 * step) for step in range(1, FRAMES + 1)]
    mouse.up()
    return median(times)


def kilobytes(ours):
    """Return all that the kernel sends for one press of a key, Jupyter's envelopes and status included."""
    sizes, network = [], ours.page.context.new_cdp_session(ours.page)

    def received(event):
        payload, binary = event["response"]["payloadData"], event["response"]["opcode"] == 2
        sizes.append(len(base64.b64decode(payload) if binary else payload.encode()))

    network.on("Network.webSocketFrameReceived", received)
    network.send("Network.enable")
    control, (key, _) = key_controls(ours)[0]
    control.press(key)
    settled(ours).page.wait_for_timeout(REST_MS)
    network.detach()
    return sum(sizes) / 1000


def measure(page, name):
    source = f"import sys; sys.path.append({str(ROOT)!r})\nfrom {__spec__.name} import with_interact\n"
    ours = show(page, f"{source}display(explore.{name}()); with_interact({name!r})")
    theirs = page.locator(".widget-interact")
    theirs.locator("img").wait_for()
    key, rival = time_keys(ours, theirs)
    return key, time_pointer(ours), rival, kilobytes(ours)


def slow_drags(page):
    ring = show(page, "explore.fit_the_line()").get_by_label("the point on the contours")
    for seconds in 1, 4:
        page.mouse.move(*centre(ring))
        page.mouse.down()
        rate, late, behind = ring.evaluate(SLOW_DRAG, [seconds, ROUND_TRIP_MS])
        page.mouse.up()
        print(
            f"{seconds} s drag with {ROUND_TRIP_MS} ms added: {rate:.1f} frames/s, "
            f"the last {late:.0f} ms late, the ring at most {behind:.1f} pixels from the pointer"
        )
        yield late, behind


def main(names):
    print(f"{'':<20}{'key ms':>8}{'pointer':>9}{'interact':>10}{'key ratio':>11}{'pointer':>9}{'KB':>6}")
    by_key, by_pointer, sizes = [], [], []
    # The window is tall enough for both, so that no scrolling is timed.
    with (
        tempfile.TemporaryDirectory() as home,
        running_lab(Path(home)) as lab,
        workbench(lab, height=1450) as page,
    ):
        for name in names:
            key, pointer, rival, size = measure(page, name)
            by_key.append(rival / key)
            sizes.append(size)
            if pointer:
                by_pointer.append(rival / pointer)
            time, ratio = (f"{pointer:.0f}", f"{rival / pointer:.1f}") if pointer else ("", "")
            print(f"{name:<20}{key:>8.0f}{time:>9}{rival:>10.0f}{rival / key:>11.1f}{ratio:>9}{size:>6.1f}")
        late, behind = map(max, zip(*slow_drags(page), strict=True))
    targets = {
        f"{kind}: median ratio {median(ratios):.1f} of at least 10, lowest {min(ratios):.1f} of at least 5": (
            median(ratios) >= 10 and min(ratios) >= 5
        )
        for kind, ratios in {"key": by_key, "pointer": by_pointer}.items()
        if ratios
    }
    targets[f"median frame {median(sizes):.1f} KB of at most 10"] = median(sizes) <= 10
    targets["a slow drag ends within three round trips"] = late < 3 * ROUND_TRIP_MS
    targets["the ring stays under the pointer"] = behind < 2
    print(f"load average at the end: {psutil.getloadavg()[0]:.1f}")
    for target, met in targets.items():
        print("met:   " if met else "MISSED:", target)
    return int(not all(targets.values()))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or explore.__all__))
