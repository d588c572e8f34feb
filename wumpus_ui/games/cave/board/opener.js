// Opening a map, the user's own or a bundled one, and choosing who plays it under which rules.

import { onRefusal } from "shell/api.js";
import { button, dialog, fill, html } from "shell/dom.js";
import { base64Of } from "shell/files.js";
import { beginGame } from "shell/tab.js";
import { choice, field, row } from "wumpus/editor.js";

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
    const [own] = file.files;
    const map = own ? { name: own.name, content: await base64Of(own) } : { name: bundled.value };
    await beginGame(live, "open", { ...map, rules: rules.value, agent: agent.value });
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
  const element = dialog({ title: "Open a map", kind: "opener" }, form);
  for (const event of ["change", "close"]) element.addEventListener(event, () => fill(message));
  return element;
}
