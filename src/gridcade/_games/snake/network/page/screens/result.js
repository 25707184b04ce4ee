/** The score table after a round. */

import { tr } from "../language.js";
import { causeOf, nameOf } from "../names.js";
import { byId, make, nameTag, rowOf, say } from "./elements.js";
import { showReadyButton, stateOf } from "./readiness.js";

/** @import { Guest } from "../guest.js" */
/** @import { Result } from "../protocol.js" */
/** @import { Round } from "../round.js" */

// The next round's colours are dealt afresh, so a latecomer's may be someone else's on this card.
const NO_COLOUR = "#a3aec0";

/**
 * @param {Guest} guest
 * @param {Round} round
 * @param {Result} result
 */
export function showResult(guest, round, result) {
  const { snakes, mine } = round;
  const { wins, winner, champion } = result;
  say(byId("result-title"), titleOf(round, result));
  byId("result-title").className = winner !== null && snakes[winner] === mine ? "good" : "";
  const order = [...snakes.keys()].sort(
    (a, b) => wins[b] - wins[a] || snakes[b].score - snakes[a].score,
  );
  byId("standings").replaceChildren(
    ...order.map((index) => {
      const snake = snakes[index];
      const fields = { wins: `${wins[index]}/${round.winsNeeded}`, points: snake.score };
      const standing = round.isBattlesnake ? "standing-by-length" : "standing";
      const lines = [tr(standing, { ...fields, length: snake.length })];
      if (!snake.health && snake.death) lines.push(causeOf(snakes, snake.death));
      const name = nameTag(nameOf(snakes, index, "full"), snake === mine);
      const who = make("div", "who", name, make("small", "", lines.join(" · ")));
      const seat = guest.lobby?.players.find((player) => player.id === snake.id);
      return rowOf(snake, snake === mine, who, ...(seat?.kind === "guest" ? [stateOf(seat)] : []));
    }),
    ...latecomers(guest, round),
  );
  byId("result-seat").hidden = guest.wantsToPlay;
  showReadyButton(byId("result-ready"), guest, tr(champion === null ? "next-round" : "play-again"));
}

/**
 * Rows for those who have a seat in the next round, and had none in this.
 * @param {Guest} guest
 * @param {Round} round
 */
function latecomers({ lobby, player }, { snakes, winsNeeded }) {
  const players = lobby?.players ?? [];
  return players.flatMap((each, index) => {
    if (snakes.some((snake) => snake.id === each.id)) return [];
    const name = nameTag(nameOf(players, index, "full"), each === player);
    const lines = [tr("plays-next")];
    if (each.wins) lines.push(tr("wins", { wins: `${each.wins}/${winsNeeded}` }));
    const who = make("div", "who", name, make("small", "", lines.join(" · ")));
    return [rowOf({ ...each, colour: NO_COLOUR }, each === player, who, stateOf(each))];
  });
}

/**
 * @param {Round} round
 * @param {Result} result
 */
function titleOf({ snakes, mine }, { round, winner, champion }) {
  if (winner === null) return tr("draw");
  const fields = { name: nameOf(snakes, winner), round };
  const isOwn = snakes[winner] === mine;
  if (champion === null) return tr(isOwn ? "you-win-round" : "wins-round", fields);
  return tr(isOwn ? "you-win-match" : "wins-match", fields);
}
