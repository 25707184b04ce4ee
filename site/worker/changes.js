// Finds the part of the screen in which a frame differs from the last, so that only it is painted.

/** @typedef {import("./canvas.js").Rect} Rect */
/**
 * @typedef {object} Stroke One drawing call on the screen.
 * @property {string} key Strokes with the same key paint the same pixels.
 * @property {Rect} box It paints nothing outside this.
 */

/** @type {Rect} */
const NOWHERE = [0, 0, 0, 0];

/**
 * Returns an area outside which two frames have the same strokes in the same order.
 * @type {(before: Stroke[], after: Stroke[]) => Rect}
 */
export function changedArea(before, after) {
  /** @type {Map<string, number[]>} */
  const places = new Map();
  for (const [place, { key }] of before.entries()) {
    if (!places.get(key)?.push(place)) places.set(key, [place]);
  }
  const changed = [];
  let next = 0; // The strokes of `before` up to here are matched, or else are gone.
  for (const stroke of after) {
    const match = places.get(stroke.key)?.find((place) => place >= next);
    if (match === undefined) changed.push(stroke);
    else {
      while (next < match) changed.push(before[next++]);
      next++;
    }
  }
  return around([...changed, ...before.slice(next)].map(({ box }) => box));
}

/** @type {(rects: Rect[]) => Rect} */
export function around(rects) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const rect of rects) {
    if (isEmpty(rect)) continue;
    left = Math.min(left, Math.floor(rect[0]));
    top = Math.min(top, Math.floor(rect[1]));
    right = Math.max(right, Math.ceil(rect[0] + rect[2]));
    bottom = Math.max(bottom, Math.ceil(rect[1] + rect[3]));
  }
  return left < right ? [left, top, right - left, bottom - top] : NOWHERE;
}

/** @type {(a: Rect, b: Rect) => Rect} */
export function overlap(a, b) {
  const x = Math.max(a[0], b[0]);
  const y = Math.max(a[1], b[1]);
  const width = Math.min(a[0] + a[2], b[0] + b[2]) - x;
  const height = Math.min(a[1] + a[3], b[1] + b[3]) - y;
  return width > 0 && height > 0 ? [x, y, width, height] : NOWHERE;
}

/** @type {(rect: Rect, by: import("./canvas.js").Pair) => Rect} */
export function moved(rect, by) {
  return [rect[0] + by[0], rect[1] + by[1], rect[2], rect[3]];
}

/** @param {Rect} rect */
export function isEmpty(rect) {
  return rect[2] <= 0 || rect[3] <= 0;
}
