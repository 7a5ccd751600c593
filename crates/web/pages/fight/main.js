// Connects to the program, which runs the game. This page draws it and sends the keys.

import { byId } from "../shared/dom.js";
import { fail } from "../shared/notice.js";
import { connect, reportLostConnection } from "../shared/socket.js";
import { Game } from "./game.js";

/** @import { Report } from "./protocol.js" */

/** @param {CanvasRenderingContext2D} pen */
function play(pen) {
  /** @type {Game | undefined} */
  let game;
  const send = connect({
    onMessage(/** @type {Report} */ report) {
      if (report.type === "welcome") game = new Game(report, pen, send);
      else if (report.type !== "replaced") game?.receive(report);
      else fail("The game has moved to another tab", "Your rounds are kept. Reload to bring it back here.");
    },
    onLost() {
      game?.halt();
      reportLostConnection();
    },
  });
}

const pen = byId("stage", HTMLCanvasElement).getContext("2d", { alpha: false });
if (pen) play(pen);
else
  fail("This browser cannot draw the game", "It has no 2D canvas. Allow this page to use one, or try another browser.");
