// What a Jupyter server would do as a file is opened, saved or uploaded, and what two tabs need besides.

import { isOurWidget, WIDGET_VIEW } from "../restarts.js";
import { bytesOf, bytesOfBinary, modelOf } from "./storage.js";

const LAST_CHUNK = -1;
const OTHER_TAB = "from-another-tab";

const textOf = (lines) => [lines ?? ""].flat().join("");
const wordsOf = (cells) => JSON.stringify((cells ?? []).map((cell) => textOf(cell.source)).filter(Boolean));
const holdsNotebooks = (path, binary) => /\.zip$/i.test(path) && /\.ipynb/.test(binary);

/** Drop each link to one of the course's widgets, which die with the kernel, as lessons/stills.py does. */
function withoutLiveWidgets(notebook) {
  const still = (output) => {
    if (!isOurWidget(output)) return output;
    const { [WIDGET_VIEW]: _, ...data } = output.data;
    return { ...output, data };
  };
  const cells = notebook.cells.map((cell) =>
    cell.outputs ? { ...cell, outputs: cell.outputs.map(still) } : cell,
  );
  return { ...notebook, cells };
}

/**
 * Wrap the drive's `get`, `rename` and `save`.
 * @param {any} drive @param {import("./storage.js").Storage} storage
 * @param {{opening: Function, worked: Function, uploadedWork: Function, keptOtherTabs: Function}} on
 */
export function watchDrive(drive, storage, on) {
  const [get, save] = [drive.get.bind(drive), drive.save.bind(drive)];
  const lastSeen = new Map(); // for each document, the time of the version that this tab's editor started from
  const uploads = new Map();

  drive.get = async (path, options) => {
    const isForAnEditor = options?.content && options.type;
    if (isForAnEditor && options.type === "notebook") await on.opening(path);
    const model = await get(path, options);
    if (isForAnEditor) lastSeen.set(path, model.last_modified);
    return model;
  };

  /** JupyterLab asks before it overwrites another tab's save. Whatever the answer, both versions are kept. */
  async function saveDocument(path, options) {
    const stored = await storage.get(path);
    if (stored && lastSeen.has(path) && stored.last_modified !== lastSeen.get(path)) {
      const copy = `${OTHER_TAB}/${stored.last_modified.slice(0, 19).replaceAll(":", "-")}_${stored.name}`;
      await storage.write(copy, bytesOf(stored));
      on.keptOtherTabs(copy);
    }
    const isNotebook = options.type === "notebook";
    const model = await save(
      path,
      isNotebook ? { ...options, content: withoutLiveWidgets(options.content) } : options,
    );
    lastSeen.set(path, model.last_modified);
    const before = stored?.content?.cells ?? options.content?.metadata?.course_cells;
    if (!isNotebook || wordsOf(options.content.cells) !== wordsOf(before)) on.worked();
    return model;
  }

  // Python writes a notebook under a draft's name, so it is stored as text until it gets its own.
  const rename = drive.rename.bind(drive);
  drive.rename = async (from, to) => {
    const model = await rename(from, to);
    const wasADraft = model.format === "text" && to.endsWith(".ipynb");
    return wasADraft ? storage.write(model.path, bytesOf(model)) : model;
  };

  drive.save = async (address, options = {}) => {
    const path = address.replace(/^\//, "");
    if (options.format !== "base64") return saveDocument(path, options);
    // An upload, or a kernel's write. JupyterLite would decode a CSV file as UTF-8, whatever it holds.
    const { content, chunk, name: isUpload } = options;
    const binary = (chunk && chunk !== 1 ? uploads.get(path) : "") + atob(content);
    uploads.delete(path);
    if (chunk && chunk !== LAST_CHUNK) {
      uploads.set(path, binary);
    } else if (isUpload && holdsNotebooks(path, binary)) {
      await on.uploadedWork(bytesOfBinary(binary));
    } else {
      on.worked();
      return storage.write(path, bytesOfBinary(binary));
    }
    return modelOf(path, { content: null, format: null, mimetype: null });
  };
}
