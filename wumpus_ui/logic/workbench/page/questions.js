// Long questions. Each try is allowed longer than the last, so one that is stopped leaves little work running.

import { post, Refusal } from "shell/api.js";

const SECONDS = [2, 10, 60];

/** Give the program's reply, unless the signal comes first: then give null at once. */
export function ask(request, signal) {
  const stopped = new Promise((resolve) => signal.addEventListener("abort", () => resolve(null)));
  return Promise.race([stopped, keepAsking(request, signal)]);
}

async function keepAsking(request, signal) {
  for (const seconds of SECONDS) {
    // On a site the signal restarts Python, which takes longer than to sit out the first try.
    const reply = await post(
      "logic-view",
      { ...request, seconds },
      seconds > SECONDS[0] ? signal : undefined,
    );
    if (!reply.late || signal.aborted) return reply;
  }
  throw new Refusal("there is no answer after a minute. The logic commands can be given longer.");
}
