/** Which screen shows, and when each is brought up to date. */

import { Painter } from "../draw/painter.js";
import { currentLanguage, tr } from "../language.js";
import { byId, say } from "./elements.js";
import { askToLeave, showLobby, showRowsBelow, wireLobby } from "./lobby.js";
import { showMessage } from "./message.js";
import { showPanel, updatePanel } from "./panel.js";
import { statusOf } from "./readiness.js";
import { showResult } from "./result.js";

/** @import { Guest } from "../guest.js" */
/** @import { Scene } from "../scene.js" */
/** @typedef {"message" | "lobby" | "play" | "result"} Screen */

// The result waits, so that the last crash is seen and a thumb still on the pad presses nothing.
const RESULT_DELAY_MS = 900;
/** @type {Record<Screen, string>} Where a screen reader or the Tab key starts on each. */
const HEADINGS = {
  message: "message-text",
  lobby: "game-title",
  play: "round",
  result: "result-title",
};

const VIEWPORT = byId("viewport").getAttribute("content");

/** Shows the message, the lobby, the round or its result, whichever is due. */
export class Screens {
  /** @type {Screen | null} */
  current = null;
  #guest;
  #painter = new Painter(/** @type {HTMLCanvasElement} */ (byId("field")));
  /** @type {Scene | null} The round that the guest has left for the lobby. */
  #leftScene = null;
  #isStale = true;
  #isFrameAsked = false;

  /** @param {Guest} guest */
  constructor(guest) {
    this.#guest = guest;
    wireLobby(guest);
    byId("result-ready").addEventListener("click", () => guest.toggleReady());
    byId("result-seat").addEventListener("click", () => guest.toggleWatching());
    byId("rejoin").addEventListener("click", () => guest.connection.tryAgain());
    byId("see-round").addEventListener("click", () => this.#leave(null));
    for (const id of ["step-out", "to-lobby"]) {
      byId(id).addEventListener("click", () => this.#leave(guest.scene));
    }
    addEventListener("resize", () => this.#askForFrame());
    addEventListener("scroll", () => this.#askForFrame(), { capture: true });
  }

  /** Something has changed, other than by a step or the passing of time. */
  refresh() {
    this.#isStale = true;
    this.#askForFrame();
  }

  /** @param {Scene | null} scene */
  #leave(scene) {
    this.#leftScene = scene;
    this.refresh();
  }

  #askForFrame() {
    if (!this.#isFrameAsked) requestAnimationFrame(() => this.#frame(performance.now()));
    this.#isFrameAsked = true;
  }

  /** @param {number} now */
  #frame(now) {
    const guest = this.#guest;
    const { scene } = guest;
    this.#isFrameAsked = false;
    scene?.update(now);
    const screen = this.#wanted(now);
    if (this.#isStale || screen !== this.current) this.#show(screen);
    if (scene && (screen === "play" || screen === "result")) {
      const canSteer = screen === "play" && scene.round.mine !== undefined;
      byId("pad").hidden = !canSteer;
      // With no connection, the lobby's Quit is the only way out.
      const isBusy = scene.round.isPlaying && guest.connection.state === "joined";
      byId("step-out").hidden = isBusy || scene.round.result !== null;
      updatePanel(guest, scene, now);
      this.#painter.draw(scene, now);
    }
    say(byId(screen === "result" ? "result-status" : "lobby-status"), statusOf(guest, now));
    if (screen === "lobby") showRowsBelow();
    // With nothing moving the page sleeps, which spares a phone's battery.
    if (screen === "play" || (screen !== "message" && guest.startsAt !== null)) this.#askForFrame();
  }

  /**
   * @param {number} now
   * @returns {Screen}
   */
  #wanted(now) {
    const { connection, lobby, scene, endedAt } = this.#guest;
    if (!lobby || connection.state === "ended" || connection.state === "connecting") {
      return "message";
    }
    if (!scene || scene === this.#leftScene) return "lobby";
    if (!scene.round.result) return "play";
    return now - endedAt < RESULT_DELAY_MS ? "play" : "result";
  }

  /** @param {Screen} screen */
  #show(screen) {
    const guest = this.#guest;
    const round = guest.scene?.round;
    const hasField = screen === "play" || screen === "result";
    translate();
    say(byId("banner"), guest.connection.state === "reconnecting" ? tr("reconnecting") : "");
    byId("banner").classList.toggle("beside-picker", !hasField);
    if (screen !== this.current) (hasField ? byId("play") : document.body).prepend(byId("banner"));
    // A round takes every touch, so a zoom that was left over from the lobby could not be undone.
    byId("viewport").setAttribute("content", `${VIEWPORT}${hasField ? ", maximum-scale=1" : ""}`);
    byId("top").hidden = hasField;
    byId("message").hidden = screen !== "message";
    byId("lobby").hidden = screen !== "lobby";
    byId("play").hidden = !hasField;
    byId("panel").hidden = byId("notice").hidden = screen !== "play";
    byId("result").hidden = screen !== "result";
    if (screen === "message") showMessage(guest.connection);
    if (screen === "lobby" && guest.lobby) showLobby(guest, guest.lobby);
    if (hasField && round) showPanel(round);
    if (screen === "result" && round?.result) showResult(guest, round, round.result);
    if (screen !== this.current) {
      askToLeave(false);
      // After a round, Enter plays the next.
      const canPlayOn = screen === "result" && !byId("result-ready").hidden;
      byId(canPlayOn ? "result-ready" : HEADINGS[screen]).focus();
    }
    this.current = screen;
    this.#isStale = false;
  }
}

/** The words that stand in index.html. */
function translate() {
  document.documentElement.lang = currentLanguage();
  for (const element of document.querySelectorAll("[data-word], [data-label]")) {
    if (!(element instanceof HTMLElement)) continue;
    const { word, label } = element.dataset;
    if (word) say(element, tr(word));
    if (label) element.setAttribute("aria-label", tr(label));
  }
}
