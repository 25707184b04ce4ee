// Loads the game's script, tries again if that fails, and says what is wrong. The host puts this
// file inside index.html. It keeps to ES5, so that a browser too old for the game can still run it.

(function () {
  var MOST_TRIES = 4;
  var RETRY_MS = 1000;
  var PATIENCE_MS = 15000;

  /** @param {string} id */
  function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
  }

  var catalogs = JSON.parse(byId("words").textContent);
  var language = preferredLanguage();
  var tries = 0;

  function preferredLanguage() {
    var chosen = "";
    try {
      chosen = localStorage.getItem("gridcade.language") || "";
    } catch (_refused) {
      // The browser's own languages will do.
    }
    var codes = [chosen].concat(navigator.languages || navigator.language).map(function (tag) {
      return tag.split("-")[0].toLowerCase();
    });
    var known = codes.filter(function (code) {
      return Object.keys(catalogs).indexOf(code) >= 0;
    });
    return known[0] || "en";
  }

  /**
   * @param {string} key
   * @param {boolean} canRetry
   */
  function show(key, canRetry) {
    byId("message-text").textContent = catalogs[language][key];
    byId("load-again").textContent = catalogs[language]["try-again"];
    byId("load-again").hidden = !canRetry;
  }

  /** The game's last step in starting is to show the picker of languages. */
  function hasStarted() {
    return !byId("language").hidden;
  }

  function load() {
    var script = document.createElement("script");
    var timer = setTimeout(fail, PATIENCE_MS);
    function fail() {
      clearTimeout(timer);
      script.onerror = null;
      if (hasStarted()) return;
      if (tries < MOST_TRIES) setTimeout(load, RETRY_MS);
      else show("not-loaded", true);
    }
    if (hasStarted()) return;
    script.onerror = fail;
    script.onload = function () {
      clearTimeout(timer);
      if (!hasStarted()) show("too-old", false);
    };
    tries += 1;
    // A browser would make a second request for the same address wait for one that hangs.
    script.src = "game.js?" + Date.now();
    document.head.appendChild(script);
  }

  function begin() {
    tries = 0;
    show("joining", false);
    load();
  }

  document.documentElement.lang = language;
  byId("load-again").onclick = begin;
  begin();
})();
