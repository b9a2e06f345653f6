// Two entries in the File menu. lessons/downloads.py is the server's half.

const POLL_MS = 250;
const KERNEL_ON_ITS_WAY = ["restarting", "autorestarting", "starting", "initializing", "connecting"];

/** Say whether a notebook has cells that are running or waiting, or is restarting in order to run them. */
function isRunning(context) {
  const cells = Array.from(context.model.cells ?? []);
  return (
    cells.some((cell) => cell.executionState === "running") ||
    KERNEL_ON_ITS_WAY.includes(context.sessionContext.kernelDisplayStatus)
  );
}

/** Wait until the notebooks have their results, or the student chooses not to. */
async function resultsOf(contexts, Notification) {
  const busy = () => contexts.some((context) => !context.isDisposed && isRunning(context));
  if (!busy()) return;
  let wanted = true;
  const giveUp = () => {
    wanted = false;
  };
  const notice = Notification.emit("The download will start when the cells have finished running.", "info", {
    autoClose: false,
    actions: [{ label: "Do not wait", callback: giveUp }],
  });
  // Two quiet moments in a row, because there is one between a restart and the Run All that follows it.
  for (let quiet = 0; wanted && quiet < 2; quiet = busy() ? 0 : quiet + 1) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
  Notification.dismiss(notice);
}

/** Return a function that asks the Jupyter server for a download. */
export function fromServer(app, { ServerConnection }) {
  return async (what, path) => {
    const settings = app.serviceManager.serverSettings;
    const address = `${settings.baseUrl}course/${what}?path=${encodeURIComponent(path)}`;
    const response = await ServerConnection.makeRequest(address, {}, settings);
    if (response.ok) return response.blob();
    const { message } = await response.json().catch(() => ({}));
    throw new Error(message ?? "Your work is saved. Use File > Download.");
  };
}

export function openDocuments(app, documents) {
  const contexts = Array.from(app.shell.widgets("main"), (widget) => documents.contextForWidget(widget));
  return [...new Set(contexts.filter(Boolean))];
}

export async function saveAll(app, documents) {
  for (const context of openDocuments(app, documents)) {
    if (context.model.dirty) await context.save();
  }
}

/** `make(what, path)` returns the file to download. A browser tab cannot make the page to hand in. */
export function addDownloads(
  app,
  menu,
  documents,
  { Notification, showErrorMessage },
  make,
  canHandIn = true,
) {
  const current = () => app.shell.currentWidget && documents.contextForWidget(app.shell.currentWidget);

  async function saveAndDownload(what, path, name, contexts) {
    await resultsOf(contexts, Notification);
    await saveAll(app, documents);
    try {
      const link = document.createElement("a");
      link.href = URL.createObjectURL(await make(what, path));
      link.download = name;
      link.click();
    } catch (error) {
      await showErrorMessage("Nothing was downloaded", error.message);
    }
  }

  app.commands.addCommand("course:download-all", {
    label: "Download All My Work",
    execute: () => {
      const folder = (current()?.path ?? "").split("/").slice(0, -1).join("/");
      return saveAndDownload("work", folder, "my-lessons.zip", openDocuments(app, documents));
    },
  });
  app.commands.addCommand("course:hand-in", {
    label: "Download a Page to Hand In",
    isVisible: () => canHandIn,
    isEnabled: () => Boolean(current()?.path.endsWith(".ipynb")),
    execute: () => {
      const { path } = current();
      return saveAndDownload(
        "hand-in",
        path,
        path
          .split("/")
          .at(-1)
          .replace(/ipynb$/, "html"),
        [current()],
      );
    },
  });
  menu.fileMenu.addGroup([{ command: "course:download-all" }, { command: "course:hand-in" }], 6);
}
