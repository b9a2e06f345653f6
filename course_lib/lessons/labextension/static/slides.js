// Present a notebook. Its own cells stay live: slides.css hides all but one slide's, and enlarges those.
import { fit } from "./fitting.js";
import { handleKey } from "./keys.js";
import { explorerDrawn, pause, player, takeOver } from "./playing.js";

/** JupyterLab's own objects. Their types are in packages that we do not install.
 * @typedef {any} Cell
 * @typedef {any} Panel
 * @typedef {any} Actions */

const SET_UP = "enable-fill";
const WIDE = 2.8; // a picture this many times wider than tall goes under its question, not beside it

/** The source that each cell had when its notebook's kernel last ran it.
 * @type {WeakMap<Cell, string>} */
const lastRun = new WeakMap();

/** @param {Cell} cell */
const sourceOf = (cell) => cell.model.sharedModel.getSource();
/** @param {Cell} cell */
const isCode = (cell) => cell.model.type === "code";
/** @param {Cell} cell */
const isStale = (cell) => isCode(cell) && lastRun.get(cell) !== sourceOf(cell);
/** @param {Cell} cell */
const isMarked = (cell) => cell.model.getMetadata("slideshow")?.slide_type === "slide";
/** @param {Cell} cell */
const isHeading = (cell) => Boolean(cell.model.getMetadata("course_heading"));
/** @param {Cell} cell */
const hasOutput = (cell) => cell.model.outputs?.length > 0;
/** @param {Cell} cell */
const isSetUp = (cell) => cell.model.id === SET_UP;
/** @param {Cell} cell */
const isExplorer = (cell) => isCode(cell) && /^explore\.\w+\(.*\)\s*$/.test(sourceOf(cell));
/** @param {Cell} cell */
const isResult = (cell) => tagged(cell, "reveal") && !tagged(cell, "live");

/** @param {Cell} cell
 * @param {string[]} kinds */
function tagged(cell, ...kinds) {
  /** @type {string[]} */
  const tags = cell.model.getMetadata("tags") ?? [];
  return tags.some((tag) => kinds.includes(tag.split(":")[0]));
}

/** Say whether the cell still waits for its answer. One with no `course_prompt` is judged by its looks.
 * @param {Cell} cell */
