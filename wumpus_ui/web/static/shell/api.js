// The calls to the live program. A replay file makes none.

import { send } from "carrier/carrier.js";

/** A failure whose message is written for the user. */
export class Refusal extends Error {}

/** Send JSON to the call NAME and return the reply, or throw a Refusal. On a site, `signal` ends the work. */
export async function post(name, body, signal) {
  const reply = await send(name, body, signal);
  if (reply.error) throw new Refusal(reply.error);
  return reply;
}

/** Make a handler for `catch` that shows a Refusal's message, and lets a bug through. */
export const onRefusal = (show) => (error) => {
  if (!(error instanceof Refusal)) throw error;
  return show(error.message);
};
