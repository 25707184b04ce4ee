// Shows the game's start on the loading screen, and then fetches the rest of the site for later.

import { on, worker } from "./bridge.js";

const VERSION = new URL("../", import.meta.url);
const HOME = new URL("../", VERSION);
const SILENCE_MS = 3000;

export function followStartup() {
  // Firefox raises no error when a script that a worker imports is missing, so the page looks.
  const silence = setTimeout(() => {
    fetchFiles(/\/worker\//).catch((error) => loader.fail("download", error.message));
  }, SILENCE_MS);
  on("loading", (share) => {
    clearTimeout(silence);
    loader.progress(share);
  });
  on("failed", loader.fail);
  on("started", () => {
    loader.finish();
    // Plain HTTP has no service worker, and a browser may refuse one. The HTTP cache stands in.
    keepForOffline()
      .catch(() => fetchFiles(/./))
      .catch(() => {}); // What is missing is fetched when it is needed.
  });
  worker.addEventListener("error", (event) => {
    loader.fail(event.message ? "start" : "download", event.message);
  });
}

async function keepForOffline() {
  const registration = await navigator.serviceWorker.register(new URL("service-worker.js", HOME));
  registration.active?.postMessage(VERSION.href);
}

/**
 * Brings those of this version's files whose paths match into the HTTP cache.
 * @param {RegExp} wanted
 */
async function fetchFiles(wanted) {
  /** @param {URL} address */
  const get = async (address) => {
    const response = await fetch(address, { cache: "force-cache", priority: "low" });
    if (!response.ok) throw new Error(`${address.pathname}: ${response.status}`);
    return response;
  };
  const { lasting } = await (await get(new URL("files.json", VERSION))).json();
  for (const path of lasting) if (wanted.test(path)) await (await get(new URL(path, HOME))).blob();
}
