// Playing by hand with a game's key map: the keys, and buttons for a touch screen.

import { button, fill, html } from "shell/dom.js";

const STRIDE = 140; // milliseconds between the moves of a held key, which would repeat too fast to steer

/** `live.keys` lists {action, keys, label, does, person}. With `live.tick`, the game does not wait for them. */
export function createHand(player) {
  const { keys, people, tick } = player.live;
  const moves = tick ? inRealTime(player) : inTurn(player);
  const offered = keys.filter(({ person }) => person < people.length);
  const buttons = offered.map((key) => button(key.label, () => moves.play(key), { "aria-label": key.does }));
  const bind = (key) => ({ keys: key.keys, does: key.does, anyShift: true, run: () => moves.press(key) });
  return {
    element: html("div", { class: "pad", role: "group", "aria-label": "Your move" }, buttons, moves.pauseButton),
    keys: [...keys.map(bind), ...moves.keys],
    banner: moves.banner,
    pause: () => moves.pause?.(),
    show() {
      for (const each of buttons) each.setAttribute("aria-disabled", Boolean(player.result) || isOut(player));
      moves.show?.();
    },
  };
}

const isOut = ({ live, awaited, result }) => Boolean(live.tick) && !result && awaited.length === 0;

/** The agents move only when the person has. */
function inTurn(player) {
  let [held, due] = [false, 0];
  document.addEventListener("keydown", (event) => (held = event.repeat), { capture: true });

  const play = ({ action }) => player.act(() => [action]);
  function press(key) {
    if (held && (player.error || performance.now() < due)) return;
    due = performance.now() + STRIDE;
    play(key);
  }
  return { play, press, keys: [] };
}

/** Each tick sends every person's key. A key starts the clock; a pause, leaving the window or looking back stops it. */
function inRealTime(player) {
  const { people, tick } = player.live;
  const queues = people.map(() => []); // another key in the same tick is kept for the next: "bomb, then run"
  const held = new Map(); // by key code. A keyboard repeats only its latest key, which may be the other person's
  let [timer, busy, event] = [null, false, null];
  document.addEventListener("keydown", (latest) => (event = latest), { capture: true });
  document.addEventListener("keyup", ({ code }) => held.delete(code));
  window.addEventListener("blur", () => {
    held.clear();
    stop();
  });

  const banner = html("div", { class: "banner", role: "status", "aria-label": "Clock" });
  const notices = {
    paused: [html("b", {}, "Paused"), "until you move"],
    out: [
      html("b", {}, "You are out."),
      button("Watch the rest", () => player.run()),
      button("Skip to the end", () => player.run({ hurry: true })),
    ],
  };
  const pauseButton = button("Pause", stop, { class: "pause" });
  let shown = null;

  function show() {
    const isStill = timer === null && !player.running && !player.result && player.index === player.last;
    const notice = isStill ? notices[isOut(player) ? "out" : "paused"] : null;
    if (notice !== shown) fill(banner, notice);
    shown = notice;
    pauseButton.setAttribute("aria-disabled", timer === null);
  }

  function stop() {
    clearInterval(timer);
    timer = null;
    for (const queue of queues) queue.length = 0;
    show();
  }

  /** A key counts as held only after a whole tick, so that a tap never moves twice. */
  function next(queue) {
    const isHeld = (key) => key.queue === queue && performance.now() - key.since > 1000 * tick;
    return queue.shift() ?? [...held.values()].findLast(isHeld)?.action ?? "";
  }

  async function send() {
    if (busy) return; // slow agents slow the clock, rather than pile up requests
    busy = true;
    await player.act(() => queues.map(next));
    busy = false;
    if (player.result || player.error || isOut(player)) stop();
  }

  function play({ action, person }) {
    if (player.result || isOut(player)) return;
    queues[person % people.length].splice(1, 1, action);
    if (timer !== null) return;
    timer = setInterval(() => (player.index < player.last ? stop() : send()), 1000 * tick);
    player.seek(player.last);
  }

  function press(key) {
    if (event.repeat) return;
    held.set(event.code, { ...key, queue: queues[key.person % people.length], since: performance.now() });
    play(key);
  }
  const keys = [{ keys: ["Escape"], does: "Pause until the next key", run: stop }];
  return { play, press, keys, banner, pauseButton, show, pause: stop };
}
