// Correct, download and restore the student's work. Python does each job, in lessons/website/in_tab/jobs.py.

import { bytesOf, bytesOfBinary } from "./storage.js";

const ZIP = "work.zip";
const EDITION = ".course/edition";
const STAMP = "course_fingerprint";

const within = (folder, files) => Array.from(files, ([path, bytes]) => [`${folder}/${path}`, bytes]);

export class Work {
  /** @param {string} baseUrl @param {import("./storage.js").Storage} storage @param {any} Notification */
  constructor(baseUrl, storage, Notification) {
    Object.assign(this, { baseUrl, storage, Notification });
    this.site = this.#start();
  }

  /** Store the site's edition, which a kernel needs. Return the digests of the site's files, by their paths. */
  async #start() {
    const [files, edition] = await Promise.all([this.#sitesDigests(), this.#json("course/edition.json")]);
    await this.storage.removeFrom(EDITION, (path) => !(path in edition));
    for (const [path, base64] of Object.entries(edition)) {
      await this.storage.write(path, bytesOfBinary(atob(base64)));
    }
    await this.#offerNewVersions(files);
    return files;
  }

  /** A page or a file of data that the student has changed stays. Its new version goes beside it, once. */
  async #offerNewVersions(files) {
    const key = `course-files ${this.baseUrl}`;
    const before = JSON.parse(localStorage.getItem(key)) ?? files;
    for (const [path, digest] of Object.entries(files)) {
      if (path.endsWith(".ipynb") || before[path] === digest || !(await this.storage.get(path))) continue;
      let beside = path;
      while (await this.storage.get(beside)) beside = beside.replace(/(\.[^./]*)?$/, "_new$1");
      await this.storage.write(beside, await this.#sitesFile(path));
      this.Notification.info(`You edited ${path}. The new version is beside it: ${beside}`, {
        autoClose: false,
      });
    }
    localStorage.setItem(key, JSON.stringify(files));
  }

  async #json(path) {
    return (await this.#fetch(path)).json();
  }

  async #sitesDigests() {
    return (await this.#json("course/site.json")).files;
  }

  async #fetch(path) {
    const address = this.baseUrl + path.split("/").map(encodeURIComponent).join("/");
    const response = await fetch(address, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${address} could not be fetched (${response.status}).`);
    return response;
  }

  async #sitesFile(path) {
    return new Uint8Array(await (await this.#fetch(`files/${path}`)).arrayBuffer());
  }

  async #everything() {
    const files = Object.keys(await this.#sitesDigests());
    const sites = await Promise.all(files.map(async (path) => [path, await this.#sitesFile(path)]));
    return [...within("site", sites), ...within("work", await this.storage.all())];
  }

  async #run(job, files, notice) {
    const waiting = this.Notification.emit(notice, "in-progress", { autoClose: false });
    const worker = new Worker(`${this.baseUrl}course/jobs.js`);
    try {
      const reply = await new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = () => reject(new Error("Python could not be started. Check your connection."));
        worker.postMessage({ job, files: new Map(files) });
      });
      if (reply.error) throw new Error(reply.error);
      return reply;
    } finally {
      worker.terminate();
      this.Notification.dismiss(waiting);
    }
  }

  /** Store what a job wrote, and return the paths. Old versions, which are in folders, are stored first. */
  async #store(written) {
    const paths = [...written.keys()].filter((name) => name.startsWith("work/")).map((name) => name.slice(5));
    paths.sort((one, other) => other.includes("/") - one.includes("/"));
    for (const path of paths) await this.storage.write(path, written.get(`work/${path}`));
    return paths;
  }

  /** If the site has another version of this saved lesson, carry the student's work into that. */
  async correct(path) {
    const saved = await this.storage.get(path);
    if (!saved?.content?.metadata || !(path in (await this.site))) return;
    const lesson = await this.#sitesFile(path);
    if (JSON.parse(new TextDecoder().decode(lesson)).metadata[STAMP] === saved.content.metadata[STAMP])
      return;
    const files = [
      [`site/${path}`, lesson],
      [`work/${path}`, bytesOf(saved)],
    ];
    const { written } = await this.#run(
      "correct",
      files,
      "This lesson was corrected. Carrying your work over…",
    );
    const isUnchanged = (await this.storage.get(path))?.last_modified === saved.last_modified;
    if (isUnchanged) await this.#store(written); // otherwise another tab has saved it meanwhile
  }

  async zip() {
    const { written } = await this.#run("download", await this.#everything(), "Packing your work…");
    return new Blob([written.get(ZIP)], { type: "application/zip" });
  }

  /** Add the work in a zip to what is here. Return what to tell the student, and the paths that changed. */
  async restore(bytes) {
    const files = [...(await this.#everything()), [ZIP, bytes]];
    const { message, written } = await this.#run("restore", files, "Restoring your work…");
    return { message, paths: await this.#store(written) };
  }
}
