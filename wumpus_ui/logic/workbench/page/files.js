// Opening and saving files. The program decodes them, so that they read as they do on the command line.

import { onRefusal, post } from "shell/api.js";
import { button, html } from "shell/dom.js";

const MAX_BYTES = 300_000;

export function openButton(title, take, complain) {
  const input = html("input", { type: "file", hidden: true, "aria-label": title, onchange: open });

  async function open() {
    const [file] = input.files;
    if (!file) return;
    if (file.size > MAX_BYTES) return complain(`${file.name} is too large for the workbench. Use the commands.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    input.value = ""; // so that the same file can be opened again
    post("logic-open", { name: file.name, base64 }).then(({ text }) => take(text), onRefusal(complain));
  }

  return [button(title, () => input.click()), input];
}

export function save(name, text) {
  const href = URL.createObjectURL(new Blob([text.endsWith("\n") ? text : `${text}\n`], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
