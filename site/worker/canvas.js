// Runs Python's drawing calls on canvases. `gridcade._pixels.image` says what each call means.

import { around, changedArea, isEmpty, moved, overlap } from "./changes.js";
import { download } from "./python.js";

/** @typedef {OffscreenCanvasRenderingContext2D} Pen */
/** @typedef {[x: number, y: number]} Pair */
/** @typedef {[x: number, y: number, width: number, height: number]} Rect */
/** @typedef {[red: number, green: number, blue: number, opacity?: number]} Colour */
/** @typedef {[name: string, image: number, ...data: any[]]} Call */
/** @typedef {import("./changes.js").Stroke} Stroke */
/** @typedef {{ runs: Rect[], box: Rect }} Layout */

const MOST_LAYOUTS = 256;
const FINE = 2 ** 24; // A shape's points come as whole numbers: this many to its unit.

/** @type {Map<number, OffscreenCanvas | ImageBitmap>} */
const images = new Map();
/** @type {Map<number, number>} How many times each image has been drawn on. */
const versions = new Map();
/** @type {Map<string, Layout>} */
const layouts = new Map();
/** @type {Stroke[]} What the screen shows. */
let shown = [];
// Sprites are drawn here and kept as bitmaps, which are much quicker to make than canvases.
// The option keeps it off the graphics card, so that it is never lost.
const easel = newPen([1, 1], { willReadFrequently: true });
const spare = newPen([1, 1]);
/** @type {Pen} */
let screen;
let repaint = () => {};
/** @type {Promise<void> | undefined} */
let chinese;

/**
 * @param {OffscreenCanvas} canvas
 * @param {() => void} onOutdated Called when every image has to be made again.
 */
export function useScreen(canvas, onOutdated) {
  repaint = () => {
    shown = [];
    onOutdated();
  };
  canvas.oncontextrestored = repaint;
  screen = /** @type {Pen} */ (canvas.getContext("2d", { alpha: false }));
}

// The same as the editor's, in style.css.
const FIXED_WIDTH = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace';

export function loadFonts() {
  const files = { 600: "Nunito-SemiBold.ttf", 800: "Nunito-ExtraBold.ttf" };
  return Promise.all(
    Object.entries(files).map(([weight, file]) => loadFont("Nunito", file, weight)),
  );
}

/** @type {(family: string, file: string, weight: string) => Promise<void>} */
async function loadFont(family, file, weight) {
  // Given an address, Firefox would not ask the service worker, and so would fail offline.
  const data = await download(new URL(`../fonts/${file}`, import.meta.url), (response) =>
    response.arrayBuffer(),
  );
  fonts.add(await new FontFace(family, data, { weight }).load());
}

/** Until it arrives, or if it never does, the system's fonts stand in. */
function loadChinese() {
  chinese = loadFont("WenQuanYi", "WenQuanYiMicroHei-Subset.ttf", "600 800");
  chinese.then(repaint, () => {});
}

/**
 * Draws a frame, which must cover the screen. Only the part that has changed is painted.
 * @param {string} frame A JSON list of calls.
 */
export function draw(frame) {
  /** @type {Call[]} */
  const calls = JSON.parse(frame);
  for (const [name, number, ...data] of calls) {
    if (name in MAKERS) images.set(number, MAKERS[name](...data));
  }
  const paintings = calls.filter(([name]) => name in PAINTERS);
  const strokes = strokesOf(paintings);
  const before = shown;
  shown = [...strokes.values()];
  const area = changedArea(before, shown);
  PAINTERS.clip(screen, area);
  for (const call of paintings) {
    const [name, number, ...data] = call;
    const [pen, stroke] = [penOf(number), strokes.get(call)];
    if (pen === screen && name === "clip") PAINTERS.clip(pen, overlap(data[0] ?? area, area));
    else if (!stroke) PAINTERS[name](pen, ...data);
    else if (isEmpty(overlap(stroke.box, area))) continue;
    else if (name === "putMany") PAINTERS.putMany(pen, ...data, area);
    else PAINTERS[name](pen, ...data);
  }
  for (const [name, number] of calls) if (name === "free") free(number);
}

/**
 * Describes the calls that paint on the screen, and counts those that paint on other images.
 * @type {(calls: Call[]) => Map<Call, Stroke>}
 */
function strokesOf(calls) {
  const strokes = new Map();
  /** @type {Rect} */
  const whole = [0, 0, screen.canvas.width, screen.canvas.height];
  let clip = whole;
  for (const call of calls) {
    const [name, number, first] = call;
    if (imageOf(number) !== screen.canvas) versions.set(number, (versions.get(number) ?? 0) + 1);
    else if (name === "clip") clip = overlap(first ?? whole, whole);
    else {
      const box = overlap(boxOf(call) ?? whole, clip);
      // For a call that draws a sprite, the first datum is its number.
      strokes.set(call, { key: `${box} ${versions.get(first)} ${JSON.stringify(call)}`, box });
    }
  }
  return strokes;
}

