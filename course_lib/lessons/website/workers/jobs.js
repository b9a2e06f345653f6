// Do one job of in_tab/jobs.py. The page sends its files, and gets back those that the job wrote.

importScripts("python.js");

const ROOT = "/job";

function* filesIn(FS, folder) {
  for (const name of FS.readdir(folder).filter((each) => each !== "." && each !== "..")) {
    const path = `${folder}/${name}`;
    if (FS.isDir(FS.stat(path).mode)) yield* filesIn(FS, path);
    else yield path;
  }
}

const areEqual = (one, other) => one?.length === other.length && one.every((byte, i) => byte === other[i]);

async function work({ job, files }) {
  const only = ["linear-regression-course", "nbformat"];
  const pyodide = await loadPyodide({ indexURL: new URL(".", location.href).href, only });
  const { FS, PATH } = pyodide;
  for (const part of ["work", "site"]) FS.mkdirTree(`${ROOT}/${part}`);
  for (const [name, bytes] of files) {
    FS.mkdirTree(PATH.dirname(`${ROOT}/${name}`));
    FS.writeFile(`${ROOT}/${name}`, bytes);
  }
  const reply = JSON.parse(pyodide.pyimport("course_lib.lessons.website.in_tab.jobs").run(job, ROOT));
  const all = Array.from(filesIn(FS, ROOT), (path) => [path.slice(ROOT.length + 1), FS.readFile(path)]);
  return { ...reply, written: new Map(all.filter(([name, bytes]) => !areEqual(files.get(name), bytes))) };
}

self.onmessage = async ({ data }) => {
  postMessage(await work(data).catch((error) => ({ error: error.message.trim().split("\n").at(-1) })));
};
