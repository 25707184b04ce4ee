/** Colours, as "#rrggbb". The named ones are those of the window's theme. */

export const INK = "#151a26";
export const WHITE = "#ffffff";
export const ACCENT = "#ffd23f";
export const HURT = "#ff3b30";

/** @type {Record<string, string>} */
const THINGS = {
  goals: "#e2a04a",
  crates: "#e2a04a",
  poisons: "#c86bff",
  berries: "#58c8ff",
  closing: "#ff6b62",
  hazards: "#c86bff",
};

/** @param {string} colour */
function channels(colour) {
  return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
}

/**
 * `colour` moved a `share` of the way to `other`.
 * @param {string} colour
 * @param {string} other
 * @param {number} share
 */
export function mix(colour, other, share) {
  const goals = channels(other);
  const mixed = channels(colour).map((value, n) => Math.round(value + (goals[n] - value) * share));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** @type {(colour: string, share: number) => string} */
export const darker = (colour, share) => mix(colour, "#000000", share);

/** @type {(colour: string, share: number) => string} */
export const lighter = (colour, share) => mix(colour, WHITE, share);

/** @param {string} colour */
export function isLight(colour) {
  const [red, green, blue] = channels(colour);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140;
}

/**
 * @param {string} kind
 * @param {string} ground
 */
export function thingColour(kind, ground) {
  return isLight(ground) ? darker(THINGS[kind], 0.25) : THINGS[kind];
}

/**
 * Over a black ground the dark is a grey fog, or the edge of the light would not show.
 * @param {string} ground
 */
export function nightColour(ground) {
  return Math.max(...channels(ground)) < 24 ? "#292929" : "#030408";
}
