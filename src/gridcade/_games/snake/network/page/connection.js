/** The socket to the host, which comes back by itself when it is lost. */

import { recall, remember } from "./memory.js";
import { NEWEST_VERSION, VERSION } from "./protocol.js";

/** @import { Choices, GuestMessage, HostMessage } from "./protocol.js" */

const PING_MS = 1000;
// A lost network often closes nothing, so a socket that has been silent this long is given up.
const MOST_SILENT_PINGS = 5;
const RETRY_MS = 1000;
// A guest who has joined never gives up, but slows down once the host no longer keeps the seat.
const QUICK_TRIES = 30;
const SLOW_RETRY_MS = 3000;
const MOST_FIRST_TRIES = 3;
const ROUND_TRIPS_KEPT = 7;
/** @type {(keyof Choices)[]} In the order in which they are sent again. */
const CHOICES = ["name", "watch", "ready"];

async function doesHostAnswer() {
  try {
    return (await fetch("./", { cache: "no-store" })).ok;
  } catch {
    return false;
  }
}

/** Sends and receives messages, measures the lag, and reconnects. */
export class Connection {
  /** @type {"connecting" | "joined" | "reconnecting" | "ended"} */
  state = "connecting";
  /** The host's code; or "unreachable", "blocked" or "left". */
  whyEnded = "";
  /** @type {Choices} What the guest has chosen, for as long as the host may not have heard. */
  unconfirmed = {};
  #pingBeforeChoices = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  #onMessage;
  #onChange;
  #tries = 0;
  #retryTimer = 0;
  #silentPings = 0;
  #ping = { id: 0, sentAt: 0 };
  /** @type {number[]} */
  #roundTrips = [];

  /**
   * @param {(message: HostMessage) => void} onMessage
   * @param {() => void} onChange Called when `state` changes.
   */
  constructor(onMessage, onChange) {
    this.#onMessage = onMessage;
    this.#onChange = onChange;
    setInterval(() => this.#pingOrRetry(), PING_MS);
  }

  /** In milliseconds. It is the second worst of late, which allows for jitter but not for a blip. */
  get roundTrip() {
    const worstFirst = [...this.#roundTrips].sort((a, b) => b - a);
    return worstFirst[1] ?? worstFirst[0] ?? 0;
  }

  open() {
    this.#tries = 0;
    this.#enter("connecting");
    this.#connect();
  }

  /** The page is in view or on line again, so there is no need to wait for the next try. */
  wake() {
    if (this.state === "reconnecting") this.#connect();
    else if (this.state === "ended" && this.whyEnded === "unreachable") this.open();
  }

  /** @param {GuestMessage} message */
  send(message) {
    if (this.state === "joined") this.#socket?.send(JSON.stringify(message));
  }

  /**
   * Unlike a turn, a choice is sent again after a lost connection.
   * @template {keyof Choices} Type
   * @param {Type} type
   * @param {Choices[Type]} value
   */
  choose(type, value) {
    this.unconfirmed[type] = value;
    this.#pingBeforeChoices = this.#ping.id;
    this.send({ type, [type]: value });
    this.#onChange();
  }

  /** A new page is only asked for if the host is there, or the browser would show its own. */
  async tryAgain() {
    if (this.whyEnded === "version" && (await doesHostAnswer())) location.reload();
    else this.open();
  }

  leave() {
    this.unconfirmed = {};
    this.send({ type: "leave" });
    this.#end("left");
  }

  #connect() {
    this.#disconnect();
    const address = new URL("play", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.onopen = () => socket.send(JSON.stringify(this.#hello()));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#retry();
    this.#socket = socket;
    this.#silentPings = 0;
    this.#tries += 1;
  }

  /** @returns {GuestMessage} */
  #hello() {
    // The token goes with any link, as the host may have changed that. Another match ignores it.
    const [secret, token] = [location.hash.slice(1), recall("token")];
    const versions = { version: VERSION, newest: NEWEST_VERSION };
    return { type: "hello", ...versions, secret, name: recall("name"), token };
  }

  /** @param {HostMessage} message */
  #receive(message) {
    this.#silentPings = 0;
    if (message.type === "refused" || message.type === "bye") {
      this.#end(message.code);
    } else if (message.type === "pong") {
      if (message.id === this.#ping.id)
        this.#roundTrips.push(performance.now() - this.#ping.sentAt);
      // Messages keep their order, so the host has had all that came before this ping.
      if (message.id > this.#pingBeforeChoices && Object.keys(this.unconfirmed).length) {
        this.unconfirmed = {};
        this.#onChange();
      }
      this.#roundTrips = this.#roundTrips.slice(-ROUND_TRIPS_KEPT);
    } else {
      if (message.type === "welcome") this.#takeWelcome(message.token);
      this.#onMessage(message);
    }
  }

  /** @param {string} token */
  #takeWelcome(token) {
    remember("token", token);
    this.#tries = 0;
    this.#enter("joined");
    for (const type of CHOICES) {
      if (type in this.unconfirmed) this.choose(type, this.unconfirmed[type]);
    }
    this.#pingOrRetry();
  }

  #pingOrRetry() {
    if (!this.#socket) return;
    this.#silentPings += 1;
    if (this.#silentPings > MOST_SILENT_PINGS) {
      this.#retry();
      return;
    }
    this.#ping = { id: this.#ping.id + 1, sentAt: performance.now() };
    this.send({ type: "ping", id: this.#ping.id });
  }

  #retry() {
    const isFirstTime = this.state === "connecting";
    if (isFirstTime && this.#tries >= MOST_FIRST_TRIES) {
      this.#end("unreachable");
      this.#lookForTheCause();
      return;
    }
    this.#disconnect();
    const pause = this.#tries < QUICK_TRIES ? RETRY_MS : SLOW_RETRY_MS;
    this.#retryTimer = setTimeout(() => this.#connect(), this.#tries ? pause : 0);
    if (!isFirstTime) this.#enter("reconnecting");
  }

  /** If the host answers a plain request, it is only the socket that does not get through. */
  async #lookForTheCause() {
    const isBlocked = await doesHostAnswer();
    if (isBlocked && this.state === "ended" && this.whyEnded === "unreachable")
      this.#end("blocked");
  }

  /** @param {string} why */
  #end(why) {
    this.#disconnect();
    this.whyEnded = why;
    this.#enter("ended");
  }

  /** Nothing more is heard from the old socket, not even that a new one has replaced it. */
  #disconnect() {
    clearTimeout(this.#retryTimer);
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#socket = null;
  }

  /** @param {Connection["state"]} state */
  #enter(state) {
    this.state = state;
    this.#onChange();
  }
}
