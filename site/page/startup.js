// Shows the game's start on the loading screen, and then fetches the rest of the site for later.

import { on, worker } from "./bridge.js";

const VERSION = new URL("../", import.meta.url);
const HOME = new URL("../", VERSION);

export function followStartup() {
  on("loading", loader.progress);
  on("failed", loader.fail);
  on("started", () => {
    loader.finish();
    // Plain HTTP has no service worker, and a browser may refuse one.
    keepForOffline()
      .catch(fillHttpCache)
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

/** Gets the later bundles while the host still has this version's. */
async function fillHttpCache() {
  /** @param {URL} address */
  const get = (address) => fetch(address, { cache: "force-cache", priority: "low" });
  const { lasting } = await (await get(new URL("files.json", VERSION))).json();
  for (const path of lasting) await (await get(new URL(path, HOME))).blob();
}