/** @type {(call: Call) => Rect | undefined} */
function boxOf([name, , ...data]) {
  if (name === "clear") return undefined;
  if (!name.startsWith("put")) return data[1];
  const { width, height } = imageOf(data[0]);
  if (name === "putMany") return moved(layoutOf(data[1], data[3], width, height).box, data[2]);
  const [[x, y], part] = [data[1], name === "put" && data[2]];
  return part ? [x, y, part[2], part[3]] : [x, y, width, height];
}

/** @type {(words: string, size: number, face: string) => number} */
export function measure(words, size, face) {
  if (!chinese && /\p{Script=Han}/u.test(words)) loadChinese();
  easel.font = font(size, face);
  return easel.measureText(words).width;
}

/** @type {Record<string, (...data: any[]) => OffscreenCanvas | ImageBitmap>} */
const MAKERS = {
  /** @param {Pair} size */
  screen(size) {
    [screen.canvas.width, screen.canvas.height] = size;
    shown = [];
    screen.imageSmoothingEnabled = false; // Nothing is scaled, and this is quicker.
    return screen.canvas;
  },
  /** @param {Pair} size */
  opaque: (size) => newPen(size, { alpha: false }).canvas,
  /** @param {Pair} size */
  transparent: (size) => newPen(size).canvas,
  /** @type {(size: Pair, unit: number, angle: number, shapes: [Colour, number[], number?][]) => ImageBitmap} */
  shapes(size, unit, angle, shapes) {
    const pen = emptied(easel, size);
    pen.translate(size[0] / 2, size[1] / 2);
    pen.rotate(angle);
    pen.scale(unit, unit);
    for (const [ink, points, radius] of shapes) {
      pen.beginPath();
      const at = points.map((number) => number / FINE);
      if (typeof radius === "number") pen.arc(at[0], at[1], radius, 0, 2 * Math.PI);
      else for (let n = 0; n < at.length; n += 2) pen.lineTo(at[n], at[n + 1]);
      replace(pen, ink);
    }
    return pen.canvas.transferToImageBitmap();
  },
  /** @type {(box: Pair, words: string, size: number, face: string, ink: Colour, y: number) => ImageBitmap} */
  text(box, words, size, face, ink, baseline) {
    const pen = emptied(easel, box);
    pen.font = font(size, face);
    pen.fillStyle = css(ink);
    pen.fillText(words, 0, baseline);
    return pen.canvas.transferToImageBitmap();
  },
};

/** @type {Record<string, (pen: Pen, ...data: any[]) => void>} */
const PAINTERS = {
  /** @type {(pen: Pen, sprite: number, corner: Pair, part?: Rect) => void} */
  put(pen, sprite, corner, part) {
    if (part) pen.drawImage(imageOf(sprite), ...part, ...corner, part[2], part[3]);
    else pen.drawImage(imageOf(sprite), ...corner);
  },
  /** @type {(pen: Pen, sprite: number, cells: string, origin: Pair, step: number, area?: Rect) => void} */
  putMany(pen, sprite, cells, origin, step, area) {
    const image = imageOf(sprite);
    /** @type {CanvasPattern | null | undefined} */
    let tiles;
    const wanted = area && moved(area, [-origin[0], -origin[1]]);
    for (const run of layoutOf(cells, step, image.width, image.height).runs) {
      if (wanted && isEmpty(overlap(run, wanted))) continue;
      const [x, y, width, height] = moved(run, origin);
      if (width === image.width && height === image.height) {
        pen.drawImage(image, x, y);
        continue;
      }
      tiles ??= pen.createPattern(image, "repeat");
      tiles?.setTransform({ e: x, f: y });
      pen.fillStyle = tiles ?? "transparent";
      pen.fillRect(x, y, width, height);
    }
  },
  /** @type {(pen: Pen, sprite: number, corner: Pair, opacity: number) => void} */
  putFaded(pen, sprite, corner, opacity) {
    pen.globalAlpha = opacity / 255;
    pen.drawImage(imageOf(sprite), ...corner);
    pen.globalAlpha = 1;
  },
  /** @type {(pen: Pen, colour: Colour, rect: Rect) => void} */
  fill(pen, colour, rect) {
    pen.fillStyle = css(colour);
    if (rect[2] > 0 && rect[3] > 0) pen.fillRect(...rect);
  },
  lighten(pen, colour, rect) {
    pen.globalCompositeOperation = "lighter";
    PAINTERS.fill(pen, colour, rect);
    pen.globalCompositeOperation = "source-over";
  },
  clear: (pen) => pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height),
  /** @type {(pen: Pen, colour: Colour, rect: Rect, holes: [Pair, number, number][]) => void} */
  veil(pen, [red, green, blue], [x, y, width, height], holes) {
    emptied(spare, [width, height]);
    PAINTERS.fill(spare, [red, green, blue], [0, 0, width, height]);
    for (const [centre, radius, opacity] of holes) {
      spare.beginPath();
      spare.arc(...centre, Math.max(0, radius), 0, 2 * Math.PI);
      replace(spare, [red, green, blue, opacity]);
    }
    pen.drawImage(spare.canvas, x, y);
  },
  /** @type {(pen: Pen, rect?: Rect) => void} */
  clip(pen, rect) {
    pen.restore();
    if (!rect) return;
    pen.save();
    pen.beginPath();
    pen.rect(...rect);
    pen.clip();
  },
};

