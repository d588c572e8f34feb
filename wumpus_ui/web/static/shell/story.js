// What happened, in words and points: the caption of this step, the action log and the score by item.

import { button, fill, html, number, panel, signed } from "shell/dom.js";
import { createList } from "shell/list.js";

/** Say how a game ended. The text of a forfeit gives only its cause. */
export const gameOver = ({ outcome, text }) =>
  `Game over: ${outcome === "forfeited" && !text.includes(outcome) ? "forfeited: " : ""}${text}`;

/** Give the score at a step. A forfeit makes no frame, so its price is in the result alone. */
export const scoreAt = ({ frames, last, result }, index) =>
  (index === last ? result?.score : null) ?? frames[index].score;

export function createCaption(player) {
  const element = html("div", { class: "caption", role: "status", "aria-label": "This step" });
  return {
    element,
    show(index) {
      const { action, reason } = player.frames[index];
      const result = index === player.last && player.result;
      element.setAttribute("aria-live", player.running ? "off" : "polite");
      fill(
        element,
        html("h2", {}, index ? [`Step ${number(index)} `, html("b", {}, action)] : "The start"),
        result && html("strong", { class: "result" }, gameOver(result)),
        html("p", {}, reason || (index === 0 && !result && opening(player))),
      );
    },
  };
}

const opening = ({ live }) =>
  live?.human
    ? `You are playing. ${live.tick ? "Your first move starts the clock, and Esc pauses it" : "Make the first move"}.`
    : "Press STEP for one action, or RUN ALL for the whole game.";

export function createLog(player) {
  function drawRow(row) {
    const index = row + 1;
    const { action, reason, score, gains } = player.frames[index];
    const gain = score - player.frames[row].score || 0; // a game may keep no score here
    const parts = Object.entries(gains ?? {}); // where the gain goes to several items of the score
    const itemised = parts.map(([item, points]) => `${item} ${signed(points)}`).join(", ");
    const shown = gains ? parts.map(([, points]) => signed(points)).join(" ") : gain !== 0 && signed(gain);
    return button(
      [
        html("span", { class: "ordinal" }, index),
        html("b", {}, action),
        html("span", { class: "gain", title: gains && itemised }, shown),
        html("span", { class: "reason" }, reason),
      ],
      () => player.seek(index),
      { title: `${action}\n${reason}`.trim(), tabindex: -1, "aria-current": index === player.index && "step" },
    );
  }
  const list = createList({ name: "Actions", rowHeight: 42, drawRow });
  return {
    element: panel({ title: "Action log", kind: "log" }, list.element),
    show: (index) => list.show(player.reached, index - 1),
  };
}

export function createScore(player) {
  const total = html("b", { class: "total" });
  const items = html("dl");
  const comparison = html("p", { class: "comparison" }); // what the final score means, if the game says
  return {
    element: panel({ title: "Score", note: total, kind: "score" }, items, comparison),
    show(index) {
      let changed = index;
      while (changed > 0 && !player.frames[changed].points) changed--;
      const points = Object.entries(player.frames[changed].points ?? {});
      const score = scoreAt(player, index);
      if (score !== player.frames[index].score) points.push(["forfeit", score - player.frames[index].score]);
      total.textContent = number(score);
      comparison.textContent = (index === player.last && player.result?.comparison) || "";
      comparison.hidden = !comparison.textContent;
      fill(
        items,
        points.map(([item, sum]) => html("div", {}, html("dt", {}, item), html("dd", {}, signed(sum)))),
      );
    },
  };
}
