// Tells the game of each link that comes after the address's #. `_browser/address.py` says more.

import { on, send } from "./bridge.js";

/** The link whose screen is open, from its # on. */
let link = "";

export function followLinks() {
  tell();
  on("link", (fragment) => {
    link = fragment;
    show();
  });
  // history.js marks each entry. One that is visited again may still name a link that was closed.
  addEventListener("popstate", ({ state }) => (state ? show() : tell()));
}

function tell() {
  link = location.hash;
  send("address", location.origin + location.pathname, link);
}

function show() {
  if (location.hash === link) return;
  history.replaceState(history.state, "", location.pathname + location.search + link);
}
