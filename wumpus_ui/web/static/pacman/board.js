// The Pac-Man board: the stage and, for a person, the keys.

import { createHand } from "pacman/hand.js";
import { createStage } from "pacman/stage.js";

export function createBoard(game, player) {
  const stage = createStage(game.maze, player.frames);
  const hand = game.live?.human ? createHand(player) : null;
  return {
    stage: stage.element,
    controls: hand?.element,
    keys: [...(hand?.keys ?? []), ...stage.keys],
    show(index) {
      stage.show(index, index === player.last && player.result?.outcome);
      hand?.show();
    },
  };
}
