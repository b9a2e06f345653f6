// The browser's half of an explorer. It builds the controls, reports what the student does, and paints the
// frames that Python sends back. Places are in points, from the picture's top left corner.

/**
 * @typedef {[number, number]} Place
 * @typedef {[number, number, number, number]} Box  left, top, right, bottom
 * @typedef {{colour: string, width: number, dashes: number[], cap: CanvasLineCap}} Stroke
 * @typedef {{path: string, fill: string, stroke: Stroke?, first: number?}} Marker
 * @typedef {{words: string, colour: string, size: number, weight: string, angle: number,
 *            align: CanvasTextAlign, rise: number}} Label
 * @typedef {{clip: Box?, fill?: string, stroke?: Stroke?, marker?: Marker, text?: Label}} Look
 * @typedef {{name: string, kind: string, label: string, last?: number, buttons?: string[],
 *            plays?: boolean, options?: string[]}} Control
 * @typedef {{label: string, along: string, room: Box, area: Box?, turns: boolean}} Handle
 * @typedef {{id: string, title: string, size: Place, width: number, controls: Control[]}} Plan
 * @typedef {{request: string?, caption: string, remark: string, states: any[], counts: number[],
 *            corners: DataView, rings: (Place | null)[]}} Frame
 * @typedef {{plan: Plan, backdrop: {url: string, handles: Handle[]}, looks: Look[], frame: Frame}} State
 * @typedef {{get<K extends keyof State>(key: K): State[K], send(message: object): void,
 *            on(event: string, listener: () => void): void}} Model
 * @typedef {{do: string, name?: string | number, value?: any}} Action
 */

const PATIENCE_MS = 3000;
const PLAY_MS = 120;
const REACH_PIXELS = 24; // how near a ring a press must be
const KEY_STEPS = 50; // presses of an arrow key that cross a handle's room
const BIG_STEP = 5; // with Shift, or a Page key
const MOST_RINGS_SHOWN = 4; // any more appear only under the pointer
const LINE_HEIGHT = 1.2;
const STILL_NOTE = "A still picture, as it was left. Run this cell to get the controls.";
/** @type {Record<string, Place>} */
const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  PageUp: [0, -BIG_STEP],
  PageDown: [0, BIG_STEP],
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {HTMLElement} parent
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
function add(parent, tag, properties = {}) {
  const element = document.createElement(tag);
  parent.append(Object.assign(element, properties));
  return element;
}