function isUntouched(cell) {
  if (!tagged(cell, "live", "exercise", "question", "task")) return false;
  /** @type {{metadata?: {course_result?: object}}[]} */
  const outputs = cell.model.outputs.toJSON();
  if (!isStale(cell) && outputs.some((output) => output.metadata?.course_result)) return false;
  const source = sourceOf(cell).trim();
  const prompt = cell.model.getMetadata("course_prompt");
  if (prompt) return source === prompt.trim();
  return /^(#.*\n?)+$|"""\s+raise NotImplementedError$|^check\(.*, \.\.\.\)/.test(source);
}

/** Return the button that shows a result whose prediction was passed over.
 * @param {Cell} cell
 * @returns {HTMLElement?} */
function showAnyway(cell) {
  return tagged(cell, "reveal") ? cell.node.querySelector(".course-controls button") : null;
}

/** Say whether the cell's output leaves room for a question beside it.
 * @param {Cell} cell */
function isNarrow(cell) {
  const picture = cell.node.querySelector(".jp-OutputArea img");
  if (picture) return isExplorer(cell) || picture.naturalWidth < WIDE * picture.naturalHeight;
  const rows = cell.node.querySelector(".jp-OutputArea table")?.rows;
  return rows?.length > 2 * rows?.[0]?.cells.length;
}

/** Take away an earlier kernel's output, and an answer that a rehearsal filled in and nobody has edited.
 * @param {Cell} cell */
function forgetRehearsal(cell) {
  if (!isCode(cell) || lastRun.has(cell)) return;
  cell.model.clearExecution();
  const filled = cell.model.getMetadata("course_filled");
  if (filled?.after === sourceOf(cell)) cell.model.sharedModel.setSource(filled.before);
}

/** @param {Cell[]} cells */
function slidesOf(cells) {
  const marked = cells.some(isMarked);
  /** @type {Cell[][]} */
  const slides = [];
  for (const cell of cells.filter((each) => !isSetUp(each))) {
    const starts = marked ? isMarked(cell) : !tagged(cell, "check", "question");
    if (starts || !slides.length) slides.push([]);
    slides[slides.length - 1].push(cell);
  }
  return slides;
}

export class Show {
  /** @param {Panel} panel
   * @param {Actions} actions */
  constructor(panel, actions) {
    this.panel = panel;
    this.actions = actions;
    this.notebook = panel.content;
    this.usualConfig = this.notebook.notebookConfig;
    /** @type {HTMLElement} */
    this.screen = this.notebook.node.querySelector(".jp-WindowedPanel-outer");
    this.place = Math.max(
      0,
      this.slides.findIndex((slide) => slide.includes(this.notebook.activeCell)),
    );
    this.running = 0;
    this.rung = 0;
    this.stopped = new AbortController();
    this.frame = 0;
    this.sizes = new ResizeObserver(() => this.redraw());
    // A link opens another tab over this one, and the slides would keep that tab hidden.
    this.cover = new MutationObserver(() => panel.isHidden && this.stop());
    this.footer = document.createElement("footer");
    this.footer.className = "course-footer";
    this.footer.innerHTML = `<span></span><span role="status"></span><span></span>
      <button aria-label="Leave the slides" title="Leave the slides (Esc)">×</button>`;
    this.footer.lastElementChild?.addEventListener("click", () => this.stop());
  }

  /** @returns {Cell[]} */
  get cells() {
    return [...this.notebook.widgets];
  }

  get slides() {
    return slidesOf(this.cells);
  }

  get slide() {
    return this.slides.at(Math.min(this.place, this.slides.length - 1)) ?? [];
  }

  /** The cell whose editor has the keyboard. */
  get editing() {
    const focused = document.activeElement?.closest(".cm-editor");
    return this.slide.find((cell) => focused && cell.node.contains(focused));
  }

  /** The cell that the clicker's next press works on. */
  get next() {
    return this.slide.find(
      (cell) => isStale(cell) || this.canFill(cell) || showAnyway(cell) || player(cell.node),
    );
  }

  /** @param {Cell} cell */
  canFill(cell) {
    return this.cells.some(isSetUp) && isUntouched(cell);
  }

  async start() {
    const { signal } = this.stopped;
    this.notebook.notebookConfig = { ...this.usualConfig, windowingMode: "none" };
    this.actions.expandAllHeadings(this.notebook);
    document.body.dataset.courseSlides = "on";
    this.notebook.addClass("course-slides");
    this.notebook.node.append(this.footer);
    window.addEventListener("keydown", (event) => handleKey(event, this), { capture: true, signal });
    window.addEventListener("pointerdown", (event) => takeOver(event) && this.redraw(), {
      capture: true,
      signal,
    });
    this.cover.observe(this.panel.node, { attributes: true });
    window.addEventListener("resize", () => this.draw(), { signal });
    this.notebook.modelContentChanged.connect(this.redraw, this);
    this.panel.disposed.connect(this.stop, this);
    await this.go(this.place);
  }

  stop() {
    this.stopped.abort();
    pause(this.screen);
    this.sizes.disconnect();
    this.cover.disconnect();
    this.footer.remove();
    delete document.body.dataset.courseSlides;
    this.notebook.modelContentChanged.disconnect(this.redraw, this);
    this.panel.disposed.disconnect(this.stop, this);
    if (this.panel.isDisposed) return;
    this.notebook.removeClass("course-slides");
    this.notebook.notebookConfig = this.usualConfig;
    this.notebook.scrollToItem(this.notebook.activeCellIndex);
  }

  /** Show a slide. Its questions, explorers and results have no code worth reading, so they run at once.
   * @param {number} place */
  async go(place) {
    if (!this.slides[place]) return;
    pause(this.screen);
    this.place = place;
    if (this.cells.some(isSetUp)) this.slide.forEach(forgetRehearsal);
    this.draw();
    this.screen.scrollTop = 0;
    this.takeKeys();
    const atOnce = (/** @type {Cell} */ cell) =>
      isStale(cell) && (tagged(cell, "question") || isExplorer(cell) || isResult(cell));
    await this.run(this.slide.filter(atOnce));
  }

  /** Take the keyboard back from an editor or a control. */
  takeKeys(cell = this.editing ?? this.next ?? this.slide[0]) {
    this.notebook.activeCellIndex = this.cells.indexOf(cell);
    this.notebook.deselectAll();
    this.notebook.mode = "command";
    cell.node.focus({ preventScroll: true });
  }

  /** Run cells of this slide, after any earlier ones that the kernel has missed.
   * @param {Cell[]} cells */
  async run(cells, { fill = false } = {}) {
    const earlier = this.cells.slice(0, this.cells.indexOf(this.slide[0]));
    const missed = earlier.filter((cell) => isCode(cell) && !lastRun.has(cell));
    const setUp = this.cells.filter((cell) => isSetUp(cell) && !lastRun.has(cell));
    const slide = this.slide;
    this.running += 1;
    this.draw();
    try {
      for (const cell of new Set([...setUp, ...missed, ...cells])) {
        await this.panel.sessionContext.ready;
        if (this.stopped.signal.aborted) return;
        await this.runOne(cell, fill || !slide.includes(cell));
        if (slide.includes(cell) && isExplorer(cell)) await explorerDrawn(cell);
      }
    } finally {
      this.running -= 1;
      this.draw();
    }
    if (!this.stopped.signal.aborted && !this.editing) this.takeKeys();
  }

  /** @param {Cell} cell
   * @param {boolean} fill */
  async runOne(cell, fill) {
    const before = sourceOf(cell);
    const filling = fill && this.canFill(cell);
    if (filling) cell.model.sharedModel.setSource(`${before}\n%fill`);
    await this.actions.runCells(this.notebook, [cell], this.panel.sessionContext);
    if (filling) cell.model.setMetadata("course_filled", { before, after: sourceOf(cell) });
    if (isCode(cell)) lastRun.set(cell, sourceOf(cell)); // even with no kernel, the show must go on
  }

  /** Scroll a slide that is too long for the screen, and say whether it moved.
   * @param {1 | -1} direction */
  scroll(direction) {
    const before = this.screen.scrollTop;
    this.screen.scrollTop += direction * 0.8 * this.screen.clientHeight;
    return Math.abs(this.screen.scrollTop - before) > 2;
  }

  /** The clicker's press: run the next cell, finishing it if nobody has, or play an explorer. Then move on. */
  async forward() {
    if (this.running) return;
    const cell = this.next;
    const button = cell && !isStale(cell) && showAnyway(cell);
    const play = cell && !isStale(cell) && player(cell.node);
    if (button) button.click();
    else if (play) {
      play();
      this.draw(this.rung);
    } else if (cell) {
      this.takeKeys(cell);
      await this.run([cell], { fill: true });
    } else if (!this.scroll(1)) await this.go(this.place + 1);
  }

  async back() {
    if (!this.scroll(-1)) await this.go(this.place - 1);
  }

  /** Shift+Enter: run a cell just as it stands, and stay with its result. With none left, move on. */
  async runAsTyped() {
    if (this.running) return;
    const cell = this.editing ?? this.slide.find(isStale);
    if (cell) {
      this.takeKeys(cell);
      await this.run([cell]);
    } else if (!this.scroll(1)) await this.go(this.place + 1);
  }

  /** Put the cursor at the end of the slide's code. */
  edit() {
    const code = this.slide.filter((each) => isCode(each) && !tagged(each, "check"));
    const cell = code.find((each) => each === this.notebook.activeCell) ?? code[0];
    if (!cell) return;
    cell.inputHidden = false;
    cell.node.dataset.slideCode = "shown";
    this.notebook.activeCellIndex = this.cells.indexOf(cell);
    this.notebook.mode = "edit";
    cell.editor.focus();
    cell.editor.setCursorPosition(cell.editor.getPositionAt(sourceOf(cell).length));
    this.draw();
  }

  /** An explorer may shrink but not grow again, or it would move under the hand as its caption changes. */
  redraw() {
    const hasExplorer = [...this.context, ...this.slide].some(isExplorer);
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw(hasExplorer ? this.rung : 0));
  }

  /** The earlier cells that this slide shows again: their outputs, or all of them if they have none. */
  get context() {
    const ids = this.slide[0]?.model.getMetadata("course_context") ?? [];
    const cells = this.cells.filter((cell) => ids.includes(cell.model.id));
    return cells.some(hasOutput) ? cells.filter(hasOutput) : cells;
  }

  /** Tell slides.css what part each cell plays, and fit the slide to the screen. */
  draw(fromRung = 0) {
    if (this.stopped.signal.aborted) return;
    const { slide, context, editing, next } = this;
    const settled = (!next || player(next.node)) && slide.some(hasOutput);
    const isOnlyWords = !slide.some((cell) => isCode(cell) || tagged(cell, "ask"));
    const cellsShown = context.length + slide.filter((cell) => !isHeading(cell)).length;
    for (const cell of this.cells) {
      const isContext = context.includes(cell);
      const { dataset, style } = cell.node;
      if (!isContext && !slide.includes(cell)) {
        delete dataset.slidePart;
        this.sizes.unobserve(cell.node);
        continue;
      }
      const isSpare = isContext || !(isCode(cell) || tagged(cell, "ask"));
      dataset.slidePart =
        (isSpare && (settled || editing)) || (isContext && isOnlyWords) ? "spare" : "needed";
      if (isHeading(cell)) dataset.slidePart = "heading";
      dataset.slideCode = "shown";
      if (cell !== editing && hasOutput(cell)) dataset.slideCode = "spare";
      if (cell !== editing && (isExplorer(cell) || isResult(cell))) dataset.slideCode = "hidden";
      if (isContext && hasOutput(cell)) dataset.slideCode = "hidden";
      const goesBeside = isNarrow(cell) && dataset.slideCode === "hidden" && cellsShown > 1;
      dataset.slideBeside = goesBeside ? (isContext ? "small" : "large") : "no";
      const lengths = sourceOf(cell)
        .split("\n")
        .map((/** @type {string} */ line) => line.length);
      style.setProperty("--columns", Math.max(1, ...lengths));
      this.sizes.observe(cell.node);
    }
    this.rung = fit(this.notebook.node, this.screen, fromRung);
    this.label(next);
  }

  /** @param {Cell | undefined} next */
  label(next) {
    const soFar = this.slides.slice(0, this.place + 1).flat();
    const headings = soFar.flatMap((cell) => (isCode(cell) ? [] : (sourceOf(cell).match(/^##? .*/gm) ?? [])));
    let status = "";
    if (next) status = this.canFill(next) || showAnyway(next) ? "→ shows the answer" : "→ runs the cell";
    if (next && !isStale(next) && player(next.node)) status = "→ plays the explorer";
    if (this.running) status = "Running…";
    const [section, state, count] = this.footer.children;
    section.textContent = headings.at(-1)?.replace(/^#+ /, "") ?? "";
    state.textContent = status;
    count.textContent = `${this.place + 1} / ${this.slides.length}`;
  }
}

/** Keep `lastRun` true, whether or not the slides are showing.
 * @param {any} notebooks
 * @param {Actions} actions */
function watchKernels(notebooks, actions) {
  actions.executed.connect((/** @type {unknown} */ _, /** @type {any} */ { notebook, cell }) => {
    lastRun.set(cell, sourceOf(cell));
    const following = notebook.widgets[notebook.widgets.indexOf(cell) + 1];
    if (following && tagged(following, "check") && lastRun.has(following)) lastRun.set(following, "");
  });
  notebooks.widgetAdded.connect((/** @type {unknown} */ _, /** @type {Panel} */ panel) => {
    const forget = () => {
      for (const cell of panel.content.widgets) lastRun.delete(cell);
    };
    panel.sessionContext.kernelChanged.connect(forget);
    panel.sessionContext.statusChanged.connect(() => {
      if (panel.sessionContext.session?.kernel?.status.endsWith("restarting")) forget();
    });
  });
}

/** Add the command, and a button for it on each live lesson's toolbar.
 * @param {any} app
 * @param {{notebooks: any, palette: any, actions: Actions, ToolbarButton: any}} lab */
export function addSlides(app, { notebooks, palette, actions, ToolbarButton }) {
  const command = "course:slides";
  const href = new URL("slides.css", import.meta.url).href;
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  const present = (/** @type {Panel} */ panel) =>
    document.body.dataset.courseSlides ? undefined : new Show(panel, actions).start();
  watchKernels(notebooks, actions);
  app.commands.addCommand(command, {
    label: "Start Slide Deck",
    isEnabled: () => Boolean(notebooks.currentWidget) && notebooks.currentWidget === app.shell.currentWidget,
    execute: () => present(notebooks.currentWidget),
  });
  palette.addItem({ command, category: "Notebook Operations" });
  notebooks.widgetAdded.connect(async (/** @type {unknown} */ _, /** @type {Panel} */ panel) => {
    await panel.context.ready;
    if (!panel.content.widgets.some(isSetUp)) return;
    const onClick = () => present(panel);
    panel.toolbar.insertItem(
      0,
      "slides",
      new ToolbarButton({ label: "Slides", tooltip: "Present", onClick }),
    );
  });
}
