// Opening, saving and copying. The program decodes a file, so that it reads as it does on the command line.

import { onRefusal, post } from "shell/api.js";
import { button, dialog, fill, html } from "shell/dom.js";

const MAX_BYTES = 300_000;

export function openButton(title, take, complain) {
  const input = html("input", { type: "file", hidden: true, "aria-label": title, onchange: open });

  async function open() {
    const [file] = input.files;
    if (!file) return;
    if (file.size > MAX_BYTES)
      return complain(`${file.name} is too large for the workbench. Use the commands.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    input.value = ""; // so that the same file can be opened again
    post("logic-open", { name: file.name, base64 }).then(({ text }) => take(text), onRefusal(complain));
  }

  return [button(title, () => input.click()), input];
}

export function save(name, text) {
  const href = URL.createObjectURL(
    new Blob([text.endsWith("\n") ? text : `${text}\n`], { type: "application/octet-stream" }),
  );
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** A button that copies some text. Where the browser forbids that, it shows the text to be copied by hand. */
export function copier(name, textOf) {
  const element = button(name, async () => {
    const text = textOf();
    if (!text) return;
    try {
      await navigator.clipboard.writeText(text);
      element.textContent = `${name} ✓`;
      setTimeout(() => fill(element, name), 1500);
    } catch {
      const field = html("textarea", { readonly: true, rows: 12, cols: 70, "aria-label": name }, text);
      const box = dialog({ title: `Copy this ${name}`, kind: "copying" }, field);
      box.addEventListener("close", () => box.remove());
      box.showModal();
      field.select();
    }
  });
  return element;
}
