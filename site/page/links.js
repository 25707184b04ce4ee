// Tells the game the site's address, and the link that follows its # whenever there is a new one.

import { on, send } from "./bridge.js";

export function followLinks() {
  const tell = () => send("address", location.origin + location.pathname, location.hash);
  tell();
  addEventListener("hashchange", tell);
  // The address must not go on naming a level once the player has left it.
  on("link-opened", () => history.replaceState(history.state, "", location.pathname));
}
