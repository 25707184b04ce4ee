/** The host's messages, as docs/protocol.md describes them. A cell is `y * width + x`. */

export const VERSION = 1;
export const NEWEST_VERSION = 2;

/** @typedef {"u" | "r" | "d" | "l"} Way */

/**
 * @typedef {object} Entrant
 * @property {number} id
 * @property {string} name
 * @property {number} [number]
 * @property {"guest" | "local" | "bot"} kind
 * @property {string} colour
 * @property {number} pattern
 * @property {number} wins
 */

/** @typedef {{away: boolean, lost_seat?: "away" | "not-ready"}} Presence */
/** @typedef {Entrant & Presence & {ready: boolean}} Player */
/** @typedef {Presence & {id: number, name: string, number?: number, queued: boolean}} Watcher */

/**
 * @typedef {object} GameInfo
 * @property {string} title
 * @property {string} mode
 * @property {string} map
 * @property {number} width
 * @property {number} height
 * @property {string[]} twists
 * @property {string[]} [options]
 * @property {number} speed
 * @property {number} wins_needed
 */

/**
 * @typedef {object} Lobby
 * @property {"lobby"} type
 * @property {boolean} playing
 * @property {boolean} auto
 * @property {number | null} starts_in_ms
 * @property {GameInfo} game
 * @property {Player[]} players
 * @property {Watcher[]} watchers
 */

/**
 * @typedef {object} Rules
 * @property {number} width
 * @property {number} height
 * @property {"wall" | "wrap"} edge
 * @property {string} mode
 * @property {number} round_moves
 * @property {number} sight
 * @property {number} food_to_win
 * @property {number} health
 * @property {number} lives
 * @property {number} bonus_moves
 * @property {string} reverse_key
 */

/**
 * @typedef {object} Look
 * @property {string} body
 * @property {string} shape
 * @property {string} food
 * @property {boolean} checkered
 * @property {string} ground_colour
 * @property {string} border_colour
 * @property {string} obstacle_colour
 * @property {string} skin_colour
 * @property {string} food_colour
 * @property {string} bonus_colour
 */

/** @typedef {{cause: string, by: number | null}} Death */

/**
 * @typedef {object} SnakeState
 * @property {string} body_colour
 * @property {number[]} cells
 * @property {number} length
 * @property {number} score
 * @property {number} eaten
 * @property {number} lives
 * @property {number} health
 * @property {boolean} on_field
 * @property {boolean} waiting
 * @property {number | null} returns
 * @property {number | null} starves
 * @property {Death | null} death
 * @property {number} taken
 */

/** @typedef {Entrant & SnakeState} Snake */
/** @typedef {Partial<SnakeState> & {snake: number, reversed?: boolean, doubled?: boolean}} SnakeChange */
/** @typedef {Record<string, number[]>} Things */
/** @typedef {{cell: number, until: number}} Bonus */
/** @typedef {{ends: [number, number], colour: string}} Portal */

/**
 * @typedef {object} Snapshot
 * @property {"round"} type
 * @property {number} round
 * @property {number} step
 * @property {number} ms
 * @property {number} starts_in_ms
 * @property {string} title
 * @property {number} wins_needed
 * @property {Rules} rules
 * @property {Look} look
 * @property {number[]} obstacles
 * @property {Portal[]} portals
 * @property {Things} things
 * @property {Bonus | null} bonus
 * @property {Snake[]} snakes
 * @property {string} ways
 */

/**
 * @typedef {{kind: "ate", snake: number, cell: number, points: number, bonus: boolean}
 *   | {kind: "hit" | "vanished" | "restarted" | "molted" | "swapped", snake: number}
 *   | {kind: "died", snake: number} & Death
 *   | {kind: "shrank", snake: number, cell: number}
 *   | {kind: "slid", what: string, start: number, end: number}
 *   | {kind: "faded", cell: number}} GameEvent
 */

/**
 * @typedef {object} Step
 * @property {"step"} type
 * @property {number} step
 * @property {(number | null)[]} heads
 * @property {string} ways
 * @property {SnakeChange[]} [snakes]
 * @property {Things} [remove]
 * @property {Things} [add]
 * @property {Bonus | null} [bonus]
 * @property {number} [ms]
 * @property {GameEvent[]} [events]
 */

/**
 * @typedef {object} Result
 * @property {"result"} type
 * @property {number} round
 * @property {string} outcome
 * @property {number | null} winner
 * @property {number[]} wins
 * @property {number | null} champion
 */

/**
 * @typedef {Lobby | Snapshot | Step | Result
 *   | {type: "welcome", id: number, token: string}
 *   | {type: "refused" | "bye", code: string}
 *   | {type: "pong", id: number}} HostMessage
 */

/** @typedef {{way: Way, id: number, step: number}} Turn */

/**
 * @typedef {object} Choices
 * @property {string} [name]
 * @property {boolean} [watch]
 * @property {boolean} [ready]
 */

/**
 * @typedef {{type: "hello", version: number, newest: number, secret: string, name: string, token: string}
 *   | {type: keyof Choices} & Choices
 *   | {type: "turn"} & Turn
 *   | {type: "ping", id: number}
 *   | {type: "leave"}} GuestMessage
 */
