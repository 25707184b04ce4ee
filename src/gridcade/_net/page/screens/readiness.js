/** Who is ready for the next round, as both the lobby and the result show it. */

import { tr } from "../language.js";
import { make, say } from "./elements.js";

/** @import { Guest } from "../guest.js" */
/** @import { Player } from "../protocol.js" */

// The wait is told in tens of seconds until its last ten, so a screen reader gets a word in.
const COARSE_SECONDS = 10;

/** @param {Player} player */
export function stateOf({ away, ready }) {
  if (away) return make("span", "state bad", tr("away"));
  return make("span", ready ? "state good" : "state quiet", tr(ready ? "ready" : "not-ready"));
}

/**
 * @param {HTMLElement} button
 * @param {Guest} guest
 * @param {string} invitation What it says until it is pressed.
 */
export function showReadyButton(button, { player, lobby }, invitation) {
  button.hidden = !player || lobby?.playing === true;
  button.classList.toggle("done", player?.ready === true);
  say(button, player?.ready ? tr("not-ready-after-all") : invitation);
}

/**
 * What the next round is waiting for.
 * @param {Guest} guest
 * @param {number} now
 */
export function waitingFor({ lobby, player, watcher, startsAt }, now) {
  if (!lobby) return "";
  if (watcher?.queued) return tr("queued");
  if (lobby.playing) return tr("under-way");
  if (lobby.players.length < 2) return tr("too-few");
  if (startsAt !== null) {
    const seconds = Math.max(1, Math.ceil((startsAt - now) / 1000));
    const coarse = Math.ceil(seconds / COARSE_SECONDS) * COARSE_SECONDS;
    return tr("starts-within", { seconds: seconds > COARSE_SECONDS ? coarse : seconds });
  }
  if (!lobby.auto) return tr("host-starts");
  return player?.ready ? tr("waiting-for-others") : tr("starts-when-ready");
}
