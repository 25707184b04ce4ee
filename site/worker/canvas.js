// Runs Python's drawing calls on canvases. `gridcade._pixels.image` says what each call means.

import { download } from "./python.js";

/** @typedef {OffscreenCanvasRenderingContext2D} Pen */
/** @typedef {[x: number, y: number]} Pair */
/** @typedef {[x: number, y: number, width: number, height: number]} Rect */
/** @typedef {[red: number, green: number, blue: number, opacity?: number]} Colour */

/** @type {Map<number, OffscreenCanvas | ImageBitmap>} */
const images = new Map();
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
  repaint = onOutdated;
  canvas.oncontextrestored = repaint;
  screen = /** @type {Pen} */ (canvas.getContext("2d", { alpha: false }));
}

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

/** @param {string} calls A JSON list of calls: each is a name, an image's number and more. */
export function draw(calls) {
  for (const [name, number, ...data] of JSON.parse(calls)) {
    if (name === "free") free(number);
    else if (name in MAKERS) images.set(number, MAKERS[name](...data));
    else PAINTERS[name](penOf(number), ...data);
  }
}

/** @type {(words: string, size: number, bold: boolean) => number} */
export function measure(words, size, bold) {
  if (!chinese && /\p{Script=Han}/u.test(words)) loadChinese();
  easel.font = font(size, bold);
  return easel.measureText(words).width;
}

/** @type {Record<string, (...data: any[]) => OffscreenCanvas | ImageBitmap>} */
const MAKERS = {
  /** @param {Pair} size */
  screen(size) {
    [screen.canvas.width, screen.canvas.height] = size;
    screen.imageSmoothingEnabled = false; // Nothing is scaled, and this is quicker.
    return screen.canvas;
  },
  /** @param {Pair} size */
  opaque: (size) => newPen(size, { alpha: false }).canvas,
  /** @param {Pair} size */
  transparent: (size) => newPen(size).canvas,
  /** @type {(size: Pair, unit: number, angle: number, shapes: [Colour, Pair[], number?][]) => ImageBitmap} */
  shapes(size, unit, angle, shapes) {
    const pen = emptied(easel, size);
    pen.translate(size[0] / 2, size[1] / 2);
    pen.rotate(angle);
    pen.scale(unit, unit);
    for (const [ink, points, radius] of shapes) {
      pen.beginPath();
      if (typeof radius === "number") pen.arc(...points[0], radius, 0, 2 * Math.PI);
      else for (const point of points) pen.lineTo(...point);
      replace(pen, ink);
    }
    return pen.canvas.transferToImageBitmap();
  },
  /** @type {(box: Pair, words: string, size: number, bold: boolean, ink: Colour, y: number) => ImageBitmap} */
  text(box, words, size, bold, ink, baseline) {
    const pen = emptied(easel, box);
    pen.font = font(size, bold);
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
  /** @type {(pen: Pen, sprite: number, corners: string) => void} */
  putMany(pen, sprite, corners) {
    const image = imageOf(sprite);
    /** @type {CanvasPattern | null | undefined} */
    let tiles;
    for (const [x, y, width, height] of runs(JSON.parse(corners), image)) {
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
 * Joins sprites that follow one another in a row or a column, since one call can fill them all.
 * @type {(corners: Pair[], size: { width: number, height: number }) => Rect[]}
 */
function runs(corners, { width, height }) {
  /** @type {Rect[]} */
  const found = [];
  for (const [x, y] of corners) {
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
  [pen.canvas.width, pen.canvas.height] = [Math.max(1, width), Math.max(1, height)];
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
}

/** @param {Colour} colour */
function css([red, green, blue, opacity = 255]) {
  return `rgb(${red} ${green} ${blue} / ${opacity / 255})`;
}

/** @type {(size: number, bold: boolean) => string} */
function font(size, bold) {
  return `${bold ? 800 : 600} ${size}px Nunito, WenQuanYi, sans-serif`;
}
