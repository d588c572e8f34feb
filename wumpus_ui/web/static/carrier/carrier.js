// How a page reaches its program: over HTTP. A site puts another folder in this one's place.

/** Give the document to show, from the one that was written into the page. */
export const load = async (written) => written;

/** Make a call and give its reply, which has an `error` if the call failed. */
export function send(name, body) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  return fetch(`api/${name}`, request)
    .then((response) => response.json())
    .catch(() => ({ error: "The program does not answer. If it has stopped, start it again with --gui." }));
}