/** @param {HTMLElement} element @param {string} text */
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {CanvasRenderingContext2D} pen @param {Path2D} path @param {string=} fill @param {Stroke?=} stroke */
function ink(pen, path, fill, stroke) {
  if (fill) {
    pen.fillStyle = fill;
    pen.fill(path);
  }
  if (stroke) {
    Object.assign(pen, { strokeStyle: stroke.colour, lineWidth: stroke.width, lineCap: stroke.cap });
    pen.setLineDash(stroke.dashes);
    pen.stroke(path);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Label} label @param {Place} place */
function write(pen, label, place) {
  const lines = label.words.split("\n");
  pen.translate(...place);
  pen.rotate((-label.angle * Math.PI) / 180);
  pen.font = `${label.weight} ${label.size}px "DejaVu Sans", Verdana, sans-serif`;
  Object.assign(pen, { fillStyle: label.colour, textAlign: label.align, textBaseline: "middle" });
  for (const [row, line] of lines.entries()) {
    pen.fillText(line, 0, (row + 0.5 - label.rise * lines.length) * LINE_HEIGHT * label.size);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Look} look @param {Place[]} places */
function paintPart(pen, { clip, fill, stroke, marker, text }, places) {
  if (clip) {
    pen.beginPath();
    pen.rect(clip[0], clip[1], clip[2] - clip[0], clip[3] - clip[1]);
    pen.clip();
  }
  if (fill || stroke) {
    const path = new Path2D();
    let joined = false;
    for (const [x, y] of places) {
      if (joined) path.lineTo(x, y);
      else path.moveTo(x, y);
      joined = Number.isFinite(x + y); // the canvas ignores a gap's own place
    }
    ink(pen, path, fill, stroke);
  }
  if (marker) {
    const shape = new Path2D(marker.path);
    const { a: scale } = pen.getTransform();
    for (const [x, y] of places.slice(0, marker.first ?? undefined)) {
      if (!Number.isFinite(x + y)) continue;
      pen.setTransform(scale, 0, 0, scale, scale * x, scale * y);
      ink(pen, shape, marker.fill, marker.stroke);
    }
  }
  if (text && places.length) write(pen, text, places[0]);
}

/** @param {HTMLCanvasElement} canvas @param {Model} model */
function paint(canvas, model) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { counts, corners } = model.get("frame");
  const scale = canvas.width / model.get("plan").size[0];
  let read = 0;
  const next = () => corners.getFloat32(4 * read++, true);
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.lineJoin = "round";
  for (const [k, look] of model.get("looks").entries()) {
    const places = Array.from({ length: counts[k] }, () => /** @type {Place} */ ([next(), next()]));
    pen.save();
    pen.scale(scale, scale);
    paintPart(pen, look, places);
    pen.restore();
  }
}

/**
 * Return the explorer as it is now, as the data of a notebook's output: its picture, controls and caption.
 * @param {HTMLImageElement} image @param {Plan} plan @param {Model} model
 */
function still(image, plan, model) {
  const [canvas, parts] = [document.createElement("canvas"), document.createElement("canvas")];
  for (const layer of [canvas, parts]) {
    Object.assign(layer, { width: image.naturalWidth, height: image.naturalHeight });
  }
  paint(parts, model);
  for (const layer of [image, parts]) canvas.getContext("2d")?.drawImage(layer, 0, 0);
  const { caption, states } = model.get("frame");
  const settings = plan.controls.flatMap(({ kind, label }, k) => {
    if (kind === "slider") return `${label}: ${states[k][1]}.`;
    return kind === "switch" ? `${label}: ${states[k] ? "on" : "off"}.` : [];
  });
  const page = document.createElement("div");
  const root = add(page, "div", { className: "mathjax_ignore tex2jax_ignore" });
  const src = canvas.toDataURL("image/png");
  add(root, "img", { alt: plan.title, width: plan.width, src });
  for (const textContent of [settings.join(" "), caption, STILL_NOTE]) add(root, "div", { textContent });
  return { "image/png": src.split(",")[1], "text/html": page.innerHTML };
}

/** The line to Python. One request is out at a time, and of a drag only the latest place waits behind it. */
class Line {
  /** @param {Model} model @param {HTMLElement} words @param {HTMLElement} remark */
  constructor(model, words, remark) {
    this.model = model;
    this.words = words;
    this.remark = remark;
    /** @type {Action[]} */
    this.waiting = [];
    /** @type {string?} */
    this.request = null;
    this.timer = 0;
    this.overdue = false;
  }

  get idle() {
    return this.request === null && !this.waiting.length;
  }

  /** @param {Action} action */
  tell(action) {
    const last = this.waiting.at(-1);
    const same =
      last?.do === action.do && last.name === action.name && last.value?.grab === action.value?.grab;
    if (same && (action.do === "slide" || action.do === "drag")) this.waiting.pop();
    this.waiting.push(action);
    this.flush();
  }

  flush() {
    if ((this.request !== null && !this.overdue) || !this.waiting.length) return;
    this.overdue = false;
    this.request = Math.random().toString(36);
    this.timer = setTimeout(() => {
      this.overdue = true; // it may have been lost, so the next action tries again
      say(this.remark, "Waiting for Python. If no cell is running, run this one again.");
    }, PATIENCE_MS);
    this.words.ariaBusy = "true"; // a screen reader waits for the last of a run of captions
    this.model.send({ request: this.request, actions: this.waiting.splice(0) });
  }

  /** @param {string?} request */
  answered(request) {
    if (this.request !== null && request !== this.request) return;
    clearTimeout(this.timer);
    this.request = null;
    this.words.ariaBusy = "false";
    this.flush();
  }
}

/**
 * Add a slider and its number. Return the function that shows a state.
 * @param {HTMLElement} parent @param {Control} control @param {Line} line
 */
function addSlider(parent, { name, label, last }, line) {
  const row = add(parent, "div", { className: "slider" });
  add(row, "span", { textContent: label });
  const range = add(row, "input", { type: "range", max: `${last}`, ariaLabel: label });
  const box = add(row, "input", { type: "text", ariaLabel: `${label}, as a number`, spellcheck: false });
  let typing = false;
  const enter = () => {
    if (typing) line.tell({ do: "enter", name, value: box.value });
    typing = false;
  };
  range.oninput = () => line.tell({ do: "slide", name, value: range.valueAsNumber });
  box.addEventListener("input", () => {
    typing = true;
  });
  box.onfocus = () => box.select();
  box.onblur = enter;
  box.onkeydown = (event) => {
    if (event.key === "Enter") enter();
  };
  return (/** @type {[number, string]} */ [place, text]) => {
    // An answer to an earlier position must not pull the slider from under the hand.
    const ahead = !line.idle && document.activeElement === range;
    if (!ahead && range.valueAsNumber !== place) range.valueAsNumber = place;
    if (!typing && box.value !== text) box.value = text;
    range.ariaValueText = text;
  };
}

/**
 * Add a list to pick from. Return the function that shows a state.
 * @param {HTMLElement} parent @param {Control} control @param {Line} line
 */
function addMenu(parent, { name, label, options = [] }, line) {
  const row = add(parent, "div", { className: "slider" });
  add(row, "span", { textContent: label });
  const menu = add(row, "select", { ariaLabel: label });
  for (const textContent of options) add(menu, "option", { textContent });
  menu.onchange = () => line.tell({ do: "slide", name, value: menu.selectedIndex });
  return (/** @type {[number, string]} */ [place]) => {
    if (line.idle) menu.selectedIndex = place;
  };
}

/**
 * Add a Play button. It starts from 0, unless it was paused and nothing has changed since.
 * @param {HTMLElement} parent @param {Control} control @param {Line} line @param {() => number} place
 */
function addPlay(parent, { name, last }, line, place) {
  const button = add(parent, "button", { textContent: "Play" });
  let timer = 0;
  let paused = false;
  const stop = () => {
    clearInterval(timer);
    timer = 0;
    paused = false;
    say(button, "Play");
  };
  const tick = () => {
    if (!line.idle) return;
    if (place() === last) stop();
    else line.tell({ do: "advance", name });
  };
  button.onclick = () => {
    if (timer) {
      stop();
      paused = true;
      return;
    }
    if (!paused) line.tell({ do: "slide", name, value: 0 });
    timer = setInterval(tick, PLAY_MS);
    say(button, "Pause");
  };
  return { button, stop, playing: () => timer !== 0 };
}

/**
 * Put the handles on the stage. Return the function that moves their rings to where the frame has them.
 * @param {HTMLElement} stage @param {Model} model @param {Line} line
 */
function addHandles(stage, model, line) {
  const [width, height] = model.get("plan").size;
  const handles = () => model.get("backdrop").handles;
  /** @type {{k: number, grab: number, start: Place, at: Place, offset: Place}?} */
  let held = null;
  /** @type {(Place | null)[]} */
  const places = [];

  /** @param {number} k @param {Place} place @returns {Place} */
  function confine(k, [x, y]) {
    const [left, top, right, bottom] = handles()[k].room;
    return [Math.min(Math.max(x, left), right), Math.min(Math.max(y, top), bottom)];
  }

  /** @param {number} k @param {Place?} place */
  function moveRing(k, place) {
    places[k] = place && confine(k, place);
    if (handles()[k].turns) return;
    const [x, y] = places[k] ?? [0, 0];
    grips[k].hidden = !place;
    Object.assign(grips[k].style, { left: `${(100 * x) / width}%`, top: `${(100 * y) / height}%` });
  }

  /** The ring moves at once, and the picture follows when Python answers.
   * @param {number} k @param {number} grab @param {Place} start @param {Place} to */
  function pull(k, grab, start, to) {
    const { along, turns } = handles()[k];
    if (!turns) moveRing(k, [along === "y" ? start[0] : to[0], along === "x" ? start[1] : to[1]]);
    line.tell({ do: "drag", name: k, value: { grab, start, end: places[k] ?? to } });
  }

  /** @param {PointerEvent} event @returns {Place} */
  function pointer(event) {
    const box = stage.getBoundingClientRect();
    return [((event.clientX - box.x) * width) / box.width, ((event.clientY - box.y) * height) / box.height];
  }

  const areas = handles().map(({ area, turns }) =>
    area ? add(stage, "div", { className: turns ? "area turns" : "area" }) : null,
  );
  const grips = handles().map(({ label, turns }, k) => {
    const grip = (turns && areas[k]) || add(stage, "div", { className: "ring" });
    Object.assign(grip, { tabIndex: 0, role: "application", ariaRoleDescription: "handle" });
    grip.ariaLabel = `${label}: drag, or use the arrow keys`;
    grip.onkeydown = (event) => {
      const direction = DIRECTIONS[event.key];
      if (direction || event.key === " ") event.preventDefault();
      if (!direction) return;
      const [left, top, right, bottom] = handles()[k].room;
      const step = (Math.max(right - left, bottom - top) / KEY_STEPS) * (event.shiftKey ? BIG_STEP : 1);
      // A key that is held down carries on the drag that is still waiting to be sent.
      const [last, here] = [line.waiting.at(-1), places[k] ?? [0, 0]];
      const { grab, start, end } =
        last?.name === k ? last.value : { grab: Math.random(), start: here, end: here };
      pull(k, grab, start, [end[0] + step * direction[0], end[1] + step * direction[1]]);
    };
    return grip;
  });
  stage.classList.toggle("crowded", grips.length > MOST_RINGS_SHOWN);

  stage.onpointerdown = (event) => {
    if (event.button !== 0 || held) return;
    const at = pointer(event);
    const distances = places.map((place) =>
      place ? Math.hypot(place[0] - at[0], place[1] - at[1]) : Infinity,
    );
    const nearest = Math.min(...distances);
    const onRing = event.target instanceof Element && event.target.matches(".ring");
    const near = onRing || nearest < (REACH_PIXELS * width) / stage.clientWidth;
    const k = near ? distances.indexOf(nearest) : areas.indexOf(/** @type {HTMLDivElement} */ (event.target));
    if (k < 0) return;
    const start = places[k] ?? at;
    held = {
      k,
      grab: Math.random(),
      start,
      at,
      offset: near ? [start[0] - at[0], start[1] - at[1]] : [0, 0],
    };
    event.preventDefault();
    grips[k].focus(/** @type {FocusOptions} */ ({ preventScroll: true, focusVisible: false }));
    grips[k].classList.add("held");
    grips[k].setPointerCapture(event.pointerId);
    if (!near && !handles()[k].turns) pull(k, held.grab, start, at);
  };
  /** @param {Event} event */
  function follow(event) {
    if (!held || !(event instanceof PointerEvent)) return;
    const [x, y] = pointer(event);
    if (x === held.at[0] && y === held.at[1]) return;
    held.at = [x, y];
    pull(held.k, held.grab, held.start, [x + held.offset[0], y + held.offset[1]]);
  }
  // A pointermove waits for the next screen refresh. A raw update, where a browser has them, does not.
  for (const type of ["pointerrawupdate", "pointermove"]) stage.addEventListener(type, follow);
  stage.onpointerup = stage.onpointercancel = () => {
    if (held) grips[held.k].classList.remove("held");
    held = null;
    if (line.idle) show();
  };

  function show() {
    for (const [k, place] of model.get("frame").rings.entries()) {
      const ahead = held?.k === k || (!line.idle && document.activeElement === grips[k]);
      if (!ahead) moveRing(k, place);
      const [area, box] = [areas[k], handles()[k].area];
      if (!area || !box) continue;
      const gaps = [box[1] / height, 1 - box[2] / width, 1 - box[3] / height, box[0] / width];
      area.style.inset = gaps.map((gap) => `${100 * gap}%`).join(" ");
    }
  }
  return show;
}

/** Keep from Jupyter, and from a slide show, every key that the focused control has a use for.
 * @param {KeyboardEvent} event */
function keepKeys(event) {
  const typing = event.target instanceof HTMLElement && event.target.matches("[type=text], select");
  const runsCell = event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey);
  const used = event.key in DIRECTIONS || [" ", "Enter", "Home", "End"].includes(event.key);
  if ((typing || used) && !runsCell && event.key !== "Escape") event.stopPropagation();
}

