// Starting a 3D page, and saying why if it cannot.

/** @import { Legend } from "./types.js" */

import { fail } from "../shared/notice.js";
import { reportLostConnection } from "../shared/socket.js";
import { NoWebGL } from "./renderer.js";
import { fetchOk } from "./sheet.js";

/** @param {(legends: Legend[]) => Promise<void>} main */
export async function start(main) {
  try {
    await main(await (await fetchOk("data/legends.json")).json());
    document.getElementById("loading")?.remove();
  } catch (error) {
    if (error instanceof NoWebGL) {
      fail(
        "This browser has no WebGL 2",
        "The 3D pages need it. Switch on hardware acceleration in the browser's settings, or open this address in another browser.",
      );
    } else if (
      await fetch("shared/icon.svg").then(
        () => true,
        () => false,
      )
    ) {
      fail("The page could not start", String(error));
    } else {
      reportLostConnection();
    }
  }
}
