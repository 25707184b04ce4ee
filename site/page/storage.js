// The page's share in keeping the player's data: saving before the tab goes, and asking to persist.

import { on, send } from "./bridge.js";

const ASKED = "gridcade asked to persist";
const MONTH = 30 * 24 * 3600 * 1000;

export function guardStorage() {
  document.addEventListener("visibilitychange", () => document.hidden && send("save-now"));
  // The first comes earlier, which gives a reload's save time to finish. Some phones omit it.
  for (const type of ["beforeunload", "pagehide"]) addEventListener(type, () => send("save-now"));
  on("reload", () => location.reload());
  on("persist", () => askToPersist(MONTH));
  addEventListener("appinstalled", () => askToPersist(0)); // Browsers trust an installed app.
}

/**
 * Asks the browser never to evict the site's storage. Some browsers put that to the player.
 * @param {number} pause Milliseconds that must have passed since the last time.
 */
async function askToPersist(pause) {
  try {
    if (Date.now() - Number(localStorage.getItem(ASKED)) < pause) return;
    localStorage.setItem(ASKED, String(Date.now()));
    await navigator.storage.persist();
  } catch {
    // Storage is refused, which the game has said, or the address is not a secure one.
  }
}