/** In a slide show, hand the keys back to the slides once the pointer has finished with a control.
 * @param {MouseEvent} event */
function freeTheClicker(event) {
  const focused = document.activeElement;
  const byKeyboard = event.type === "click" && !event.detail;
  if (
    byKeyboard ||
    !document.body.dataset.courseSlides ||
    !focused?.matches(".course-explorer :not([type=text], select)")
  )
    return;
  /** @type {HTMLElement?} */ (focused.closest(".jp-Cell"))?.focus({ preventScroll: true });
}

/** @param {{model: Model, el: HTMLElement}} view */
function render({ model, el }) {
  const plan = model.get("plan");
  // Jupyter would typeset a column's name as a formula if it had two dollar signs.
  const root = add(el, "div", { className: "course-explorer mathjax_ignore tex2jax_ignore", role: "group" });
  root.ariaLabel = plan.title;
  root.onkeydown = keepKeys;
  root.onpointerup = root.onclick = freeTheClicker;
  const sliders = add(root, "div", { className: "controls" });
  const buttons = add(root, "div", { className: "buttons" });
  const stage = add(root, "div", { className: "stage" });
  stage.style.aspectRatio = plan.size.join(" / ");
  stage.style.setProperty("--width", `${plan.width}`);
  const image = add(stage, "img", { alt: plan.title });
  const canvas = add(stage, "canvas", { ariaHidden: "true" });
  const words = add(root, "div", { className: "words", role: "status" });
  const [remark, caption] = ["remark", "caption"].map((className) => add(words, "div", { className }));
  const line = new Line(model, words, remark);

  /** @type {ReturnType<typeof addPlay>[]} */
  const players = [];
  const shows = plan.controls.map((control, k) => {
    const { name, kind, label } = control;
    if (control.plays) players.push(addPlay(buttons, control, line, () => model.get("frame").states[k][0]));
    for (const value of control.buttons ?? []) {
      add(buttons, "button", { textContent: value, onclick: () => line.tell({ do: "press", name, value }) });
    }
    if (kind === "slider") return addSlider(sliders, control, line);
    if (kind === "menu") return addMenu(sliders, control, line);
    if (kind !== "switch") return null;
    const row = add(buttons, "label");
    const box = add(row, "input", { type: "checkbox", role: "switch" });
    row.append(` ${label}`);
    box.onchange = () => line.tell({ do: "switch", name, value: box.checked });
    return (/** @type {boolean} */ on) => {
      if (line.idle) box.checked = on;
    };
  });
  add(buttons, "button", { textContent: "Reset", onclick: () => line.tell({ do: "reset" }) });
  const showRings = addHandles(stage, model, line);
  const labels = model.get("backdrop").handles.map(({ label }) => label);
  const what = labels.length > MOST_RINGS_SHOWN ? ["any point"] : labels;
  const list = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(what);
  if (list) add(buttons, "span", { className: "hint", textContent: `Drag ${list}.` });

  // Anything else that the student does stops a play.
  for (const type of ["input", "click", "pointerdown"]) {
    root.addEventListener(type, (event) => {
      for (const player of players) if (event.target !== player.button) player.stop();
    });
  }

  function show() {
    const frame = model.get("frame");
    line.answered(frame.request);
    paint(canvas, model);
    showRings();
    for (const [k, showState] of shows.entries()) showState?.(frame.states[k]);
    say(remark, frame.remark);
    say(caption, frame.caption);
  }
  const showBackdrop = () => {
    image.src = model.get("backdrop").url;
  };
  const sharpen = () => {
    const pixels = Math.round(stage.getBoundingClientRect().width * devicePixelRatio);
    if (!pixels || pixels === canvas.width) return;
    canvas.width = pixels;
    canvas.height = Math.round((pixels * plan.size[1]) / plan.size[0]);
    paint(canvas, model);
  };
  const watcher = new ResizeObserver(sharpen);
  watcher.observe(stage);
  addEventListener("resize", sharpen); // zooming the page changes the density, and may leave the size
  model.on("change:backdrop", showBackdrop);
  model.on("change:frame", show);
  // The course's JupyterLab extension listens for this, and saves the picture with the notebook.
  const detail = { id: plan.id, still: () => still(image, plan, model) };
  model.on("change:frame", () => dispatchEvent(new CustomEvent("course-explorer-used", { detail })));
  showBackdrop();
  show();
  return () => {
    watcher.disconnect();
    removeEventListener("resize", sharpen);
    for (const player of players) player.stop();
  };
}

export default { render };
