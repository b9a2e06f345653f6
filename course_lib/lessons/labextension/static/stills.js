// Save each explorer as the student left it. Python made its still picture before they had touched it.

import { WIDGET_VIEW } from "./restarts.js";

/** For each explorer that has been used, by its widget's id, a function that returns its picture's data. */
const stills = new Map();

const widgetOf = (output) => output.data?.[WIDGET_VIEW]?.model_id;

function withStills(notebook) {
  for (const output of notebook.cells.flatMap((cell) => cell.outputs ?? [])) {
    const still = stills.get(widgetOf(output));
    if (still) output.data = { ...output.data, ...still() };
  }
  return notebook;
}

export function saveStills(notebooks) {
  // To change the output itself would draw the widget again, under the student's hand. So change what is saved.
  const models = new WeakSet();
  addEventListener("course-explorer-used", ({ detail: { id, still } }) => {
    stills.set(id, still);
    notebooks.forEach(({ model }) => {
      if (!model || (models.has(model) && model.dirty)) return;
      const outputs = Array.from(model.cells).flatMap((cell) => cell.outputs?.toJSON() ?? []);
      if (!outputs.some((output) => widgetOf(output) === id)) return;
      model.dirty = true;
      if (models.has(model)) return;
      models.add(model);
      const toJSON = model.toJSON.bind(model);
      model.toJSON = () => withStills(toJSON());
    });
  });
}
