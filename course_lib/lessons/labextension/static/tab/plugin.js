// What the course adds to JupyterLite, where there is no server and the work lives in the browser.

import { addDownloads, openDocuments, saveAll } from "../downloads.js";
import { kernelsCanReachFiles, mendRequests, separateKernels } from "./kernels.js";
import { Notice } from "./notice.js";
import { watchDrive } from "./saving.js";
import { Storage } from "./storage.js";
import { Work } from "./work.js";

const RESTORE = "course:restore";
const MESSAGE_MS = 10_000;

function chooseZip(use) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".zip" });
  input.onchange = async () => use(new Uint8Array(await input.files[0].arrayBuffer()));
  input.click();
}

/** Keep the open file's name in the address, so that a reload or a bookmark comes back to it. */
function keepInAddress(app, documents) {
  const update = () => {
    const context = app.shell.currentWidget && documents.contextForWidget(app.shell.currentWidget);
    const address = new URL(location.href);
    address.search = context ? `?path=${encodeURIComponent(context.path)}` : "";
    history.replaceState(history.state, "", address);
  };
  app.restored.then(() => {
    app.shell.currentChanged.connect(update);
    app.shell.currentPathChanged.connect(update);
    if (app.shell.currentWidget) update();
  });
}

/** @param {string} id @param {(name: string) => Promise<any>} borrow returns one of the app's modules */
export async function plugin(id, borrow) {
  const [apputils, coreutils, docmanager, mainmenu, services] = await Promise.all(
    ["apputils", "coreutils", "docmanager", "mainmenu", "services"].map(borrow),
  );
  const [{ DriveContentsProcessor }, { IKernelClient }, { IServiceWorkerManager }, { Widget }] =
    await Promise.all(
      ["@jupyterlite/contents", "@jupyterlite/kernel", "@jupyterlite/server", "@lumino/widgets"].map(borrow),
    );
  const { Notification, showErrorMessage } = apputils;

  function activate(app, menu, documents, drive, serviceWorker, kernelClient) {
    const baseUrl = coreutils.PageConfig.getBaseUrl();
    const storage = new Storage(drive);
    const work = new Work(baseUrl, storage, Notification);
    const notice = new Notice(app, Widget, baseUrl);

    mendRequests(DriveContentsProcessor);
    const processor = new DriveContentsProcessor({ contentsManager: app.serviceManager.contents });
    separateKernels(serviceWorker, processor, kernelClient);
    const kernelsCanStart = kernelsCanReachFiles(serviceWorker).then((can) => can || notice.cutOff());

    async function opening(path) {
      await kernelsCanStart;
      try {
        await work.site;
        await work.correct(path);
      } catch (error) {
        Notification.warning(`${path} is as you left it. It could not be updated: ${error.message}`, {
          autoClose: MESSAGE_MS,
        });
      }
    }

    async function restore(bytes) {
      try {
        await saveAll(app, documents);
        const { message, paths } = await work.restore(bytes);
        const changed = openDocuments(app, documents).filter(({ path }) => paths.includes(path));
        await Promise.all(changed.map((context) => context.revert()));
        Notification.success(message, { autoClose: MESSAGE_MS });
      } catch (error) {
        await showErrorMessage("Your work was not restored", error.message);
      }
    }

    async function zip() {
      const blob = await work.zip();
      notice.downloaded();
      return blob;
    }

    watchDrive(drive, storage, {
      opening,
      worked: () => notice.worked(),
      uploadedWork: restore,
      keptOtherTabs: (copy) =>
        Notification.info(`The other tab's version is kept, as ${copy}`, { autoClose: false }),
    });
    addDownloads(app, menu, documents, apputils, zip, false);
    app.commands.addCommand(RESTORE, {
      label: "Restore My Work from a Zip…",
      execute: () => chooseZip(restore),
    });
    menu.fileMenu.addGroup([{ command: RESTORE }], 6);
    keepInAddress(app, documents);
    // As in JupyterLab, let a control see a key before the shortcuts do. An explorer needs the arrows.
    app._bubblingKeydown = true;
    // A phone or a tablet may end a tab that is out of sight, with no warning.
    document.addEventListener("visibilitychange", () => document.hidden && saveAll(app, documents));
  }

  const requires = [mainmenu.IMainMenu, docmanager.IDocumentManager, services.IDefaultDrive];
  return { id, autoStart: true, requires: [...requires, IServiceWorkerManager, IKernelClient], activate };
}
