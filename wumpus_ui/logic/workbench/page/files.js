// Opening and copying. The program decodes a file, so that it reads as it does on the command line.

import { onRefusal, post } from "shell/api.js";
import { button, dialog, fill, html } from "shell/dom.js";
import { base64Of } from "shell/files.js";

export function openButton(title, take, complain, more = {}) {
  const input = html("input", { type: "file", hidden: true, "aria-label": title, onchange: choose });

  function choose() {
    const [file] = input.files;
    if (file) open(file).catch(onRefusal(complain));
    input.value = ""; // so that the same file can be opened again
  }

  async function open(file) {
    const { text } = await post("logic-open", { name: file.name, base64: await base64Of(file), ...more });
    take(text);
  }

  return [button(title, () => input.click()), input];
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
