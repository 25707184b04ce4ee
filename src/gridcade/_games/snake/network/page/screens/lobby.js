/** The lobby: the next game, the guest's name, and who is there. */

import { currentLanguage, tr, trWord } from "../language.js";
import { nameOf, unnamed } from "../names.js";
import { byId, make, nameTag, rowOf, say } from "./elements.js";
import { showReadyButton, stateOf } from "./readiness.js";

/** @import { Guest } from "../guest.js" */
/** @import { GameInfo, Lobby } from "../protocol.js" */

const TYPING_MS = 300;

const nameBox = /** @type {HTMLInputElement} */ (byId("name"));
let typingTimer = 0;

/** @param {Guest} guest */
export function wireLobby(guest) {
  function sendName() {
    if (typingTimer) guest.rename(nameBox.value);
    clearTimeout(typingTimer);
    typingTimer = 0;
  }
  nameBox.addEventListener("input", () => {
    clearTimeout(typingTimer);
    typingTimer = setTimeout(sendName, TYPING_MS);
  });
  nameBox.addEventListener("blur", sendName);
  nameBox.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // Or the same key would go on to press the button.
    event.preventDefault();
    byId(byId("lobby-ready").hidden ? "watch" : "lobby-ready").focus();
  });
  byId("lobby-ready").addEventListener("click", () => {
    // A round may start at once, and must have the name that was being typed.
    sendName();
    guest.toggleReady();
  });
  byId("more").addEventListener("click", () => {
    byId("players").lastElementChild?.scrollIntoView({ block: "center" });
  });
  byId("watch").addEventListener("click", () => guest.toggleWatching());
  byId("leave").addEventListener("click", () => askToLeave(true));
  byId("stay").addEventListener("click", () => askToLeave(false));
  byId("do-leave").addEventListener("click", () => guest.connection.leave());
}

/** @param {boolean} isAsking The question takes the place of the lobby's buttons. */
export function askToLeave(isAsking) {
  byId("leaving").hidden = !isAsking;
  byId("actions").hidden = isAsking;
  byId(isAsking ? "stay" : "leave").focus();
}

/**
 * @param {Guest} guest
 * @param {Lobby} lobby
 */
export function showLobby(guest, lobby) {
  const { players, watchers } = lobby;
  const { player, watcher } = guest;
  showGame(lobby.game);
  byId("players").replaceChildren(
    ...players.map((each, index) => {
      const who = make("div", "who", nameTag(nameOf(players, index, "full"), each === player));
      if (each.wins) who.append(make("small", "", tr("wins", { wins: each.wins })));
      return rowOf(each, each === player, who, stateOf(each));
    }),
  );
  const names = watchers.map((each) =>
    each === watcher ? tr("you") : each.name || tr("guest", { number: each.number ?? each.id }),
  );
  const list = new Intl.ListFormat(currentLanguage()).format(names);
  say(byId("watchers"), names.length ? tr("watchers", { names: list }) : "");

  nameBox.placeholder = player ? unnamed(players, players.indexOf(player)) : "";
  const name = guest.connection.unconfirmed.name ?? (player ?? watcher)?.name ?? "";
  if (document.activeElement !== nameBox) nameBox.value = name;
  showReadyButton(byId("lobby-ready"), guest, tr("i-am-ready"));
  byId("see-round").hidden = !lobby.playing;
  say(byId("watch"), tr(guest.wantsToPlay ? "watch" : "play"));
}

/** Says how many players are out of sight, as a list that ends between two rows looks whole. */
export function showRowsBelow() {
  const inSight = [...byId("players").children].map((row) => {
    const { left, top, height } = row.getBoundingClientRect();
    return row.contains(document.elementFromPoint(left + height / 2, top + height / 2));
  });
  const count = inSight.length - 1 - inSight.lastIndexOf(true);
  byId("more").hidden = !count;
  say(byId("more"), tr("more", { count }));
}

/** @param {GameInfo} game */
function showGame({ title, mode, map, width, height, speed, wins_needed, twists, options = [] }) {
  const names = new Set([trWord("variant", title), trWord("mode", mode)]);
  say(byId("game-title"), [...names].join(" · "));
  say(byId("game-goal"), trWord("goal", mode, ""));
  const facts = [
    tr("first-to", { wins_needed }),
    `${trWord("map", map)} ${width}×${height}`.trim(),
    tr("speed", { speed }),
    ...twists.map((twist) => trWord("twist", twist)),
    ...options.map((option) => trWord("option", option)),
  ];
  byId("game-facts").replaceChildren(...facts.map((fact) => make("li", "", fact)));
}
