// A box of text with its faults marked in place. The marks are on a copy of the text that lies behind it.

import { button, fill, html } from "shell/dom.js";

/** Make a box for some lines of text, or with `single` for one line. */
export function createEditor({ label, placeholder, single = false, oninput }) {
  const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off" };
  const field = html("textarea", { "aria-label": label, placeholder, rows: 1, ...plain, oninput: changed });
  const copy = html("div", { class: "copy", "aria-hidden": "true" });
  const messages = html("ul", { class: "faults", "aria-live": "polite" });
  const sheet = html("div", { class: "sheet" }, html("div", {}, copy, field));
  const element = html("div", { class: single ? "typed single" : "typed" }, sheet, messages);

  function changed() {
    if (single && field.value.includes("\n")) field.value = field.value.replaceAll("\n", " ");
    draw([]);
    oninput(field.value);
  }

  function draw(faults) {
    const line = (text, index) => {
      const fault = faults.find(({ line }) => line === index + 1);
      if (!fault) return html("div", {}, text);
      const [before, rest] = split(text, fault.column);
      const [word] = rest.match(/^[\p{L}\p{N}_]+|^./u) ?? [""];
      return html("div", { class: "faulty" }, before, html("mark", {}, word || " "), rest.slice(word.length));
    };
    fill(copy, field.value.split("\n").map(line));
  }

  function goTo({ line, column }) {
    const lines = field.value.split("\n");
    const offset = [...lines.slice(0, line - 1), split(lines[line - 1] ?? "", column)[0]].join("\n").length;
    field.focus();
    field.setSelectionRange(offset, offset);
    copy.children[line - 1]?.scrollIntoView({ block: "nearest" });
  }

  function mark(faults) {
    const message = (fault) =>
      html(
        "li",
        {},
        button(`${single ? label : `Line ${fault.line}`}: ${fault.cause}`, () => goTo(fault)),
      );
    draw(faults);
    fill(messages, faults.map(message));
    field.setAttribute("aria-invalid", faults.length > 0);
  }

  function write(text) {
    if (field.value !== text) field.value = text; // which empties the browser's list for Ctrl+Z
    mark([]);
  }

  function insert(text) {
    field.focus();
    document.execCommand("insertText", false, text); // the only way to type that Ctrl+Z can undo
  }

  return { element, field, mark, write, insert };
}

/** Cut a line before a column. Columns count characters from 1, and a character may take two code units. */
function split(text, column) {
  const before = [...text].slice(0, column - 1).join("");
  return [before, text.slice(before.length)];
}
