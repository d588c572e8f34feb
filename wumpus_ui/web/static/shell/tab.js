// This tab among others: what it remembers over a reload, and catching up with a game begun in another.

import { post } from "shell/api.js";

const REPLACED = "a new game was begun in another tab"; // how the program's refusal begins

let beginning = false; // whether this tab has asked for another game

const keyOf = (name) => `${location.pathname} ${name}`;

export function remember(name, value) {
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // The browser allows no storage, so a reload starts afresh.
  }
}

export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name)));
  } catch {
    return null;
  }
}

/** Post a call about the game on show. If another game has taken its place, load that one. */
export async function postAbout({ id }, name, body) {
  try {
    return await post(name, { id, ...body });
  } catch (error) {
    if (!error.message.startsWith(REPLACED)) throw error;
    if (beginning) return new Promise(() => {}); // this tab replaced it, and is about to reload
    catchUp();
    throw error;
  }
}

/** Post a call that replaces the game on show, then load the new one. Meanwhile, further such calls do nothing. */
export async function beginGame({ id }, name, body, onBegun = () => {}) {
  if (beginning) return;
  beginning = true;
  try {
    await post(name, { id, ...body });
  } catch (error) {
    if (error.message.startsWith(REPLACED)) catchUp();
    else beginning = false;
    throw error;
  }
  onBegun();
  location.reload();
}

function catchUp() {
  remember("notice", `That was not done: ${REPLACED}. This tab has caught up.`);
  location.reload();
}

/** Show the step that was on show before a reload. Return a function that notes the step for the next. */
export function keepPlace({ title, subtitle, live }, player) {
  const [game, place] = [JSON.stringify([title, subtitle, live?.id]), recall("place")];
  if (place?.game === game) {
    player.reached = Math.min(Math.max(player.reached, place.reached), player.last);
    player.seek(place.step ?? player.last);
  }
  player.error = recall("notice") ?? "";
  remember("notice", null);
  return () => {
    const isPlaying = live?.human && !player.canStep; // and so wants the newest position, whichever that is
    remember("place", { game, step: isPlaying ? null : player.index, reached: player.reached });
  };
}
