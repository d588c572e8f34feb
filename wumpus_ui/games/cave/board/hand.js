// Playing by hand: the keys, the buttons for a touch screen, and the KB's advice.

import { onRefusal } from "shell/api.js";
import { button, fill, html, ignoreRestOfClick, number } from "shell/dom.js";
import { restartButtons } from "wumpus/restart.js";
import { ARROWS, HEADINGS } from "wumpus/rooms.js";

const GLYPHS = { west: "←", north: "↑", south: "↓", east: "→" };
const DEEDS = { s: "Shoot", g: "Grab", c: "Climb", h: "Heal" };
const ENDINGS = { won: "You won!", died: "You died.", ended: "The game is over." };
const BY_LEFT_TURNS = [["forward"], ["left"], ["left", "left"], ["right"]];

/** The actions that turn the agent to a heading, or the step forward if it faces that way. */
function towards(wanted, heading) {
  const order = Object.keys(HEADINGS);
  return BY_LEFT_TURNS[(order.indexOf(wanted) - order.indexOf(heading) + 4) % 4];
}

export function createHand(player, { setup: { actions }, try: shown }, history) {
  const isLastTry = shown?.number === shown?.of;
  const deeds = Object.entries(DEEDS).filter(([, deed]) => actions.includes(deed.toLowerCase()));
  const go = (wanted) => player.act(({ heading }) => towards(wanted, heading));
  const perform = (deed) => player.act(() => [deed.toLowerCase()]);
  const takeAdvice = () => player.act(({ advice }) => (advice ? [advice.action] : []));

  const advice = html("p", { class: "advice", role: "status", tabindex: -1, "aria-label": "Advice" });
  const pad = html(
    "div",
    { class: "pad", role: "group", "aria-label": "Your move" },
    Object.entries(GLYPHS).map(([heading, glyph]) =>
      button(glyph, () => go(heading), { "aria-label": `Go ${heading}` }),
    ),
    deeds.map(([, deed]) => button(deed, () => perform(deed))),
    button("Take advice", takeAdvice),
  );

  const reporting = (request) => () => request().catch(onRefusal((message) => fill(advice, message)));
  const restarts = html("div", { class: "pad" }, restartButtons(player.live, reporting));

  return {
    element: html("div", { class: "hand" }, pad, restarts, advice),
    keys: [
      // `once`: a key that is held down must not march the agent into a pit.
      {
        keys: Object.keys(ARROWS),
        does: "Turn that way, or step",
        once: true,
        run: (key) => go(ARROWS[key]),
      },
      ...deeds.map(([key, deed]) => ({
        keys: [key],
        does: deed,
        once: true,
        run: () => perform(deed),
      })),
      { keys: ["a"], does: "Take the KB's advice", run: takeAdvice },
    ],
    show(index) {
      const given = player.frames[index].advice;
      fill(advice, given && ["The KB advises ", html("b", {}, given.action), `: ${given.reason}`]);
      const { result, last } = player;
      const hadFocus = pad.contains(document.activeElement);
      if (result && !pad.hidden) ignoreRestOfClick();
      [pad.hidden, restarts.hidden] = [Boolean(result), !(result && isLastTry)];
      if (result && hadFocus) advice.focus({ preventScroll: true });
      if (!result || index < last) return;
      const ending = history.ending(result.outcome, last);
      fill(advice, html("b", { class: `ending ${ending}` }, `${ENDINGS[ending]} Score ${number(result.score)}`));
    },
  };
}
