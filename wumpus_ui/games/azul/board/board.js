// The board of Azul: the table, what a person is to do, and each player's mat.

import { button, fill, html } from "shell/dom.js";
import { gameOver } from "shell/story.js";
import { drawMat } from "azul/mat.js";
import { Pick } from "azul/pick.js";
import { drawRules } from "azul/rules.js";
import { drawScoring, endsRound } from "azul/scoring.js";
import { drawTable } from "azul/table.js";
import { COLOURS } from "azul/tiles.js";

export function createBoard(game, player) {
  const table = html("div", { class: "table" });
  const prompt = html("p", { class: "prompt", role: "status", "aria-label": "Your move" });
  const mats = html("div", { class: "mats" });
  const stage = html("div", { class: `azul seats-${game.agents.length}` }, table, game.live?.human && prompt, mats);
  let pick = null; // while a person is to move in the frame on show
  let waiting = false; // for the answer to a move

  async function onMove(name) {
    if (waiting) return;
    waiting = true;
    await player.act(() => [name], { alone: true });
    waiting = false;
    if (endsRound(player.frames[player.index])) onChange();
    else await playOn();
  }

  /** Show the others' moves one by one, up to the person's turn or the scoring of the round. */
  async function playOn() {
    await player.run({ until: endsRound });
    focusOnOffer();
  }

  function onChange() {
    show(player.index);
    focusOnOffer();
  }

  /** The buttons of the choice that is due. */
  function offers() {
    if (!pick) return [...prompt.querySelectorAll("button")];
    const within = pick?.source && !pick.colour ? ".chosen " : "";
    return [...stage.querySelectorAll(pick?.colour ? ".open" : `${within}.take:not([tabindex])`)];
  }

  /** Each drawing replaces the buttons, and with them the one that had the focus. */
  const focusOnOffer = () => offers()[0]?.focus({ preventScroll: true });

  function shiftFocus(key) {
    const [buttons, back] = [offers(), key === "ArrowLeft" || key === "ArrowUp"];
    const now = buttons.indexOf(document.activeElement);
    buttons.at(back ? Math.max(now, 0) - 1 : (now + 1) % buttons.length)?.focus();
  }

  function show(index) {
    const [frame, isLast] = [player.frames[index], index === player.last];
    const awaited = isLast && player.awaited[0];
    if (!awaited) pick = null;
    else if (pick?.frame !== frame) pick = new Pick(game, frame, awaited.choices, { onChange, onMove });

    const winners = (isLast && player.result?.winners) || [];
    const draw = (board, seat) => {
      const toMove = seat === frame.turn && !(isLast && player.result);
      const forfeited = isLast && player.result?.forfeiter === seat && "Forfeited";
      const flag = winners.includes(seat) ? "Winner" : forfeited || (toMove && "To move");
      return drawMat(game, board, { seat, flag, pick: toMove ? pick : null });
    };
    fill(table, endsRound(frame) && index > 0 ? drawScoring(game, frame) : drawTable(game, frame, pick));
    fill(mats, frame.boards.map(draw));
    fill(prompt, pick ? [html("b", {}, `Player ${frame.turn + 1}: `), pick.hint] : pause(frame, isLast));
    prompt.classList.toggle("refused", Boolean(pick?.refused));
  }

  function pause(frame, isLast) {
    if (player.result) return `${gameOver(player.result)}.`;
    if (player.running || waiting) return "The others are thinking…";
    const state = isLast ? "Paused. " : "You are looking back. ";
    return endsRound(frame) ? button("Next round", playOn) : [state, button("Play on", playOn)];
  }

  const digit = (key) => (pick?.colour ? pick.place(key) : pick?.from(key));
  const colours = COLOURS.map((colour) => colour.toLowerCase());
  const keys = [
    { keys: [..."123456789"], does: "A factory; after a colour, a line", run: digit },
    { keys: ["c"], does: "The centre", run: () => pick?.from("c") },
    { keys: colours, does: "Blue, yellow, red, black, white", run: (key) => pick?.take(key.toUpperCase()) },
    { keys: ["f"], does: "The floor", run: () => pick?.place("f") },
    { keys: ["Escape", "Backspace"], does: "Put the tiles back", run: () => pick?.cancel() },
  ].map((binding) => ({ ...binding, once: true }));
  const arrows = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
  keys.push({ keys: arrows, does: "Go through the choices; Enter takes one", run: shiftFocus });
  return { stage, records: drawRules(game), show, keys: game.live?.human ? keys : [] };
}
