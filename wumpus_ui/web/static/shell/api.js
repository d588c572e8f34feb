// The live server. A replay file never calls it.

/** A failure whose message is written for the user. */
export class Refusal extends Error {}

/** Post JSON to /api/NAME and return the reply, or throw a Refusal. */
export async function post(name, body) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const reply = await fetch(`/api/${name}`, request)
    .then((response) => response.json())
    .catch(() => ({ error: "The program does not answer. If it has stopped, start it again with --gui." }));
  if (reply.error) throw new Refusal(reply.error);
  return reply;
}

/** Make a handler for `catch` that shows a Refusal's message, and lets a bug through. */
export const onRefusal = (show) => (error) => {
  if (!(error instanceof Refusal)) throw error;
  show(error.message);
};
