// The page's link to the worker that runs the game. A message is its kind, and then plain data.

/** @type {Map<string, (...data: any[]) => void>} */
const handlers = new Map();

export const worker = new Worker(new URL("../worker/game.js", import.meta.url), { type: "module" });

worker.onmessage = (event) => {
  const [kind, ...data] = JSON.parse(event.data);
  handlers.get(kind)?.(...data);
};

/**
 * Calls `handler` with the data of each message of this kind from the game.
 * @param {string} kind
 * @param {(...data: any[]) => void} handler
 */
export function on(kind, handler) {
  handlers.set(kind, handler);
}

/**
 * @param {string} kind
 * @param {unknown[]} data
 */
export function send(kind, ...data) {
  worker.postMessage(JSON.stringify([kind, ...data]));
}
