// Going from one try at a cave to another.

import { onRefusal } from "shell/api.js";
import { button, html } from "shell/dom.js";
import { beginGame } from "shell/tab.js";

export const addressOf = (wanted) => `#try-${wanted}`;

/** `tries` are those that have begun. A live program plays the later ones when they are asked for. */
export function createTries({ try: shown, tries, live }, player) {
  const isLatest = shown.number === tries.length;

  function goTo(wanted) {
    if (wanted <= tries.length) return location.assign(new URL(addressOf(wanted), location.href));
    const onBegun = () => history.replaceState(null, "", addressOf(wanted));
    const showRefusal = (message) => {
      menu.value = shown.number;
      player.error = message;
      player.pause();
    };
    player.pause();
    return beginGame(live, "try", { number: wanted }, onBegun).catch(onRefusal(showRefusal));
  }

  const options = Array.from({ length: live ? shown.of : tries.length }, (_, index) =>
    html("option", { value: index + 1, selected: index + 1 === shown.number }, `Try ${index + 1}`),
  );
  const menu = html(
    "select",
    { "aria-label": "Try", autocomplete: "off", onchange: () => goTo(Number(menu.value)) },
    options,
  );
  const next = button("Next try", () => goTo(shown.number + 1), { class: "primary" });

  return {
    menu,
    next,
    show(index) {
      const latestIsOver = isLatest ? player.result : tries.at(-1).result;
      const open = tries.length + (latestIsOver ? 1 : 0); // a person skips no try
      for (const option of options) option.disabled = Boolean(live?.human) && option.value > open;
      next.hidden = !(player.result && index === player.last && shown.number < options.length);
    },
  };
}
