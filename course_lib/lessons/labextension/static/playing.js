// Play a slide's explorer with the clicker: press its Play button or, if it has none, move its first slider.

const WIDGET = "application/vnd.jupyter.widget-view+json";
const LONGEST_WAIT_MS = 10_000;
const SWEEP = { moves: 20, everyMs: 250 };

/** The explorers that have been played with the clicker, or used with the mouse.
 * @type {WeakSet<Element>} */
const used = new WeakSet();
let sweeping = 0;

/** @param {Element} node
 * @param {string} label */
function button(node, label) {
  /** @type {NodeListOf<HTMLElement>} */
  const all = node.querySelectorAll(".course-explorer button");
  return [...all].find((each) => each.textContent === label);
}

/** Move a slider from one end to the other.
 * @param {HTMLInputElement} slider */
function sweep(slider) {
  const [low, high] = [Number(slider.min), Number(slider.max)];
  let move = 0;
  sweeping = setInterval(() => {
    slider.value = `${low + ((high - low) * move) / SWEEP.moves}`;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    if (move++ === SWEEP.moves) clearInterval(sweeping);
  }, SWEEP.everyMs);
}

/** Return a function that plays the cell's explorer, if it can be played and nobody has used it yet.
 * @param {HTMLElement} node
 * @returns {(() => void)?} */
export function player(node) {
  const explorer = node.querySelector(".course-explorer");
  if (!explorer || used.has(explorer)) return null;
  const play = button(explorer, "Play");
  /** @type {HTMLInputElement?} */
  const slider = explorer.querySelector("input[type=range]");
  if (!play && !slider) return null;
  return () => {
    used.add(explorer);
    if (play) play.click();
    else if (slider) sweep(slider);
  };
}

/** Let the mouse take over an explorer. Say whether the press was on one.
 * @param {Event} event */
export function takeOver({ target }) {
  const explorer = /** @type {Element} */ (target).closest(".course-explorer");
  if (!explorer) return false;
  clearInterval(sweeping);
  used.add(explorer);
  return true;
}

/** Stop a play, since it would keep the kernel busy behind the next slide.
 * @param {HTMLElement} node */
export function pause(node) {
  clearInterval(sweeping);
  button(node, "Pause")?.click();
}

/** Wait for a cell's explorer. It is drawn a little after the cell has run, and a press must not pass it by.
 * @param {any} cell */
export async function explorerDrawn(cell) {
  const hasWidget = cell.model.outputs.toJSON().some((/** @type {any} */ output) => output.data?.[WIDGET]);
  const deadline = Date.now() + LONGEST_WAIT_MS;
  while (hasWidget && !cell.node.querySelector(".course-explorer button") && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
