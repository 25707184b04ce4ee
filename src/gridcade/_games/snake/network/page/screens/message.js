/** One line in place of the game: while the page joins, and once it is no longer in the match. */

import { tr, trWord } from "../language.js";
import { byId, say } from "./elements.js";

/** @import { Connection } from "../connection.js" */

/** @type {Record<string, string | undefined>} The button's word, where joining again can help. */
const REMEDIES = {
  full: "try-again",
  protocol: "try-again",
  rate: "try-again",
  unreachable: "try-again",
  blocked: "try-again",
  version: "try-again",
  replaced: "play-here",
  left: "join-again",
};

/** Safari, on which an iPhone's other browsers are built, fails some sockets to a bare address. */
function cureForNoSocket() {
  const isBareAddress = /^[\d.]+$|^\[/.test(location.hostname);
  const isSafari = /AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent);
  return tr(isSafari && isBareAddress ? "cure-safari" : "cure", { address: location.hostname });
}

/** @param {Connection} connection */
export function showMessage({ state, whyEnded }) {
  const hasEnded = state === "ended";
  const remedy = hasEnded && REMEDIES[whyEnded];
  say(byId("message-text"), hasEnded ? trWord("end", whyEnded, tr("end.lost")) : tr("joining"));
  const isBlocked = hasEnded && whyEnded === "blocked";
  say(byId("message-cure"), isBlocked ? cureForNoSocket() : "");
  byId("message-cure").hidden = !isBlocked;
  byId("load-again").hidden = true;
  byId("rejoin").hidden = !remedy;
  if (remedy) say(byId("rejoin"), tr(remedy));
}
