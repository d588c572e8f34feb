// Playing by hand with a game's key map: the keys, and buttons for a touch screen.

import { button, html } from "shell/dom.js";

const STRIDE = 140; // milliseconds between the moves of a held key, which would repeat too fast to steer

/** `live.keys` lists {action, keys, label, does, person}. With `live.tick`, the game does not wait for them. */
export function createHand(player) {
  const { keys, people, tick } = player.live;
  const moves = tick ? inRealTime(player) : inTurn(player);
  const offered = keys.filter(({ person }) => person < people.length);
  const buttons = offered.map((key) => button(key.label, () => moves.play(key), { "aria-label": key.does }));
  const bind = (key) => ({ keys: key.keys, does: key.does, anyShift: true, run: () => moves.press(key) });
  return {
    element: html("div", { class: "pad", role: "group", "aria-label": "Your move" }, buttons),
    keys: [...keys.map(bind), ...moves.keys],
    show() {
      for (const each of buttons) each.setAttribute("aria-disabled", Boolean(player.result));
    },
  };
}

/** The agents move only when the person has. */
function inTurn(player) {
  let [held, due] = [false, 0];
  document.addEventListener("keydown", (event) => (held = event.repeat), { capture: true });

  const play = ({ action }) => player.act(() => [action]);
  function press(key) {
    if (held && performance.now() < due) return;
    due = performance.now() + STRIDE;
    play(key);
  }
  return { play, press, keys: [] };
}

/** Each tick sends every person's last key. A key starts the clock; Escape or looking back stops it. */
function inRealTime(player) {
  const { people, tick } = player.live;
  const chosen = people.map(() => "");
  let [timer, busy] = [null, false];

  function stop() {
    clearInterval(timer);
    timer = null;
  }

  async function send() {
    if (busy) return; // slow agents slow the clock, rather than pile up requests
    busy = true;
    await player.act(() => chosen.splice(0, people.length, ...people.map(() => "")));
    busy = false;
    if (player.result || player.error) stop();
  }

  function play({ action, person }) {
    chosen[person % people.length] = action;
    if (timer !== null) return;
    player.seek(player.last);
    timer = setInterval(() => (player.index < player.last ? stop() : send()), 1000 * tick);
  }
  return { play, press: play, keys: [{ keys: ["Escape"], does: "Pause until the next key", run: stop }] };
}
