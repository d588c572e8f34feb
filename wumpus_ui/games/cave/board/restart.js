// New games that show nothing of their cave.

import { post } from "shell/api.js";
import { button } from "shell/dom.js";

/** `reporting` makes a click handler of a request. `choices()` gives what the random cave is to be like. */
export function restartButtons(live, reporting, choices = () => ({})) {
  const begin = (call, request) =>
    reporting(async () => {
      await post(call, request());
      location.reload(); // the program's page now holds the new game
    });
  return [
    button("Play again", begin("again", () => ({ id: live.id })), { title: "The same cave, from the start" }),
    button("Play a random cave", begin("unseen", choices), { title: "By hand, without seeing it first" }),
  ];
}
