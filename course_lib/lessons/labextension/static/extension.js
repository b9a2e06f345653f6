// The course's JupyterLab extension. It is written by hand as a module-federation container, so it has no build step.
(() => {
  const NAME = "linear-regression-course";
  const SLIDES = new URL("slides.js", document.currentScript.src).href;
  const PROJECT = new URL("project.js", document.currentScript.src).href;

  // Code and addresses, then formulas, then any other dollar sign. pages/dollars.py explains it, and a test
  // holds the two to the same text.
  const RULE = new RegExp(
    String.raw`^ *(?<fence>\x60{3,}|~{3,})[\s\S]*?^ *\k<fence>|(?<ticks>\x60+)(?:[^\n]|\n(?!\s*\n))+?\k<ticks>|(?<=\n\n)(?: {4}(?! *(?:[-*+]|\d+\.) ).*\n?)+|<!--[\s\S]*?-->|<code>[\s\S]*?</code>|<pre>[\s\S]*?</pre>|\]\([^)\s]*\)|https?://[^\s<>$]*(?:\$[^\s<>$]+)*|(?<==)"[^"\n]*"(?=[^<>\n]*>)|(?<formula>\$\$(?:[^\n]|\n(?!\s*\n))+?\$\$|\$\$\s*\n[^$]+\$\$|\\begin\{(?<environment>[a-z]+\*?)\}[\s\S]*?\\end\{\k<environment>\}|\\\\\([\s\S]+?\\\\\)|\\\\\[[\s\S]+?\\\\\]|\$(?=\\[a-zA-Z])(?:\\[\s\S]|[^$\x60\\\n]|\n(?!\s*\n))+\$|\$(?=[^$]*\\[a-zA-Z])(?:\\[\s\S]|[^$\x60\\\n]|\n(?!\s*\n))+\$(?!\d)|(?<!\d)\$(?![\s)/,]|\d[^$=+^_]*\b[a-z]{2,} )(?:\\[\s\S]|[^$\x60\\\n]|\n(?!\s*\n))+(?<![\s(])\$(?!\d)|(?<!\d)\$(?![\d)/,])(?=[^$]*[=^_+]|\s*\w\s*\$)(?:\\[\s\S]|[^$\x60\\\n]|\n(?!\s*\n))+\$(?!\d))|(?<price>\\{0,2}\$)`,
    "gm",
  );

  /** Write each dollar sign that is no part of a formula in the one way that JupyterLab shows as it is. */
  function withPricesProtected(markdown) {
    return markdown.replace(RULE, (piece, ...rest) => (rest.at(-1).price ? "<span>\\$</span>" : piece));
  }

  /** Change what is shown, and never the cell's source. */
  function showPrices(registry) {
    const usual = registry.getFactory("text/markdown");
    const createRenderer = (options) => {
      const renderer = usual.createRenderer(options);
      const render = renderer.render.bind(renderer);
      renderer.render = (model) => {
        const markdown = withPricesProtected(String(model.data["text/markdown"]));
        const { trusted, metadata } = model;
        return render({ trusted, metadata, data: { "text/markdown": markdown } });
      };
      return renderer;
    };
    registry.addFactory({ ...usual, createRenderer }, registry.getRank("text/markdown"));
  }

  function addDownloads(app, menu, documents, { ServerConnection }, { showErrorMessage }) {
    const current = () => app.shell.currentWidget && documents.contextForWidget(app.shell.currentWidget);

    async function saveAndDownload(what, path, name) {
      const open = new Set(Array.from(app.shell.widgets("main"), (widget) => documents.contextForWidget(widget)));
      for (const context of open) {
        if (context?.model.dirty) await context.save();
      }
      const settings = app.serviceManager.serverSettings;
      const address = `${settings.baseUrl}course/${what}?path=${encodeURIComponent(path)}`;
      const response = await ServerConnection.makeRequest(address, {}, settings);
      if (!response.ok) {
        const { message } = await response.json().catch(() => ({}));
        return showErrorMessage("Nothing was downloaded", message ?? "Your work is saved. Use File > Download.");
      }
      const link = document.createElement("a");
      link.href = URL.createObjectURL(await response.blob());
      link.download = name;
      link.click();
    }

    app.commands.addCommand("course:download-all", {
      label: "Download All My Work",
      execute: () => {
        const folder = (current()?.path ?? "").split("/").slice(0, -1).join("/");
        return saveAndDownload("work", folder, "my-lessons.zip");
      },
    });
    app.commands.addCommand("course:hand-in", {
      label: "Download a Page to Hand In",
      isEnabled: () => Boolean(current()?.path.endsWith(".ipynb")),
      execute: () => {
        const { path } = current();
        return saveAndDownload("hand-in", path, path.split("/").at(-1).replace(/ipynb$/, "html"));
      },
    });
    menu.fileMenu.addGroup([{ command: "course:download-all" }, { command: "course:hand-in" }], 6);
  }

  let shared;
  async function borrow(name) {
    const [provider] = Object.values(shared[`@jupyterlab/${name}`]);
    return (await provider.get())();
  }

  async function plugins() {
    const [rendermime, mainmenu, docmanager, services, apputils, notebook, ui] = await Promise.all(
      ["rendermime", "mainmenu", "docmanager", "services", "apputils", "notebook", "ui-components"].map(borrow),
    );
    const { addSlides } = await import(SLIDES);
    const [{ addProject }, filebrowser] = await Promise.all([import(PROJECT), borrow("filebrowser")]);
    return [
      {
        id: `${NAME}:prices`,
        autoStart: true,
        requires: [rendermime.IRenderMimeRegistry],
        activate: (app, registry) => showPrices(registry),
      },
      {
        id: `${NAME}:downloads`,
        autoStart: true,
        requires: [mainmenu.IMainMenu, docmanager.IDocumentManager],
        activate: (app, menu, documents) => addDownloads(app, menu, documents, services, apputils),
      },
      {
        id: `${NAME}:project`,
        autoStart: true,
        requires: [filebrowser.IFileBrowserFactory],
        activate: (app, browsers) => addProject(app, browsers, apputils),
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
