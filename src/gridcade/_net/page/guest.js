/** All that this guest knows of the match, and all that it can do. */

import { Connection } from "./connection.js";
import { remember } from "./memory.js";
import { Round } from "./round.js";
import { Scene } from "./scene.js";

/** @import { HostMessage, Lobby, Way } from "./protocol.js" */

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
  #onChange;

  /**
   * @param {string} secret
   * @param {() => void} onChange Called for any news but a step, which the next frame picks up.
   */
  constructor(secret, onChange) {
    this.#onChange = onChange;
    this.connection = new Connection(secret, (message) => this.#receive(message), onChange);
  }

  /** This guest's seat in the next round. */
  get player() {
    return this.lobby?.players.find((player) => player.id === this.id);
  }

  get watcher() {
    return this.lobby?.watchers.find((watcher) => watcher.id === this.id);
  }

  /** @param {Way} way */
  steer(way) {
    const turn = this.connection.state === "joined" && this.scene?.steer(way);
    if (turn) this.connection.send({ type: "turn", ...turn });
  }

  /** @param {string} name */
  rename(name) {
    remember("name", name);
    this.connection.send({ type: "name", name });
  }

  toggleReady() {
    this.connection.send({ type: "ready", ready: !this.player?.ready });
  }

  toggleWatching() {
    const wantsToPlay = this.player !== undefined || this.watcher?.queued === true;
    this.connection.send({ type: "watch", watch: wantsToPlay });
  }

  /** @param {HostMessage} message */
  #receive(message) {
    const now = performance.now();
    switch (message.type) {
      case "step":
        this.scene?.receive(message, now);
        return;
      case "welcome":
        // The seat was kept too long for this guest, who starts again as someone new.
        if (message.id !== this.id) this.lobby = this.scene = null;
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
