// Plays the game's sounds. Python synthesises each one, and sends its samples the first time.

import { on } from "./bridge.js";

/** @type {Map<string, AudioBuffer>} */
const sounds = new Map();
/** @type {AudioContext | undefined} */
let speaker;

export function connectSound() {
  if (!globalThis.AudioContext) return;
  addEventListener("pointerup", wake);
  addEventListener("keydown", wake);
  on("sound-samples", keep);
  on("sound", (name) => {
    const buffer = sounds.get(name);
    if (!buffer || speaker?.state !== "running") return;
    const source = new AudioBufferSourceNode(speaker, { buffer });
    source.connect(speaker.destination);
    source.start();
  });
}

// A browser lets a page make sound only once the player has tapped or pressed a key.
function wake() {
  if (navigator.userActivation?.isActive === false) return;
  speaker ??= new AudioContext();
  if (speaker.state !== "running") speaker.resume().catch(() => {}); // There may be no speaker.
}

/** @type {(name: string, sampleRate: number, base64: string) => void} */
function keep(name, sampleRate, base64) {
  const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
  const samples = Float32Array.from(new Int16Array(bytes.buffer), (sample) => sample / 32768);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  sounds.set(name, buffer);
}
