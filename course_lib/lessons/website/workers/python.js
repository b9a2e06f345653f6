// Start Python in a worker. JupyterLite loads this file in place of Pyodide's own, and calls `loadPyodide`.

const IN_TAB = "course_lib.lessons.website.in_tab";
const CACHE = "/course-cache";
const QUIET_MS = 1000; // after the last import, before new bytecode is stored

async function fetchJson(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`${address} could not be fetched (${response.status}).`);
  return response.json();
}

/** Fetch a file and wait for it, as only a worker may. An import in Python cannot await anything. */
function fetchNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${address} could not be fetched (${request.status}).`);
  return request.response;
}

/** Do what Pyodide's `loadPackage` does, without awaiting. This uses two private names of Pyodide 0.27. */
function installNow(pyodide, packages, name) {
  const entry = packages[name.toLowerCase().replaceAll("_", "-")];
  if (pyodide.loadedPackages[entry.name]) return;
  for (const dependency of entry.depends) installNow(pyodide, packages, dependency);
  const unpacked = pyodide._api.package_loader.unpack_buffer.callKwargs({
    buffer: new Uint8Array(fetchNow(entry.file_name)),
    filename: entry.file_name.split("/").at(-1),
    extract_dir: pyodide._api.package_loader.get_install_dir(entry.install_dir),
    calculate_dynlibs: true,
  });
  // Python links each extension module when it is imported, but only if the libraries that it needs are linked.
  for (const path of unpacked) {
    const library = path.split("/").at(-1);
    if (!library.startsWith("lib")) continue;
    const fs = { findObject: (wanted) => wanted === library, readFile: () => pyodide.FS.readFile(path) };
    pyodide._module.loadDynamicLibrary(library, { nodelete: true, allowUndefined: true, fs }, {});
  }
  pyodide.loadedPackages[entry.name] = "default channel";
}

/** Give in_tab/bytecode.py a folder that lasts. Where the browser refuses, it lasts as long as the worker. */
async function keepBytecode(pyodide) {
  const { FS } = pyodide;
  FS.mkdir(CACHE);
  FS.mount(FS.filesystems.IDBFS, {}, CACHE);
  await new Promise((resume) => FS.syncfs(true, resume));
  let timer;
  pyodide.pyimport(`${IN_TAB}.bytecode`).keep_in(CACHE, () => {
    clearTimeout(timer);
    timer = setTimeout(() => FS.syncfs(false, () => {}), QUIET_MS);
  });
}

/** Return a lock file's packages, each with the whole address of its file. */
function located(packages, folder) {
  const entries = Object.entries(packages).map(([name, entry]) => [
    name,
    { ...entry, file_name: new URL(entry.file_name, folder).href },
  ]);
  return Object.fromEntries(entries);
}

/**
 * Return Pyodide, with the packages that a lesson starts with, or else with `only` these.
 * @param {{indexURL: string, only?: string[]}} options indexURL is the folder of this file
 */
self.loadPyodide = async ({ indexURL, only }) => {
  const site = await fetchJson(new URL("site.json", indexURL), { cache: "no-cache" });
  const home = new URL(site.pyodide, indexURL).href;
  const lock = await fetchJson(`${home}pyodide-lock.json`);
  const packages = { ...located(lock.packages, home), ...located(site.packages, indexURL) };
  packages.matplotlib.depends = packages.matplotlib.depends.filter((name) => !site.onImport.includes(name));

  importScripts(`${home}pyodide.js`); // this replaces loadPyodide by Pyodide's own
  const pyodide = await self.loadPyodide({
    indexURL: home,
    lockFileURL: URL.createObjectURL(new Blob([JSON.stringify({ ...lock, packages })])),
    packages: only ?? site.atStart,
  });
  if (only) return pyodide;

  await keepBytecode(pyodide);
  const fetchModule = (module) => {
    const name = site.onImport.find((candidate) => packages[candidate].imports.includes(module));
    if (name) installNow(pyodide, packages, name);
    return Boolean(name);
  };
  pyodide.pyimport(`${IN_TAB}.kernel`).prepare(fetchModule);
  return pyodide;
};
