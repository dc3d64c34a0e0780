// A report is a list of blocks, which is shown as text or as a page.
import { columns, markup, plainText } from "@heddle/base";
import { writeOutput } from "../capacity/output.js";

export type Block =
  | string
  | { readonly heading: string }
  /** The first row names the columns. */
  | { readonly rows: readonly (readonly string[])[] }
  | { readonly diff: string }
  /** Only a page has it. Whatever of users' text is in it has been escaped. */
  | { readonly html: string };

const STYLE = `:root{color-scheme:light dark;font:15px/1.45 system-ui,sans-serif}body{max-width:1200px;margin:2rem auto;padding:0 1rem}
table{border-collapse:collapse;font-variant-numeric:tabular-nums}th,td{padding:.3rem .6rem;text-align:left;border-bottom:1px solid #8884}
th{font-size:.75rem}.scroll,pre{overflow-x:auto}.panels{display:grid;gap:0 2rem;grid-template-columns:repeat(auto-fit,minmax(min(100%,420px),1fr))}
svg{width:100%;max-width:760px}svg text{font-size:11px;fill:currentColor}svg line{stroke:#8885}svg .goal{stroke:currentColor;stroke-dasharray:4 3}
h2{font-size:1.15rem;margin-top:2rem}h3{font-size:.95rem;margin:1rem 0 0}h1,h2,h3,p{overflow-wrap:anywhere}
.key{margin-right:1rem;white-space:nowrap}.key i{display:inline-block;width:.8em;height:.8em;margin-right:.3em}
pre{padding:.6rem;background:#8881}ins,del{text-decoration:none}ins{background:#009e7340}del{background:#d55e0040}`;

export function tableOf<Item>(
  items: readonly Item[],
  cells: Readonly<Record<string, ((item: Item) => string) | false>>,
): Block {
  const shown = Object.entries(cells).flatMap(([name, cell]) => (cell ? { name, cell } : []));
  return { rows: [shown.map(({ name }) => name), ...items.map((item) => shown.map(({ cell }) => cell(item)))] };
}

export function asText(blocks: readonly Block[]): string {
  const parts = blocks.flatMap((block) => {
    if (typeof block === "string") return `${plainText(block)}\n\n`;
    if ("heading" in block) return `${plainText(block.heading)}:\n`;
    if ("diff" in block) return `${plainText(block.diff.trimEnd().replaceAll("\r\n", "\n"))}\n\n`;
    return "rows" in block ? `${columns(block.rows, { widest: 120 }).join("\n")}\n\n` : [];
  });
  return parts.join("").trimEnd();
}

function asHtml(block: Block): string {
  if (typeof block === "string") return `<p>${block.split("\n").map(markup).join("<br>")}</p>`;
  if ("heading" in block) return `<h2>${markup(block.heading)}</h2>`;
  if ("html" in block) return block.html;
  if ("diff" in block) {
    const tagOf = (line: string) => (line.startsWith("+") ? "ins" : line.startsWith("-") ? "del" : "span");
    const lines = block.diff.trimEnd().split(/\r?\n/);
    return `<pre>${lines.map((line) => `<${tagOf(line)}>${markup(line)}</${tagOf(line)}>`).join("\n")}</pre>`;
  }
  const rows = block.rows.map((cells, index) => {
    const tag = index === 0 ? "th" : "td";
    return `<tr>${cells.map((cell) => `<${tag}>${markup(cell)}</${tag}>`).join("")}</tr>`;
  });
  return `<div class="scroll"><table>${rows.join("\n")}</table></div>`;
}

/** One HTML file with no script and nothing to fetch. */
export const writePage = (file: string, title: string, blocks: readonly Block[]): Promise<void> =>
  writeOutput(
    file,
    `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>${markup(title)}</title><style>${STYLE}</style></head>
<body><h1>${markup(title)}</h1>
${blocks.map(asHtml).join("\n")}</body></html>
`,
    true,
    "--html",
  );
