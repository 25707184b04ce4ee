/** All that this guest knows of the match, and all that it can do. */

import { Connection } from "./connection.js";
import { remember } from "./memory.js";
import { Round } from "./round.js";
import { Scene } from "./scene.js";

/** @import { HostMessage, Lobby, Way } from "./protocol.js" */

/** The latest lobby and round, and the guest's choices. */
export class Guest {
  id = -1;
  /** @type {Lobby | null} */
  lobby = null;
  /** @type {Scene | null} The latest round. */
  scene = null;
  /** @type {number | null} When a round starts without those who are not ready. */
  startsAt = null;
  /** When the latest round's result came. */
  endedAt = 0;
  #token = "";
  #onChange;

  /** @param {() => void} onChange Called for any news but a step, which the next frame picks up. */
  constructor(onChange) {
    this.#onChange = onChange;
    this.connection = new Connection((message) => this.#receive(message), onChange);
  }

  /** This guest's seat in the next round. */
  get player() {
    return this.lobby?.players.find((player) => player.id === this.id);
  }

  get watcher() {
    return this.lobby?.watchers.find((watcher) => watcher.id === this.id);
  }

  get isReady() {
    return this.#unsent.ready ?? this.player?.ready ?? false;
  }

  /** Whether it has a seat, or waits for one. */
  get wantsToPlay() {
    return !(this.#unsent.watch ?? !(this.player || this.watcher?.queued));
  }

  /** While the connection is lost, the page shows what the host will be told. */
  get #unsent() {
    return this.connection.state === "joined" ? {} : this.connection.unconfirmed;
  }

  /** @param {Way} way */
  steer(way) {
    const turn = this.connection.state === "joined" && this.scene?.steer(way);
    if (turn) this.connection.send({ type: "turn", ...turn });
  }

  /** @param {string} name */
  rename(name) {
    remember("name", name);
    this.connection.choose("name", name);
  }

  toggleReady() {
    this.connection.choose("ready", !this.isReady);
  }

  toggleWatching() {
    this.connection.choose("watch", this.wantsToPlay);
  }

  /** @param {HostMessage} message */
  #receive(message) {
    const now = performance.now();
    switch (message.type) {
      case "step":
        this.scene?.receive(message, now);
        return;
      case "welcome":
        // With a new token it is someone new, and maybe in another match.
        if (message.token !== this.#token) this.lobby = this.scene = null;
        this.#token = message.token;
        this.id = message.id;
        break;
      case "lobby":
        this.lobby = message;
        this.startsAt = message.starts_in_ms === null ? null : now + message.starts_in_ms;
        break;
      case "round":
        this.scene = new Scene(new Round(message, this.id, now), this.connection);
        break;
      case "result":
        this.scene?.finish(message, now);
        this.endedAt = now;
        break;
    }
    this.#onChange();
  }
}
