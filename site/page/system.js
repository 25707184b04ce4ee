// Tells the game of the system's settings for motion and contrast, now and when they change.

import { send } from "./bridge.js";

export function followSystem() {
  const queries = [
    matchMedia("(prefers-reduced-motion: reduce)"),
    matchMedia("(prefers-contrast: more), (forced-colors: active)"),
  ];
  const tell = () => send("system", ...queries.map((query) => query.matches));
  for (const query of queries) query.addEventListener("change", tell);
  tell();
}
