// New games that show nothing of their cave.

import { button } from "shell/dom.js";
import { beginGame } from "shell/tab.js";

/** `reporting` makes a click handler of a request. `choices()` gives the rules for a random cave. */
export function restartButtons(live, reporting, choices = () => ({})) {
  const begin = (call) => reporting(() => beginGame(live, call, choices()));
  return [
    button("Play again", begin("again"), { title: "The same cave, from the start" }),
    button("Play a random cave", begin("unseen"), { title: "By hand, without seeing it first" }),
  ];
}
