/** Who is ready for the next round, as both the lobby and the result show it. */

import { currentLanguage, tr } from "../language.js";
import { nameOf } from "../names.js";
import { make, say } from "./elements.js";

/** @import { Guest } from "../guest.js" */
/** @import { Lobby, Player } from "../protocol.js" */

// The wait is told in tens of seconds until its last ten, so a screen reader gets a word in.
const COARSE_SECONDS = 10;
const MOST_NAMED = 2;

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
export function showReadyButton(button, { player, lobby, isReady }, invitation) {
  button.hidden = !player || lobby?.playing === true;
  button.classList.toggle("done", isReady);
  say(button, isReady ? tr("not-ready-after-all") : invitation);
}

/**
 * Why the guest lost its seat, if it did, and what the next round is waiting for.
 * @param {Guest} guest
 * @param {number} now
 */
export function statusOf(guest, now) {
  const { lobby } = guest;
  if (!lobby) return "";
  const sentences = [
    whySeatWasLost(guest),
    whoIsAwaited(guest, lobby),
    whatIsNext(guest, lobby, now),
  ];
  // A Chinese full stop has its space built in.
  return sentences.filter(Boolean).join(" ").replace(/。 /g, "。");
}

/** @param {Guest} guest */
export function whySeatWasLost({ player, watcher }) {
  const cause = (player ?? watcher)?.lost_seat;
  if (!cause) return "";
  if (cause === "not-ready") return tr("lost-seat-not-ready");
  return tr(player ? "seated-again" : "lost-seat-away");
}

/**
 * Those who are away; or else, once the guest is ready, the last few who are not.
 * @param {Guest} guest
 * @param {Lobby} lobby
 */
function whoIsAwaited({ player }, { players, playing }) {
  /** @param {Player[]} some */
  function listOf(some) {
    const names = some.map((each) => nameOf(players, players.indexOf(each)));
    return { names: new Intl.ListFormat(currentLanguage()).format(names) };
  }
  if (playing) return "";
  const away = players.filter((each) => each.away);
  if (away.length) return tr("waiting-for-return", listOf(away));
  const late = players.filter((each) => !each.ready);
  if (!player?.ready || !late.length) return "";
  return late.length > MOST_NAMED ? tr("waiting-for-others") : tr("not-yet-ready", listOf(late));
}

/**
 * @param {Guest} guest
 * @param {Lobby} lobby
 * @param {number} now
 */
function whatIsNext({ player, watcher, scene, startsAt }, lobby, now) {
  if (watcher?.queued) return tr("queued");
  if (lobby.playing) return tr(player && !scene?.round.mine ? "you-play-next" : "under-way");
  if (lobby.players.length < 2) return tr("too-few");
  // The wait grows for as long as a seat is kept, so no time can be promised.
  if (startsAt !== null && !lobby.players.some((each) => each.away)) {
    const seconds = Math.max(1, Math.ceil((startsAt - now) / 1000));
    const coarse = Math.ceil(seconds / COARSE_SECONDS) * COARSE_SECONDS;
    return tr("starts-within", { seconds: seconds > COARSE_SECONDS ? coarse : seconds });
  }
  if (!lobby.auto) return tr("host-starts");
  return player?.ready || watcher?.lost_seat ? "" : tr("starts-when-ready");
}
