// Starts the game, and connects each part of the page to it.

import { worker } from "./bridge.js";
import { listenForInput } from "./input.js";
import { mirror } from "./mirror.js";
import { runTasks } from "./tasks.js";
import { followLinks } from "./links.js";

const screen = /** @type {HTMLCanvasElement} */ (document.getElementById("screen"));
const canvas = screen.transferControlToOffscreen();
worker.postMessage({ canvas }, [canvas]);
listenForInput(screen);
runTasks();
followLinks();
mirror(screen);
