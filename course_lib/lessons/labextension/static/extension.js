// The course's JupyterLab extension. It is written by hand as a module-federation container, so it has no build step.
(() => {
  const NAME = "linear-regression-course";
  const HERE = document.currentScript.src;

  let shared;
  async function borrow(name) {
    const [provider] = Object.values(shared[name.startsWith("@") ? name : `@jupyterlab/${name}`]);
    return (await provider.get())();
  }

  async function plugins() {
    const [rendermime, mainmenu, docmanager, services, apputils, notebook, ui] = await Promise.all(
      ["rendermime", "mainmenu", "docmanager", "services", "apputils", "notebook", "ui-components"].map(borrow),
    );
    const filebrowser = await borrow("filebrowser");
    const isInATab = (await borrow("coreutils")).PageConfig.getOption("courseSite") === "true";
    const [{ showPrices }, { addDownloads, fromServer }, { addProject }, { saveStills }, { addSlides }] = await Promise.all(
      ["dollars", "downloads", "project", "stills", "slides"].map((name) => import(new URL(`${name}.js`, HERE))),
    );
    const { handleRestarts } = await import(new URL("restarts.js", HERE));
    return [
      {
        id: `${NAME}:prices`,
        autoStart: true,
        requires: [rendermime.IRenderMimeRegistry],
        activate: (app, registry) => showPrices(registry),
      },
      isInATab
        ? await (await import(new URL("tab/plugin.js", HERE))).plugin(`${NAME}:tab`, borrow)
        : {
            id: `${NAME}:downloads`,
            autoStart: true,
            requires: [mainmenu.IMainMenu, docmanager.IDocumentManager],
            activate: (app, menu, documents) =>
              addDownloads(app, menu, documents, apputils, fromServer(app, services)),
          },
      {
        id: `${NAME}:project`,
        autoStart: true,
        requires: [filebrowser.IFileBrowserFactory],
        activate: (app, browsers) => addProject(app, browsers, apputils),
      },
      {
        id: `${NAME}:stills`,
        autoStart: true,
        requires: [notebook.INotebookTracker],
        activate: (app, notebooks) => saveStills(notebooks),
      },
      {
        id: `${NAME}:restarts`,
        autoStart: true,
        requires: [notebook.INotebookTracker],
        activate: (app, notebooks) => handleRestarts(notebooks, notebook.NotebookActions),
      },
      {
        id: `${NAME}:slides`,
        autoStart: true,
        requires: [notebook.INotebookTracker, apputils.ICommandPalette],
        activate: (app, notebooks, palette) =>
          addSlides(app, { notebooks, palette, actions: notebook.NotebookActions, ToolbarButton: ui.ToolbarButton }),
      },
    ];
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB[NAME] = {
    init: (scope) => {
      shared = scope;
    },
    get: async () => {
      const module = { __esModule: true, default: await plugins() };
      return () => module;
    },
  };
})();
