// Which frame is on show, and how that changes: stepping, running, seeking and, live, getting more frames.

import { onRefusal, post } from "shell/api.js";
import { clamp } from "shell/dom.js";

export const SPEEDS = [1, 2, 4, 8, 15, 30, 100, 300, 1000]; // steps a second
const DRAWS_A_SECOND = 30; // a faster run skips frames
const LARGEST_BATCH = 200; // the most frames that the server makes for one request

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Player {
  error = ""; // why the last request failed
  onChange = () => {};
  #run = null; // a token for the run under way
  #requests = Promise.resolve();

  constructor({ frames, result, live, speed = 8, awaited = [] }) {
    Object.assign(this, { frames, result, live, awaited }); // `awaited`: each person to move, with their choices
    this.speed = SPEEDS.findLast((each) => each <= Math.round(speed)) ?? SPEEDS[0];
    this.index = this.reached = live?.human ? this.last : 0; // `reached` is the furthest frame shown so far
  }

  get last() {
    return this.frames.length - 1;
  }

  get running() {
    return this.#run !== null;
  }

  get canStep() {
    return this.index < this.last || this.#agentPlaysOn;
  }

  get #agentPlaysOn() {
    return Boolean(this.live) && !this.live.human && !this.result;
  }

  /** Stop any run and show a frame. */
  seek(index) {
    this.#run = null;
    this.#show(index);
  }

  pause() {
    this.seek(this.index);
  }

  /** Go one frame on; during a run, only pause. */
  async step() {
    if (this.running) return this.pause();
    await this.#enqueue(async () => {
      await this.#fetchUpTo(this.index + 1);
      this.#show(this.index + 1);
    });
  }

  /** Play to the end, at the chosen speed or, in a `hurry`, as fast as the frames come. */
  async run({ hurry = false } = {}) {
    const run = (this.#run = Symbol());
    this.onChange();
    while (this.#run === run && this.canStep) {
      const began = performance.now();
      const stride = Math.ceil(this.speed / DRAWS_A_SECOND);
      const target = hurry ? this.last + LARGEST_BATCH : this.index + stride;
      await this.#enqueue(() => this.#fetchUpTo(target));
      if (this.#run !== run) return;
      this.#show(target);
      if (!hurry && this.canStep) await sleep(began + (1000 * stride) / this.speed - performance.now());
    }
    if (this.#run === run) this.pause();
  }

  setSpeed(speed) {
    this.speed = speed;
    this.onChange();
  }

  /** Play a person's move. `choose(frame)` lists its actions, given the newest frame once earlier moves are in. */
  act(choose) {
    return this.#enqueue(async () => {
      const actions = this.result ? [] : choose(this.frames.at(-1));
      if (actions.length) await this.#fetch("act", { actions });
      this.seek(this.last);
    });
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
    const request = { id: this.live.id, have: this.frames.length, ...body };
    const { frames, result, awaited = [] } = await post(name, request);
    for (const frame of frames) this.frames.push(frame);
    Object.assign(this, { result, awaited, error: "" });
  }
}
