// The Wumpus World board: it joins the stage, the panels and the live controls, and keeps what is chosen.

import { button, fill, html, iconButton, ignoreRestOfClick, number, panel } from "shell/dom.js";
import { createEditor } from "wumpus/editor.js";
import { createHand } from "wumpus/hand.js";
import { History } from "wumpus/history.js";
import { openButton } from "wumpus/opener.js";
import { createPercept, createQuery, createSentences } from "wumpus/panels.js";
import { ARROWS, beside } from "wumpus/rooms.js";
import { createStage } from "wumpus/stage.js";
import { createTries } from "wumpus/tries.js";
import { explainAnswer, explainRoom, listConclusions } from "wumpus/why.js";

const BLANK = { width: 4, height: 4, start: [1, 1], pits: [], wumpuses: [], gold: [] };

export function createBoard(game, player) {
  const { setup, live } = game;
  const history = new History(player.frames, setup);
  const stage = createStage(game, history, (room) => choose({ room }));
  const sentences = createSentences(history, setup);
  const percept = createPercept(history, setup);
  const hand = live?.human ? createHand(player, game, history) : null;
  const query = live ? createQuery(player, game.try, (answer, step) => choose({ answer, step })) : null;
  const tries = game.try && createTries(game, player);
  let editor = null;

  const explanation = html("div", {
    class: "explanation",
    tabindex: 0,
    role: "group",
    "aria-label": "Explanation",
  });
  const asOf = html("span");
  const closeButton = iconButton("close", "Close the explanation", () => choose({}));
  let chosen = {}; // nothing, a {room}, or an {answer} with the step that it was given at

  function choose(subject) {
    chosen = subject;
    query?.clearError();
    explanation.setAttribute("aria-live", "polite");
    explain();
    explanation.scrollTop = 0;
    explanation.querySelector(".headline")?.scrollIntoView({ block: "nearest" }); // on a phone it lies below
    ignoreRestOfClick();
  }

  function goTo(room) {
    choose({ room });
    stage.include(room);
  }

  function moveChoice(key) {
    const heading = ARROWS[key.replace("Shift+", "")];
    goTo(chosen.room ? beside(stage.extent(), chosen.room, heading) : player.frames[player.index].room);
  }

  function explain() {
    const { room, answer, step = player.index } = chosen;
    const moment = { setup, history, step };
    const { content, clues } =
      (room && explainRoom(room, moment)) ??
      (answer && explainAnswer(answer, moment)) ??
      listConclusions(moment, goTo);
    if (explanation.contains(document.activeElement)) explanation.focus({ preventScroll: true });
    fill(explanation, content);
    asOf.textContent = `as of step ${number(step)}`;
    closeButton.hidden = !room && !answer;
    stage.light(room, clues);
  }

  function openEditor() {
    player.pause();
    const { width, height, start } = setup.size_told ? setup.cave : BLANK;
    const isOver = player.result && game.try?.number === game.try?.of;
    const secret = live.human && !isOver; // the player has yet to find what lies where
    editor ??= createEditor(game, secret ? { ...BLANK, width, height, start } : setup.cave);
    editor.showModal();
  }

  const arrows = Object.keys(ARROWS);
  return {
    stage: stage.element,
    controls: [percept.element, tries?.next, hand?.element],
    panels: [panel({ title: "Why", note: [asOf, closeButton], kind: "why" }, explanation), query?.element],
    records: sentences.element,
    menu: [tries?.menu, live?.editable && [openButton(game, player), button("New cave", openEditor)]],
    keys: [
      hand?.keys ?? { keys: arrows, does: "Choose a room", run: moveChoice },
      { keys: arrows.map((key) => `Shift+${key}`), does: "Choose a room, in play too", run: moveChoice },
      { keys: ["Escape"], does: "Close the explanation", run: () => choose({}) },
      stage.keys,
      query?.keys ?? [],
      live?.editable ? { keys: ["e"], does: "Edit the cave", run: openEditor } : [],
    ].flat(),
    show(index) {
      history.catchUp();
      stage.show(index, index === player.last && player.result?.outcome);
      for (const part of [sentences, percept, hand, query, tries]) part?.show(index);
      explanation.setAttribute("aria-live", "off"); // it speaks when chosen, not at every step
      explain();
    },
  };
}
