// Draws a jointed fighter in a pose, in the game's units with y up.

/** @import { Pose } from "./poses.js" */
/** @import { Player } from "./protocol.js" */
/** @typedef {[number, number]} Point */
/** @typedef {{suit: string, shade: string, band: string}} Colours */

/** @type {Colours[]} */
export const COLOURS = [
  { suit: "#ffb347", shade: "#c47a24", band: "#d6293a" },
  { suit: "#5cc8ff", shade: "#2f86bd", band: "#f4f6fb" },
];
/** @type {Colours} */
export const FLASH = { suit: "#fff", shade: "#ffe3e3", band: "#fff" };

const INK = "#120e1c";
const SKIN = "#f1d3b3";
const OUTLINE = 0.05;
const LEG_BONE = 0.46;
const ARM_BONE = 0.33;
const ANKLE_HEIGHT = 0.08;
const HALF_STAFF = 0.95;
const HALF_GRIP = 0.2;
const HEAD_RADIUS = 0.185;

/**
 * @param {Point} from
 * @param {number} angle
 * @param {number} length
 * @returns {Point}
 */
function along([x, y], angle, length) {
  return [x + Math.cos(angle) * length, y + Math.sin(angle) * length];
}

/**
 * Two bones of one length, with the joint between them where it has to be.
 * @param {Point} from
 * @param {Point} to
 * @param {number} bone
 * @param {1 | -1} bend
 */
function limb(from, to, bone, bend) {
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  const half = Math.hypot(x, y) / 2;
  const angle = Math.atan2(y, x) + bend * Math.acos(Math.min(half / bone, 1));
  return [from, along(from, angle, Math.max(bone, half)), to];
}

/**
 * A line with round ends. Through one point, it is a disc.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point[]} points
 * @param {number} width
 * @param {string} colour
 */
function stroke(pen, points, width, colour) {
  pen.beginPath();
  pen.moveTo(points[0][0] + 0.001, points[0][1]);
  for (const point of points) pen.lineTo(...point);
  pen.lineWidth = width;
  pen.strokeStyle = colour;
  pen.stroke();
}

/**
 * Strokes that share one outline.
 * @param {CanvasRenderingContext2D} pen
 * @param {[Point[], number, string][]} strokes
 */
function part(pen, ...strokes) {
  for (const [points, width] of strokes) stroke(pen, points, width + OUTLINE, INK);
  for (const [points, width, colour] of strokes) stroke(pen, points, width, colour);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} hip
 * @param {Point} sole
 * @param {string} colour
 */
function drawLeg(pen, hip, [x, y], colour) {
  const [, knee, ankle] = limb(hip, [x, y + ANKLE_HEIGHT], LEG_BONE, 1);
  knee[1] = Math.max(knee[1], ANKLE_HEIGHT);
  const toe = along(ankle, -Math.min(y * 3, 0.9), 0.15);
  part(pen, [[ankle, toe], 0.12, SKIN], [[knee, ankle], 0.18, colour], [[hip, knee], 0.24, colour]);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} shoulder
 * @param {Point} hand
 * @param {string} colour
 */
function drawArm(pen, shoulder, hand, colour) {
  const [, elbow] = limb(shoulder, hand, ARM_BONE, -1);
  part(pen, [[elbow, hand], 0.11, SKIN], [[hand], 0.16, SKIN], [[shoulder, elbow], 0.17, colour]);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} middle
 * @param {number} ahead The angle in which it looks.
 * @param {number} flutter The angle by which the headband's ends are blown about.
 * @param {string} band
 */
function drawHead(pen, middle, ahead, flutter, band) {
  const brow = along(middle, ahead + Math.PI / 2, 0.07);
  const knot = along(brow, ahead, -HEAD_RADIUS + 0.03);
  for (const droop of [0.25, 0.7]) {
    const bend = along(knot, Math.PI + droop, 0.17);
    part(pen, [[knot, bend, along(bend, Math.PI + droop + flutter, 0.17)], 0.045, band]);
  }
  part(pen, [[middle], 2 * HEAD_RADIUS, SKIN]);
  pen.beginPath();
  pen.arc(...middle, HEAD_RADIUS + 0.02, ahead + 0.5, ahead + 3.9);
  pen.fillStyle = INK;
  pen.fill();
  stroke(pen, [knot, along(brow, ahead, HEAD_RADIUS - 0.03)], 0.07, band);
  stroke(pen, [along(middle, ahead - 0.2, 0.11)], 0.05, INK);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Player} player
 * @param {Pose} pose
 * @param {Colours} colours
 */
export function drawFigure(pen, player, pose, { suit, shade, band }) {
  /** @type {[Point, Point]} */
  const [hip, grip] = [
    [pose.hipX, pose.hipY],
    [pose.gripX, pose.gripY],
  ];
  const spine = (/** @type {number} */ length) => along(hip, Math.PI / 2 - pose.lean, length);
  const staff = (/** @type {number} */ length) => along(grip, pose.aim, pose.slide + length);
  pen.save();
  pen.lineCap = pen.lineJoin = "round";
  pen.translate(player.x, player.y);
  pen.scale(player.faces_right ? 1 : -1, 1);
  const waist = spine(0.28);
  pen.translate(...waist);
  pen.rotate(-pose.spin);
  pen.translate(-waist[0], -waist[1]);

  drawArm(pen, spine(0.52), along(grip, pose.aim, HALF_GRIP), shade);
  drawLeg(pen, hip, [pose.frontX, pose.frontY], shade);
  drawLeg(pen, hip, [pose.backX, pose.backY], suit);
  part(pen, [[hip, spine(0.3)], 0.31, suit], [[spine(0.3), spine(0.47)], 0.39, suit]);
  stroke(
    pen,
    [-0.13, 0.13].map((reach) => along(spine(0.08), -pose.lean, reach)),
    0.09,
    INK,
  );
  drawHead(pen, spine(0.85), -pose.lean * 0.6, 0.45 * Math.sin(player.action_frames / 4), band);
  part(pen, [[staff(-HALF_STAFF), staff(HALF_STAFF)], 0.065, "#d9c39a"]);
  for (const end of [-1, 1]) stroke(pen, [staff(end * (HALF_STAFF - 0.16)), staff(end * HALF_STAFF)], 0.085, suit);
  drawArm(pen, spine(0.5), along(grip, pose.aim, -HALF_GRIP), suit);
  pen.restore();
}
