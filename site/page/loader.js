// The loading screen. It starts the page's modules, or says why this browser cannot run them.
// The build puts it inside index.html. It keeps to old JavaScript, so that any browser can read it.

// biome-ignore lint/correctness/noUnusedVariables: startup.js uses it.
var loader = (function () {
  /** @type {Record<string, Record<string, string>>} */
  var WORDS = {
    en: {
      loading: "Loading Snake and Sokoban…",
      starting: "Starting…",
      slow: "This is taking a long time. You can wait, or try again.",
      browser: "This browser cannot run gridcade. Update it, or try another one.",
      file: "gridcade cannot start from a file. Put this folder on a web server, or run “make play-site”.",
      download: "gridcade could not be downloaded. Check your connection, and try again.",
      start: "gridcade could not start. Try again, or use another browser.",
      crash: "gridcade has stopped because of an error. Your saves are kept. Reload to go on.",
      reload: "Reload",
      again: "Try again",
    },
    pl: {
      loading: "Wczytywanie Węża i Sokobana…",
      starting: "Uruchamianie…",
      slow: "To trwa dłużej niż zwykle. Możesz poczekać albo spróbować ponownie.",
      browser: "Ta przeglądarka nie uruchomi gridcade. Zaktualizuj ją albo użyj innej.",
      file: "gridcade nie uruchomi się z pliku. Umieść ten folder na serwerze WWW albo wykonaj „make play-site”.",
      download: "Nie udało się pobrać gridcade. Sprawdź połączenie i spróbuj ponownie.",
      start: "Nie udało się uruchomić gridcade. Spróbuj ponownie albo użyj innej przeglądarki.",
      crash:
        "Działanie gridcade przerwał błąd. Twoje zapisy są zachowane. Odśwież stronę, aby grać dalej.",
      reload: "Odśwież",
      again: "Spróbuj ponownie",
    },
    ru: {
      loading: "Загружаем «Змейку» и «Сокобан»…",
      starting: "Запуск…",
      slow: "Загрузка затянулась. Можно подождать или попробовать ещё раз.",
      browser: "В этом браузере gridcade не работает. Обновите его или попробуйте другой.",
      file: "gridcade нельзя запустить из файла. Разместите эту папку на веб-сервере или выполните «make play-site».",
      download: "Не удалось загрузить gridcade. Проверьте подключение и попробуйте ещё раз.",
      start: "Не удалось запустить gridcade. Попробуйте ещё раз или откройте другой браузер.",
      crash:
        "Работа gridcade прервана из-за ошибки. Сохранения целы. Обновите страницу, чтобы продолжить.",
      reload: "Обновить",
      again: "Попробовать ещё раз",
    },
    zh: {
      loading: "正在加载贪吃蛇和推箱子…",
      starting: "正在启动…",
      slow: "加载时间较长。你可以继续等待，也可以重试。",
      browser: "此浏览器无法运行 gridcade。请更新浏览器，或换一个试试。",
      file: "gridcade 无法从本地文件启动。请把此文件夹放到 Web 服务器上，或运行“make play-site”。",
      download: "无法下载 gridcade。请检查网络连接后重试。",
      start: "gridcade 无法启动。请重试，或换一个浏览器。",
      crash: "gridcade 因出错而停止。你的存档仍然保留。请刷新页面继续。",
      reload: "刷新",
      again: "重试",
    },
  };
  var VERSION = String(part("loader").getAttribute("data-version"));
  var NEEDS = ["WebAssembly", "Worker", "OffscreenCanvasRenderingContext2D", "DecompressionStream"];
  var SLOW_MS = 30000;

  var language =
    (navigator.languages || [navigator.language])
      .map(function (name) {
        return name.split("-")[0].toLowerCase();
      })
      .filter(function (code) {
        return code in WORDS;
      })[0] || "en";
  var isOver = false;
  var slowTimer = 0;

  /** @param {string} name */
  function part(name) {
    return /** @type {HTMLElement} */ (document.getElementById(name));
  }

  /** @type {(message: string, canRetry: boolean) => void} */
  function say(message, canRetry) {
    var text = WORDS[language][message];
    // A screen reader would repeat it, were it set again.
    if (part("loader-words").textContent !== text) part("loader-words").textContent = text;
    part("loader-again").hidden = !canRetry;
    clearTimeout(slowTimer);
  }

  /** @param {number} share How much of the download has arrived, from 0 to 1. */
  function progress(share) {
    if (isOver) return;
    part("loader-bar").setAttribute("aria-valuenow", String(Math.floor(share * 100)));
    part("loader-snake").style.width = 12 + share * 80 + "%";
    say(share < 1 ? "loading" : "starting", false);
    slowTimer = setTimeout(say, SLOW_MS, "slow", true);
  }

  /** @type {(cause: string, detail?: string) => void} */
  function fail(cause, detail) {
    if (isOver && cause !== "crash") return;
    isOver = true;
    part("loader-bar").hidden = true;
    part("loader-words").setAttribute("role", "alert");
    part("loader-detail").textContent = detail || "";
    if (cause === "crash") comeBack();
    say(cause, cause !== "browser" && cause !== "file");
    if (cause === "crash") part("loader-again").focus();
    if (cause === "download") reloadIfOutdated();
  }

  /** Covers a game that has stopped, and speaks the language that it was in. */
  function comeBack() {
    var chosen = document.documentElement.lang.split("-")[0];
    if (chosen in WORDS) part("loader").lang = language = chosen;
    part("loader").hidden = false;
    part("loader-again").textContent = WORDS[language].reload;
    if (part("mirror")) part("mirror").hidden = true;
  }

  /** This page may have come from a cache, and name files that an update has since removed. */
  function reloadIfOutdated() {
    fetch(location.href, { cache: "reload" })
      .then(function (response) {
        return response.ok ? response.text() : VERSION;
      })
      .then(function (page) {
        if (page.indexOf(VERSION) < 0) location.reload();
      })
      .catch(function () {});
  }

  function finish() {
    if (isOver) return;
    isOver = true;
    clearTimeout(slowTimer);
    part("loader").hidden = true;
  }

  function start() {
    var script = document.createElement("script");
    var missing = NEEDS.filter(function (name) {
      return !(/** @type {any} */ (window)[name]);
    });
    if (!("noModule" in script)) missing.push("JavaScript modules");
    part("loader").lang = language;
    part("loader-again").textContent = WORDS[language].again;
    part("loader-again").onclick = function () {
      location.reload();
    };
    if (location.protocol === "file:") return fail("file");
    if (missing.length) return fail("browser", missing.join(", "));
    part("loader-bar").hidden = false;
    progress(0);
    addEventListener("error", function (event) {
      // An extension's scripts may fail too, and do no harm.
      if (event.filename.indexOf(VERSION) >= 0) fail("start", event.message);
    });
    script.type = "module";
    script.src = VERSION + "/page/main.js";
    script.onerror = function () {
      fail("download");
    };
    document.head.appendChild(script);
  }

  start();
  return { progress: progress, fail: fail, finish: finish };
})();
