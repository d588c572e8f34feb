// Opening a map, the user's own or a bundled one, and choosing who plays it under which rules.

import { onRefusal, Refusal } from "shell/api.js";
import { button, dialog, fill, html } from "shell/dom.js";
import { postAbout } from "shell/tab.js";
import { choice, field, row } from "wumpus/editor.js";

const MAX_BYTES = 300_000; // as base64, they still fit in a request

export function openButton(game, player) {
  let opener = null;
  return button("Open map", () => {
    player.pause();
    opener ??= createOpener(game);
    opener.showModal();
  });
}

function createOpener({ title, setup, live }) {
  const bundled = choice(live.maps, title);
  const file = html("input", { type: "file" });
  const [rules, agent] = [choice(Object.keys(live.rules), setup.rules), choice(live.agents, setup.agent)];
  const message = html("div", { role: "alert" });
  bundled.addEventListener("change", () => file.form.reset()); // the later choice counts

  async function play() {
    const map = file.files.length ? await read(file.files[0]) : { name: bundled.value };
    await postAbout(live, "open", { ...map, rules: rules.value, agent: agent.value });
    location.reload(); // the program's page now holds the new game
  }

  function submit() {
    fill(message, "Opening…");
    play().catch(onRefusal((cause) => fill(message, html("pre", { class: "error" }, cause))));
  }

  const form = html(
    "div",
    { class: "settings" },
    row(field("A bundled map", bundled)),
    html("form", { class: "row" }, field("Or your own file", file)),
    row(field("Rules", rules), field("Agent", agent)),
    row(button("Play", submit, { class: "primary" })),
    message,
  );
  return dialog({ title: "Open a map", kind: "opener" }, form);
}

/** Send bytes, not text: the program knows more encodings than a browser would guess. */
async function read(file) {
  if (file.size > MAX_BYTES) throw new Refusal(`${file.name} is too large for the page (over 300 kB).`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal(`${file.name} cannot be read, or has changed. Choose it again.`);
  });
  const content = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  return { name: file.name, content };
}
