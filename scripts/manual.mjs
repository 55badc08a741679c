// Renders docs/ as the site's manual: a page for each, and the text that its search reads.

import { statSync } from "node:fs";
import { cp, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import markdownIt from "markdown-it";
import { root } from "./tools.mjs";

/** @typedef {import("../web/manual/search.js").Section} Section */

const docs = join(root, "docs");
const markdown = markdownIt({ highlight });
const { escapeHtml } = markdown.utils;

// Wide tables and long lines scroll, so the keyboard must be able to reach them.
markdown.renderer.rules.table_open = () => '<div class="table" tabindex="0"><table>';
markdown.renderer.rules.table_close = () => "</table></div>";

// A browser would break a line between an option's two hyphens.
markdown.renderer.rules.code_inline = (tokens, place) => {
  const code = escapeHtml(tokens[place].content);
  return `<code>${code.replace(/(?<!\S)--[\w-]+/g, '<span class="option">$&</span>')}</code>`;
};

/**
 * @param {string} code
 * @param {string} language
 */
function highlight(code, language) {
  let html = "";
  const put = (/** @type {string} */ text, classes = "") => {
    html += classes ? `<span class="${classes}">${escapeHtml(text)}</span>` : escapeHtml(text);
  };
  if (language === "js") {
    const tree = javascriptLanguage.parser.parse(code);
    highlightCode(code, tree, classHighlighter, put, () => put("\n"));
  } else {
    put(code);
  }
  return `<pre tabindex="0"><code>${html}</code></pre>`;
}

/**
 * The anchor that GitHub gives to a heading, so that the same links work in both places.
 * @param {string} heading
 */
function anchorOf(heading) {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\d _-]/gu, "")
    .replaceAll(" ", "-");
}

/** @typedef {ReturnType<typeof markdown.parse>} Tokens */

/**
 * Points a link at a rendered page, or at a file to download, which it adds to `files`. Gives false
 * if it leads to a part of the repository that the site lacks.
 * @param {Tokens[number]} link
 * @param {string} page
 * @param {Set<string>} files Paths from docs/.
 */
function relink(link, page, files) {
  const address = String(link.attrGet("href"));
  if (URL.canParse(address)) {
    link.attrSet("target", "_blank");
    return true;
  }
  const [path] = address.split("#");
  const target = posix.join(posix.dirname(page), path);
  if (path === "" || path.endsWith(".md")) {
    link.attrSet("href", address.replace(/\.md(?=#|$)/, ".html"));
    return !target.startsWith("..");
  }
  if (!statSync(join(docs, target)).isFile()) return false;
  files.add(target);
  link.attrSet("href", posix.relative(posix.dirname(page), copyOf(target)));
  link.attrSet("download", "");
  return true;
}

/**
 * Where a linked file lies, from the manual's folder.
 * @param {string} file Its path from docs/.
 */
function copyOf(file) {
  return posix.join("files", posix.join("docs", file));
}

/**
 * A link that would lead nowhere becomes plain text.
 * @param {Tokens} tokens
 * @param {string} page
 * @param {Set<string>} files
 */
function relinkAll(tokens, page, files) {
  let isKept = true;
  for (const token of tokens) {
    if (token.type === "link_open") isKept = relink(token, page, files);
    if (token.type.startsWith("link_")) token.hidden = !isKept;
  }
}

/**
 * Gives each heading its anchor, and splits the text at them.
 * @param {Tokens} tokens
 * @param {string} path
 */
function sectionsOf(tokens, path) {
  /** @type {Section[]} */
  const sections = [];
  for (const [place, token] of tokens.entries()) {
    const parts = token.children?.map(({ content, type }) =>
      type === "softbreak" ? " " : content,
    );
    const text = parts?.join("") ?? token.content;
    const opener = tokens[place - 1];
    if (opener?.type === "heading_open") {
      opener.attrSet("id", anchorOf(text));
      const page = sections[0]?.heading ?? text;
      sections.push({ address: `${path}#${anchorOf(text)}`, page, heading: text, text: "" });
    } else if (text && sections.length > 0) {
      sections[sections.length - 1].text += `${text} `;
    }
  }
  return sections;
}

/**
 * @param {string} title
 * @param {string} content
 * @param {string} top The way from the page to the manual's folder.
 */
function pageAround(title, content, top) {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)} · Formicary</title>
<link rel="icon" href="${top}../icon.svg">
<link rel="stylesheet" href="${top}manual.css">
<script type="module" src="${top}manual.js"></script>
</head>
<body>
<header>
<nav aria-label="Manual">
<a class="studio" href="${top}../">Studio</a>
<a href="${top}index.html">Contents</a>
<a href="${top}tutorial.html">Tutorial</a>
<a href="${top}api.html">API</a>
</nav>
<input type="search" aria-label="Search the manual" placeholder="Search">
</header>
<main>
<section class="results" aria-label="Search results" hidden></section>
<article>
${content}</article>
</main>
</body>
</html>
`;
}

/** @param {string} folder */
export async function writeManual(folder) {
  const names = await readdir(docs, { recursive: true });
  const pages = names
    .filter((name) => name.endsWith(".md"))
    .map((name) => name.replaceAll("\\", "/"));
  /** @type {Section[]} */
  const index = [];
  /** @type {Set<string>} */
  const files = new Set();
  for (const page of pages.sort()) {
    const path = page.replace(/\.md$/, ".html");
    const tokens = markdown.parse(await readFile(join(docs, page), "utf8"), {});
    for (const { children } of tokens) relinkAll(children ?? [], page, files);
    const sections = sectionsOf(tokens, path);
    index.push(...sections);
    const content = markdown.renderer.render(tokens, markdown.options, {});
    const top = "../".repeat(page.split("/").length - 1);
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), pageAround(sections[0].page, content, top));
  }
  await writeFile(join(folder, "sections.json"), JSON.stringify(index));
  for (const file of files) await cp(join(docs, file), join(folder, copyOf(file)));
  await cp(join(docs, "images"), join(folder, "images"), { recursive: true });
}