/**
 * Returns where a group of sprites lies. Most groups stay the same for several frames.
 * @type {(cells: string, step: number, width: number, height: number) => Layout}
 */
function layoutOf(cells, step, width, height) {
  const key = `${step} ${width} ${height} ${cells}`;
  let layout = layouts.get(key);
  if (!layout) {
    const found = runs(JSON.parse(cells), step, width, height);
    layout = { runs: found, box: around(found) };
    if (layouts.size >= MOST_LAYOUTS) layouts.clear();
    layouts.set(key, layout);
  }
  return layout;
}

/**
 * Joins sprites that follow one another in a row or a column, since one call can fill them all.
 * `cells` has the x and then the y of each, which count in steps.
 * @type {(cells: number[], step: number, width: number, height: number) => Rect[]}
 */
function runs(cells, step, width, height) {
  /** @type {Rect[]} */
  const found = [];
  for (let n = 0; n < cells.length; n += 2) {
    const [x, y] = [cells[n] * step, cells[n + 1] * step];
    const run = found.at(-1);
    if (run?.[1] === y && run[3] === height && (x === run[0] - width || x === run[0] + run[2])) {
      run[0] = Math.min(x, run[0]);
      run[2] += width;
    } else if (
      run?.[0] === x &&
      run[2] === width &&
      (y === run[1] - height || y === run[1] + run[3])
    ) {
      run[1] = Math.min(y, run[1]);
      run[3] += height;
    } else found.push([x, y, width, height]);
  }
  return found;
}

/**
 * Fills the present path so that the ink takes the place of what was there, even if it is clear.
 * @type {(pen: Pen, ink: Colour) => void}
 */
function replace(pen, ink) {
  pen.globalCompositeOperation = "destination-out";
  pen.fillStyle = "black";
  pen.fill();
  pen.globalCompositeOperation = "lighter";
  pen.fillStyle = css(ink);
  pen.fill();
  pen.globalCompositeOperation = "source-over";
}

/** @type {(size: Pair, options?: object) => Pen} */
function newPen([width, height], options = {}) {
  // A browser refuses to draw a canvas that has no pixels.
  const canvas = new OffscreenCanvas(Math.max(1, width), Math.max(1, height));
  // A browser that is short of memory may empty any canvas.
  canvas.oncontextrestored = () => repaint();
  return /** @type {Pen} */ (canvas.getContext("2d", options));
}

/** @type {(pen: Pen, size: Pair) => Pen} */
function emptied(pen, [width, height]) {
  const { canvas } = pen;
  if (canvas.width === width && canvas.height === height) {
    pen.resetTransform(); // Setting the size would do this too, but slowly.
    PAINTERS.clear(pen);
  } else [canvas.width, canvas.height] = [Math.max(1, width), Math.max(1, height)];
  return pen;
}

/** @param {number} number */
function imageOf(number) {
  return /** @type {OffscreenCanvas | ImageBitmap} */ (images.get(number));
}

/**
 * Returns the pen that draws on an image. A bitmap has none, so it becomes a canvas.
 * @param {number} number
 */
function penOf(number) {
  const image = imageOf(number);
  if (image === screen.canvas) return screen; // Firefox refuses to give this one's pen again.
  if (image instanceof OffscreenCanvas) return /** @type {Pen} */ (image.getContext("2d"));
  const pen = newPen([image.width, image.height]);
  pen.drawImage(image, 0, 0);
  images.set(number, pen.canvas);
  return pen;
}

/** @param {number} number */
function free(number) {
  const image = imageOf(number);
  if (image instanceof ImageBitmap) image.close();
  images.delete(number);
  versions.delete(number);
}

/** @param {Colour} colour */
function css([red, green, blue, opacity = 255]) {
  return `rgb(${red} ${green} ${blue} / ${opacity / 255})`;
}

/** @type {(size: number, face: string) => string} */
function font(size, face) {
  if (face === "code") return `${size}px ${FIXED_WIDTH}, WenQuanYi`;
  return `${face === "bold" ? 800 : 600} ${size}px Nunito, WenQuanYi, sans-serif`;
}
