/** What stands round the field: the round, its clock, the scores, the countdown and the news. */

import { tr } from "../language.js";
import { causeOf, nameOf } from "../names.js";
import { byId, make, nameTag, rowOf, say } from "./elements.js";
import { whySeatWasLost } from "./readiness.js";

/** @import { Guest } from "../guest.js" */
/** @import { Round } from "../round.js" */
/** @import { Scene } from "../scene.js" */

const HUNGRY_SECONDS = 8;
const FULL_ENERGY = 100;
const touch = matchMedia("(any-pointer: coarse)");

/**
 * The parts that stay the same through a round.
 * @param {Round} round
 */
export function showPanel({ snakes, mine, number, isBattlesnake }) {
  say(byId("round"), tr("round", { round: number }));
  byId("pad").style.setProperty("--colour", mine?.colour ?? "");
  byId("scores").replaceChildren(
    ...snakes.map((snake, index) => {
      const isOwn = snake === mine;
      const name = nameTag(isOwn ? tr("you") : nameOf(snakes, index), false);
      const tally = make("span", "tally", make("small", ""), make("strong", ""));
      const row = rowOf(snake, isOwn, name, tally);
      if (isBattlesnake) row.append(energyMeter());
      return row;
    }),
  );
}

function energyMeter() {
  const meter = document.createElement("meter");
  Object.assign(meter, { max: FULL_ENERGY, low: FULL_ENERGY / 3, optimum: FULL_ENERGY });
  meter.setAttribute("aria-label", tr("energy"));
  return meter;
}

/**
 * At every frame.
 * @param {Guest} guest
 * @param {Scene} scene
 * @param {number} now
 */
export function updatePanel(guest, scene, now) {
  const { round } = scene;
  const { rules } = round;
  say(byId("clock"), clockOf(round));
  round.snakes.forEach((snake, index) => {
    const row = byId("scores").children[index];
    const [extras, score] = /** @type {NodeListOf<HTMLElement>} */ (
      row.querySelectorAll(".tally > *")
    );
    const health = rules.health > 1 ? `♥\ufe0e${snake.health}` : "";
    const lives = rules.lives > 1 ? `×${snake.lives}` : "";
    const points = rules.food_to_win ? snake.eaten : snake.score;
    say(extras, health + lives);
    say(score, String(round.isBattlesnake ? snake.length : points));
    const meter = row.querySelector("meter");
    if (meter) meter.value = snake.starves === null ? 0 : snake.starves - round.step;
    row.classList.toggle("out", !snake.health);
  });
  const { text, tone = "" } = noticeOf(guest, scene, now);
  say(byId("notice"), text);
  byId("notice").className = tone;
  byId("notice").dataset.countdown = String(round.countdown(now) || "");
}

/**
 * What is left of a feast, or of the time until a royale's walls meet.
 * @param {Round} round
 */
function clockOf(round) {
  if (round.rules.mode === "survival" || round.isBattlesnake) return "";
  const seconds = round.secondsUntil(round.rules.round_moves);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * The guest's own news comes before that of the others.
 * @param {Guest} guest
 * @param {Scene} scene
 * @param {number} now
 * @returns {{text: string, tone?: string}}
 */
function noticeOf(guest, scene, now) {
  const { round } = scene;
  const { mine, snakes, rules } = round;
  if (round.result) return { text: "" };
  const loss = whySeatWasLost(guest);
  if (loss) return { text: loss };
  if (!mine && guest.player) return { text: tr("you-play-next") };
  if (mine && round.countdown(now)) return { text: tr(touch.matches ? "how-touch" : "how-keys") };
  if (mine && !mine.health) {
    const cause = mine.death ? causeOf(snakes, mine.death) : "";
    return {
      text: tr(mine.returns === null ? "you-are-out" : "you-return", { cause }),
      tone: "bad",
    };
  }
  if (mine?.waiting) return { text: tr("steer-on") };
  if (mine?.starves && round.secondsUntil(mine.starves) <= HUNGRY_SECONDS) {
    return { text: tr("eat-soon"), tone: "bad" };
  }
  if (rules.mode === "feast" && round.step >= rules.round_moves) return { text: tr("tie") };
  const death = scene.latest("died")?.event;
  if (death?.kind === "died" && snakes[death.snake] !== mine) {
    const fields = { name: nameOf(snakes, death.snake), cause: causeOf(snakes, death) };
    return { text: tr("dies", fields), tone: "quiet" };
  }
  if (mine) return { text: "" };
  if (guest.watcher?.queued) return { text: tr("queued"), tone: "quiet" };
  return { text: tr("you-watch"), tone: "quiet" };
}
