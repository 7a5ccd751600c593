// The terrace at dusk on which the fights take place, in the game's units with y up.

/** @typedef {{x: number, halfWidth: number, top: number, bottom: number}} View What the canvas shows. */

/** The floor goes on behind the fighters up to here. */
const HORIZON = 0.45;

/** `drift` is how far each follows the camera, which makes it look distant. */
const RIDGES = [
  { colour: "#5b3462", drift: 0.85, height: 2.3, roughness: 0.75, phase: 1 },
  { colour: "#3c2650", drift: 0.7, height: 1.65, roughness: 0.55, phase: 4 },
  { colour: "#271b3c", drift: 0.5, height: 1.1, roughness: 0.3, phase: 9 },
];

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 */
function drawSky(pen, { x, halfWidth, top }) {
  const sky = pen.createLinearGradient(0, 1, 0, 6);
  ["#d0655f", "#7a3a6b", "#33245a", "#15142f"].forEach((colour, stop) => sky.addColorStop(stop / 3, colour));
  pen.fillStyle = sky;
  pen.fillRect(x - halfWidth, 0, 2 * halfWidth, top);
  pen.fillStyle = "rgb(255 255 255 / 55%)";
  for (let star = 1; star < 60; star++) {
    const size = 0.015 + 0.01 * (star % 3);
    pen.fillRect(x * 0.97 + 13 * Math.sin(star * star), 3.9 + ((star * 0.618) % 1) ** 2 * 5, size, size);
  }
  for (const [radius, colour] of /** @type {const} */ ([
    [1.25, "rgb(255 214 170 / 7%)"],
    [0.95, "#d9938a"],
  ])) {
    pen.beginPath();
    pen.arc(x * 0.95 + 4.2, 2.9, radius, 0, 2 * Math.PI);
    pen.fillStyle = colour;
    pen.fill();
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 */
function drawRidges(pen, { x, halfWidth }) {
  for (const { colour, drift, height, roughness, phase } of RIDGES) {
    const first = Math.floor(x * (1 - drift) - halfWidth);
    pen.beginPath();
    pen.moveTo(x - halfWidth, 0);
    for (let at = first; at < first + 2 * halfWidth + 2; at += 0.5) {
      const peak = Math.sin(at * 0.7 + phase) * 0.7 + Math.sin(at * 1.9 + phase * 2) * 0.3 + Math.sin(at * 5.3) * 0.12;
      pen.lineTo(at + x * drift, height + roughness * peak);
    }
    pen.lineTo(x + halfWidth, 0);
    pen.fillStyle = colour;
    pen.fill();
  }
}

/**
 * The boards are a unit wide where the fighters stand, which helps to judge reach.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 */
function drawFloor(pen, { x, halfWidth, bottom }) {
  const wood = pen.createLinearGradient(0, HORIZON, 0, bottom);
  wood.addColorStop(0, "#5a3c3f");
  wood.addColorStop(1, "#2a1c26");
  pen.fillStyle = wood;
  pen.fillRect(x - halfWidth, bottom, 2 * halfWidth, HORIZON - bottom);
  pen.beginPath();
  for (let board = Math.floor(x - halfWidth * 1.2); board < x + halfWidth * 1.2; board++) {
    pen.moveTo(x + (board - x) * (1 - HORIZON / 3), HORIZON);
    pen.lineTo(x + (board - x) * (1 - bottom / 3), bottom);
  }
  pen.lineWidth = 0.025;
  pen.strokeStyle = "rgb(14 8 18 / 45%)";
  pen.stroke();

  pen.fillStyle = "#191228";
  for (const y of [0, 0.42]) pen.fillRect(x - halfWidth, HORIZON + y, 2 * halfWidth, 0.07);
  for (let post = -20; post <= 20; post += 2)
    pen.fillRect(x + (post - x) * (1 - HORIZON / 3) - 0.05, HORIZON, 0.1, 0.62);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {number} wallX
 */
function drawWalls(pen, { top, bottom }, wallX) {
  for (const side of [-1, 1]) {
    pen.fillStyle = "#130e1e";
    pen.fillRect(side * wallX, bottom, side * 40, top - bottom);
    pen.fillStyle = "#8a2b3c";
    pen.fillRect(side * wallX, bottom, side * 0.45, top - bottom);
    pen.fillStyle = "#b4434c";
    pen.fillRect(side * wallX, bottom, side * 0.1, top - bottom);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {number} wallX
 */
export function drawScenery(pen, view, wallX) {
  drawSky(pen, view);
  drawRidges(pen, view);
  drawFloor(pen, view);
  drawWalls(pen, view, wallX);
}
