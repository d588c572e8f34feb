// The blocks of a document (kb/documents.py) as elements. Whatever has the class "unit" is a step of the work.

import { html } from "shell/dom.js";

const MARK = "\0"; // stands on each side of a formula
const MAX_INDENT = 16;

export const words = (text) => text.split(MARK).map((part, n) => (n % 2 ? html("code", {}, part) : part));

export const bare = (text) => text.replaceAll(MARK, "");

const cell = (text) => html("td", { class: text === "T" && "true" }, words(text));

const row = (cells) => html("tr", { class: "unit" }, cells.map(cell));

const table = (kind, rows, head) => html("table", { class: kind }, head, html("tbody", {}, rows.map(row)));

function indented([depth, text]) {
  const line = html("li", { class: "unit" }, depth > MAX_INDENT && `[${depth}] `, words(text));
  line.style.setProperty("--depth", Math.min(depth, MAX_INDENT));
  return line;
}

const BLOCKS = {
  Paragraph: (block) => html("p", { class: "unit" }, words(block.words)),
  Heading: (block) => html("h3", {}, words(block.words)),
  Fields: ({ rows }) => table("fields", rows),
  Outline: ({ rows }) => html("ol", { class: "outline" }, rows.map(indented)),
  Numbered: ({ caption, rows, start }) =>
    table(
      "numbered",
      rows.map((cells, n) => [`${start + n}`, ...cells]),
      html("caption", {}, words(caption)),
    ),
  Table: ({ heads, rows }) =>
    table(
      "truths",
      rows,
      html(
        "thead",
        {},
        html(
          "tr",
          {},
          heads.map((head) => html("th", { scope: "col" }, words(head))),
        ),
      ),
    ),
};

export const drawBlocks = (blocks) => blocks.map((block) => BLOCKS[block.kind](block));
