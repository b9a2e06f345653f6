// The student's files in the browser's storage, as bytes. JupyterLite keeps each as JSON, text or base64.

export const bytesOfBinary = (binary) => Uint8Array.from(binary, (letter) => letter.charCodeAt(0));

export function base64Of(bytes) {
  const CHUNK = 2 ** 15; // a call takes only so many arguments
  let binary = "";
  for (let start = 0; start < bytes.length; start += CHUNK) {
    binary += String.fromCharCode(...bytes.subarray(start, start + CHUNK));
  }
  return btoa(binary);
}

/** Return the bytes of the file that a model of Jupyter's contents describes. */
export function bytesOf({ content, format }) {
  if (format === "base64") return bytesOfBinary(atob(content));
  const isJson = format === "json" && content !== "";
  return new TextEncoder().encode(isJson ? `${JSON.stringify(content, null, 1)}\n` : content);
}

/** Choose the form in which JupyterLite can open these bytes, and can give them back unchanged. */
function formOf(path, bytes) {
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    if (!path.endsWith(".ipynb")) return { format: "text", mimetype: "text/plain", content: text };
    return {
      type: "notebook",
      format: "json",
      mimetype: "application/json",
      content: JSON.parse(text.trim()),
    };
  } catch {
    return { format: "base64", mimetype: "application/octet-stream", content: base64Of(bytes) };
  }
}

export function modelOf(path, fields) {
  const now = new Date().toISOString();
  const name = path.split("/").at(-1);
  return { name, path, type: "file", created: now, last_modified: now, writable: true, size: 0, ...fields };
}

/** Only what the student has saved. A file of the site's that they have not changed is not here. */
export class Storage {
  constructor(drive) {
    this.drive = drive;
  }

  /** Return a file's model, or null. */
  async get(path) {
    return (await this.drive.storage).getItem(path);
  }

  /** Return the bytes of every file, by its path. */
  async all() {
    const files = new Map();
    await (await this.drive.storage).iterate((model, path) => {
      if (model.type !== "directory") files.set(path, bytesOf(model));
    });
    return files;
  }

  async removeFrom(folder, isUnwanted) {
    const items = await this.drive.storage;
    const paths = (await items.keys()).filter((path) => path.startsWith(`${folder}/`) && isUnwanted(path));
    await Promise.all(paths.map((path) => items.removeItem(path)));
  }

  async write(path, bytes) {
    const items = await this.drive.storage;
    for (const slash of path.matchAll(/\//g)) {
      const folder = path.slice(0, slash.index);
      const fields = { type: "directory", format: "json", mimetype: "", content: null };
      if (!(await items.getItem(folder))) await items.setItem(folder, modelOf(folder, fields));
    }
    const model = await items.setItem(path, modelOf(path, { size: bytes.length, ...formOf(path, bytes) }));
    this.drive.fileChanged.emit({ type: "save", oldValue: null, newValue: model });
    return model;
  }
}
