// Show prices in Markdown as they were typed. dollars.txt holds the rule, and explains it.

async function readRule() {
  const text = await (await fetch(new URL("dollars.txt", import.meta.url))).text();
  const parts = {};
  const expanded = (name) => `(?:${parts[name].join("|")})`;
  let current;
  for (const line of text.split(/\r?\n/)) {
    const heading = line.match(/^\[(\w+)\]$/);
    if (heading) {
      current = heading[1];
      parts[current] = [];
    } else if (line && !line.startsWith("#")) {
      parts[current].push(line.replace(/\{\{(\w+)\}\}/g, (_, name) => expanded(name)));
    }
  }
  return new RegExp(expanded("rule"), "gm");
}

export const PIECES = await readRule();

/** Write each dollar sign that is no part of a formula in the one way that JupyterLab shows as it is. */
function withPricesProtected(markdown) {
  return markdown.replace(PIECES, (piece, ...rest) => (rest.at(-1).price ? "<span>\\$</span>" : piece));
}

/** Change what is shown, and never the cell's source. */
export function showPrices(registry) {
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
