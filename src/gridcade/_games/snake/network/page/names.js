/** What the snakes are called, and why they died, in the guest's language. */

import { tr, trWord } from "./language.js";

/** @import { Death, Entrant } from "./protocol.js" */

/**
 * @param {Entrant[]} entrants
 * @param {number} index
 * @param {"short" | "full"} form A bot's short name leaves out its skill.
 */
export function nameOf(entrants, index, form = "short") {
  const { kind, name } = entrants[index];
  if (kind !== "bot") return name || unnamed(entrants, index);
  const number = entrants.slice(0, index + 1).filter((each) => each.kind === "bot").length;
  return tr(form === "full" ? "bot" : "bot-short", { number, bot_title: trWord("skill", name) });
}

/**
 * What a person who has given no name is called.
 * @param {Entrant[]} entrants
 * @param {number} index
 */
export function unnamed(entrants, index) {
  return tr("player", { number: entrants[index].number ?? index + 1 });
}

/**
 * @param {Entrant[]} entrants
 * @param {Death} death
 */
export function causeOf(entrants, { cause, by }) {
  return trWord("cause", cause, "", { rival: by === null ? "" : nameOf(entrants, by) });
}
