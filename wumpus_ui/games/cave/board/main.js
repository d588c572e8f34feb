// The cave's page shows one try at a time. The address says which, so a reload or Back keeps the choice.

import { start as startShell } from "shell/main.js";
import { addressOf } from "wumpus/tries.js";

export function start(game, createBoard) {
  if (!game.try) return startShell(game, createBoard);
  const tries = [...(game.earlier ?? []), {}].map((differences) => ({ ...game, ...differences }));
  const named = tries.find((each) => addressOf(each.try.number) === location.hash);
  const shown = named ?? tries.at(game.live ? -1 : 0);
  history.replaceState(null, "", new URL(addressOf(shown.try.number), location.href)); // a frame has another base
  addEventListener("hashchange", () => location.reload());
  return startShell({ ...shown, tries }, createBoard);
}
