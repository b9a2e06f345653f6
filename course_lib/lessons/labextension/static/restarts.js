// Keep the page true when Python has forgotten everything: after a restart, or when a lesson is opened again.

export const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const KERNEL_IS_GONE = ["restarting", "autorestarting", "dead"];

const codeCells = (model) => Array.from(model.cells).filter((cell) => cell.type === "code");
const sourceOf = (cell) => cell.sharedModel.getSource();

export function isOurWidget({ data, metadata }) {
  const isAnExplorer = String(data?.["text/plain"]).startsWith("<Explorer:");
  return Boolean(data?.[WIDGET_VIEW]) && (isAnExplorer || Boolean(metadata?.course_controls));
}

/** Show each of our widgets as what it falls back on: an explorer's picture, or a line that says to run the cell. */
function retireWidgets(model) {
  for (const { outputs } of codeCells(model)) {
    const shown = outputs.toJSON();
    if (!shown.some(isOurWidget)) continue;
    for (const output of shown.filter(isOurWidget)) delete output.data[WIDGET_VIEW];
    outputs.fromJSON(shown);
  }
}

/** Return what to do about a name that Python does not know, or nothing if it may be only a misspelling. */
function adviceAbout(name, cell, model, hasRun) {
  const cells = codeCells(model);
  const above = cells.slice(0, cells.indexOf(cell));
  const isChecked = new RegExp(`check\\(\\s*["']${name}["']\\s*,\\s*${name}\\b`).test(sourceOf(cell));
  const makesIt = new RegExp(isChecked ? `^(def +${name}\\b|${name} *=)` : `\\b${name}\\b`, "m");
  if (above.some((other) => makesIt.test(sourceOf(other)) && (isChecked || !hasRun.has(other)))) {
    return (
      `Python does not know \`${name}\` yet, because it comes from a cell above that has not run. Python forgets ` +
      "everything when it restarts, so the lesson's first cell must always run first. Click this cell, choose " +
      "**Run > Run All Above Selected Cell**, and then run this cell again."
    );
  }
  if (!isChecked) return "";
  return (
    `No cell above defines \`${name}\`. If you have just deleted that cell, choose **Edit > Undo Cell Operation**. ` +
    `Otherwise, run \`from course_lib import recover; recover("${name}")\` in a new cell. It gives back the last ` +
    "answer that you checked, or the empty exercise."
  );
}

export function handleRestarts(notebooks, actions) {
  const cellsThatHaveRun = new WeakMap(); // for each notebook, since its kernel started

  notebooks.widgetAdded.connect(async (_, { context, sessionContext }) => {
    await context.ready;
    const forget = () => {
      cellsThatHaveRun.set(context.model, new WeakSet());
      retireWidgets(context.model);
    };
    if (!cellsThatHaveRun.has(context.model)) {
      const wasEdited = context.model.dirty;
      forget();
      context.model.dirty = wasEdited;
    }
    sessionContext.statusChanged.connect((_, status) => KERNEL_IS_GONE.includes(status) && forget());
    sessionContext.kernelChanged.connect((_, { oldValue }) => oldValue && forget());
  });

  actions.executed.connect((_, { notebook: { model }, cell, error }) => {
    const hasRun = cellsThatHaveRun.get(model) ?? new WeakSet();
    if (!error) hasRun.add(cell.model);
    const name =
      error?.errorName?.includes("NameError") && /^name '(\w+)' is not defined/.exec(error.errorValue)?.[1];
    const isALesson = name && codeCells(model).some((other) => sourceOf(other).includes("course_lib"));
    const advice = isALesson && adviceAbout(name, cell.model, model, hasRun);
    if (!advice) return;
    const data = { "text/markdown": `**What to do:** ${advice}`, "text/plain": advice };
    cell.model.outputs.add({ output_type: "display_data", data, metadata: {} });
  });
}
