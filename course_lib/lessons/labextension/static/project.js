// "Start a Project with This Table", in the menu of a file. Python does the work, in a kernel of its own that
// lasts only that long. So no Jupyter server is needed, and it works in JupyterLite too.

const COMMAND = "course:start-project";
const TABLE = /\.(csv|tsv|tab|txt|dat|xls[xmb]?|ods|dta|gz|bz2|xz|zip)$/i;

/**
 * Call `answer` in course_lib.lessons.project, and return its reply.
 * @param {any} kernel @param {object} request
 */
async function ask(kernel, request) {
  // JSON's string is also a Python string, so a file's name can never run as code.
  const argument = JSON.stringify(JSON.stringify(request));
  const future = kernel.requestExecute({
    code: `from course_lib.lessons.project import answer\nprint(answer(${argument}))`,
  });
  let printed = "";
  future.onIOPub = (/** @type {any} */ { content }) => {
    if (content.name === "stdout") printed += content.text;
  };
  const { content } = await future.done;
  if (content.status !== "ok") throw new Error(`${content.ename}: ${content.evalue}`);
  const reply = JSON.parse(printed.trim().split("\n").at(-1) ?? "");
  if (reply.error) throw new Error(reply.error);
  return reply;
}

/**
 * Ask which column to predict, and write the notebook beside the file. Return its path, or null if cancelled.
 * @param {any} app @param {any} apputils @param {{name: string, path: string}} file
 */
async function writeProject(app, { InputDialog }, { name, path }) {
  const { sessions, kernelspecs } = app.serviceManager;
  await app.serviceManager.ready;
  const session = await sessions.startNew({
    name: `Project on ${name}`,
    path: `${path}.${Math.random().toString(36).slice(2)}`, // the kernel starts in this path's folder
    type: "console",
    kernel: { name: kernelspecs.specs.default },
  });
  try {
    const { targets } = await ask(session.kernel, { file: name });
    let target = null;
    if (targets.length) {
      const label = "Which column do you want to predict?";
      const choice = await InputDialog.getItem({ title: "Start a project", label, items: targets });
      if (!choice.button.accept) return null;
      target = choice.value;
    }
    const { notebook } = await ask(session.kernel, { file: name, target });
    return path.slice(0, -name.length) + notebook;
  } finally {
    await session.shutdown();
  }
}

/** @param {any} app @param {any} browsers @param {any} apputils */
export function addProject(app, browsers, apputils) {
  const { Notification, showErrorMessage } = apputils;
  const selected = () => [...(browsers.tracker.currentWidget?.selectedItems() ?? [])][0];
  app.commands.addCommand(COMMAND, {
    label: "Start a Project with This Table",
    isVisible: () => TABLE.test(selected()?.name ?? ""),
    execute: async () => {
      const file = selected();
      const waiting = Notification.emit("Starting your project…", "in-progress", { autoClose: false });
      try {
        const path = await writeProject(app, apputils, file);
        if (path) await app.commands.execute("docmanager:open", { path });
      } catch (error) {
        showErrorMessage("No project was started", /** @type {Error} */ (error).message);
      } finally {
        Notification.dismiss(waiting);
      }
    },
  });
  app.contextMenu.addItem({ command: COMMAND, selector: '.jp-DirListing-item[data-isdir="false"]', rank: 2 });
}
