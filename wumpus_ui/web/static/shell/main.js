// The shell: all of the page that is the same for every game. docs/page.md says what a board gives it.

import { html, iconButton, ignoreRestOfClick } from "shell/dom.js";
import { createHand } from "shell/hand.js";
import { bindKeys } from "shell/keys.js";
import { Player } from "shell/player.js";
import { createCaption, createLog, createScore } from "shell/story.js";
import { keepPlace } from "shell/tab.js";
import { restoreTheme, switchTheme } from "shell/theme.js";
import { createTransport } from "shell/transport.js";

/** Build the page for a game's document, around the board that `createBoard(game, player)` returns. */
export function start(game, createBoard) {
  document.title = game.title;
  restoreTheme();
  ignoreRestOfClick(); // a button such as Play again may have loaded this page

  const player = new Player(game);
  const notePlace = keepPlace(game, player);
  const board = createBoard(game, player);
  const hand = game.live?.keys?.length ? createHand(player) : null;
  const transport = createTransport(player);
  const caption = createCaption(player);
  const log = createLog(player);
  const score = "score" in game.frames[0] ? createScore(player) : null;
  const error = html("p", { class: "notice error", role: "alert" });

  function showHelp() {
    player.pause();
    hand?.pause();
    help.showModal();
  }
  const help = bindKeys({
    "The board": [...(hand?.keys ?? []), ...(board.keys ?? [])],
    "The page": [
      ...transport.keys,
      { keys: ["t"], does: "Light or dark", run: switchTheme },
      { keys: ["?"], does: "This help", run: showHelp },
    ],
  });

  document.body.append(
    html(
      "header",
      { class: "masthead" },
      html("div", {}, html("h1", {}, game.title), html("p", { title: game.subtitle }, game.subtitle)),
      game.links?.map(({ title, href }) => html("a", { href }, title)),
      board.menu,
      iconButton("theme", "Light or dark", switchTheme),
      iconButton("keyboard", "Keys", showHelp),
    ),
    html(
      "div",
      { class: "notices" },
      error,
      game.warnings.map((text) => html("p", { class: "notice" }, text)),
    ),
    html(
      "main",
      {},
      html("div", { class: "stage" }, board.stage, hand?.banner),
      html("div", { class: "now" }, hand?.element, caption.element, board.controls),
      html("div", { class: "column panels" }, board.panels),
      html("div", { class: "column records" }, board.records, log.element, score?.element),
    ),
    transport.element,
  );

  player.onChange = () => {
    error.textContent = player.error;
    notePlace();
    for (const part of [transport, caption, score, hand, board, log]) part?.show(player.index);
  };
  player.onChange();
}
