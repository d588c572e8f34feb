// Which frame is on show, and how that changes: stepping, running, seeking and, live, getting more frames.

import { onRefusal } from "shell/api.js";
import { clamp } from "shell/dom.js";
import { postAbout } from "shell/tab.js";

export const SPEEDS = [1, 2, 4, 8, 15, 30, 100, 300, 1000]; // steps a second
const DRAWS_A_SECOND = 30; // a faster run skips frames
const LARGEST_BATCH = 200; // the most frames that the server makes for one request

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Player {
  error = ""; // why the last request failed, until the user does something else
  onChange = () => {};
  #run = null; // a token for the run under way
  #requests = Promise.resolve();
  #refusals = 0; // of moves that came too late

  constructor({ frames, result, live, speed = 8, awaited = [] }) {
    Object.assign(this, { frames, result, live, awaited }); // `awaited`: each person to move, with their choices
    this.speed = SPEEDS.findLast((each) => each <= Math.round(speed)) ?? SPEEDS[0];
    this.index = this.reached = live?.human ? this.last : 0; // `reached` is the furthest frame shown so far
  }

  get last() {
    return this.frames.length - 1;
  }

  /** The number of steps in the whole game, or null while nobody knows it. */
  get length() {
    return this.result ? this.last : (this.live?.length ?? null);
  }

  get running() {
    return this.#run !== null;
  }

  get canStep() {
    return this.index < this.last || this.#agentPlaysOn;
  }

  get #agentPlaysOn() {
    if (!this.live || this.result) return false;
    return !this.live.human || (Boolean(this.live.people) && this.awaited.length === 0);
  }

  /** Stop any run and show a frame. */
  seek(index) {
    this.error = "";
    this.#stopAt(index);
  }

  pause() {
    this.#stopAt(this.index);
  }

  /** Go one frame on; during a run, only pause. */
  async step() {
    if (this.running) return this.pause();
    await this.#enqueue(async () => {
      this.error = "";
      await this.#fetchUpTo(this.index + 1);
      this.#show(this.index + 1);
    });
  }

  /** Play on, at the chosen speed or, in a `hurry`, as fast as the frames come: `to` a step, or `until(frame)`. */
  async run({ hurry = false, to = Infinity, until } = {}) {
    const run = (this.#run = Symbol());
    this.error = "";
    this.onChange();
    while (this.#run === run && this.canStep && this.index < to) {
      const began = performance.now();
      const stride = until ? 1 : Math.ceil(this.speed / DRAWS_A_SECOND);
      const target = Math.min(hurry ? this.last + LARGEST_BATCH : this.index + stride, to);
      await this.#enqueue(() => this.#fetchUpTo(target));
      if (this.#run !== run) return;
      this.#show(target);
      const frame = this.frames[this.index];
      if (until?.(frame)) break;
      const steps = stride * (frame.linger ?? 1);
      if (!hurry && this.canStep) await sleep(began + (1000 * steps) / this.speed - performance.now());
    }
    if (this.#run === run) this.pause();
  }

  setSpeed(speed) {
    this.speed = speed;
    this.onChange();
  }

  /**
   * Play a person's move. `choose(frame)` lists its actions, given the newest frame once earlier moves are in.
   * With `alone`, the agents do not reply until the player steps or runs.
   */
  act(choose, { alone = false } = {}) {
    const refusals = this.#refusals;
    return this.#enqueue(async () => {
      if (refusals !== this.#refusals) return; // it was chosen in the same old position as the refused one
      const actions = this.result ? [] : choose(this.frames.at(-1));
      this.error = "";
      if (actions.length) await this.#fetch("act", { actions, alone });
      this.#stopAt(this.last);
    });
  }

  #stopAt(index) {
    this.#run = null;
    this.#show(index);
  }

  #show(index) {
    this.index = clamp(index, 0, this.last);
    this.reached = Math.max(this.reached, this.index);
    this.onChange();
  }

  /** Run tasks one at a time, since each request says how many frames the one before it left. */
  #enqueue(task) {
    const stop = (message) => {
      this.error = message;
      this.pause();
    };
    return (this.#requests = this.#requests.then(task).catch(onRefusal(stop)));
  }

  async #fetchUpTo(index) {
    if (index <= this.last || !this.#agentPlaysOn) return;
    await this.#fetch("advance", { count: Math.min(index - this.last, LARGEST_BATCH) });
  }

  async #fetch(name, body) {
    const request = { have: this.frames.length, ...body };
    const { frames, result, awaited = [], refused = "" } = await postAbout(this.live, name, request);
    if (refused) this.#refusals++;
    for (const frame of frames) this.frames.push(frame);
    Object.assign(this, { result, awaited, error: refused });
  }
}
