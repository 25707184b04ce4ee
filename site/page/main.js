// Starts the game, and connects each part of the page to it.

import { worker } from "./bridge.js";
import { connectClipboard } from "./clipboard.js";
import { connectEditor } from "./editor.js";
import { handleFiles } from "./files.js";
import { followHistory } from "./history.js";
import { listenForInput } from "./input.js";
import { listenForKeys } from "./keys.js";
import { followLinks } from "./links.js";
import { mirror } from "./mirror.js";
import { listenForPads } from "./pads.js";
import { connectSound } from "./sound.js";
import { followStartup } from "./startup.js";
import { guardStorage } from "./storage.js";
import { followSystem } from "./system.js";
import { runTasks } from "./tasks.js";

const screen = /** @type {HTMLCanvasElement} */ (document.getElementById("screen"));
const canvas = screen.transferControlToOffscreen();
worker.postMessage({ canvas, site: new URL(".", location.href).pathname }, [canvas]);
followStartup();
listenForInput(screen);
listenForKeys();
listenForPads();
connectClipboard();
connectSound();
runTasks();
guardStorage();
handleFiles();
followLinks();
mirror(screen);
connectEditor(screen);
followHistory();
followSystem();
