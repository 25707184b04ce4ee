/** The guest's page. It holds no rules: it sends turns, and draws what the host tells it. */

import { Guest } from "./guest.js";
import { chooseLanguage, currentLanguage, LANGUAGES } from "./language.js";
import { byId } from "./screens/elements.js";
import { Screens } from "./screens/screens.js";
import { listenToKeys, listenToPad, listenToSwipes } from "./steering.js";

function start() {
  // These are the newest things that the page needs. The loader says why it has not started.
  if (!("replaceChildren" in document.body && "ListFormat" in Intl)) return;
  const guest = new Guest(() => screens.refresh());
  const screens = new Screens(guest);

  const picker = /** @type {HTMLSelectElement} */ (byId("language"));
  for (const [code, name] of Object.entries(LANGUAGES)) {
    picker.add(Object.assign(new Option(name, code), { lang: code }));
  }
  picker.value = currentLanguage();
  picker.addEventListener("change", () => {
    chooseLanguage(picker.value);
    screens.refresh();
  });

  const steer = guest.steer.bind(guest);
  listenToKeys(() => screens.current === "play", steer);
  listenToSwipes(byId("play"), steer);
  listenToPad(byId("pad"), steer);

  addEventListener("online", () => guest.connection.wake());
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) guest.connection.wake();
  });
  // The next match's link may differ only in its secret, for which a browser loads nothing.
  addEventListener("hashchange", () => guest.connection.open());
  guest.connection.open();
  picker.hidden = false;
}

start();
