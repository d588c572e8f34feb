// Files that a user opens and saves.

import { Refusal } from "shell/api.js";
import { html } from "shell/dom.js";

const MAX_BYTES = 300_000; // as base64, they still fit in a request

/** Give a file's bytes, not its text: the program knows more encodings than a browser would guess. */
export async function base64Of(file) {
  if (file.size > MAX_BYTES) throw new Refusal(`${file.name} is too large for the page (over 300 kB).`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal(`${file.name} cannot be read, or has changed. Choose it again.`);
  });
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
}

export function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
