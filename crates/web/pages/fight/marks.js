// What is drawn over the fighters: their boxes, and sparks where an attack connects.

/** @import { Player, Rect } from "./protocol.js" */
/** @typedef {{x: number, y: number, damage: number, isBlocked: boolean, age: number}} Spark */

export const SPARK_FRAMES = 36;
const BURST_FRAMES = 12;
const RAYS = 9;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Rect} box
 * @param {string} colour
 * @param {number} strength From 0 to 1.
 */
export function drawBox(pen, { left, right, bottom, top }, colour, strength) {
  pen.save();
  pen.fillStyle = pen.strokeStyle = colour;
  pen.lineWidth = 0.03;
  pen.globalAlpha = strength;
  pen.strokeRect(left, bottom, right - left, top - bottom);
  pen.globalAlpha = strength ** 3 * 0.3;
  pen.fillRect(left, bottom, right - left, top - bottom);
  pen.restore();
}

/**
 * @param {Player} target
 * @param {Player} attacker
 * @param {number} damage
 * @returns {Spark}
 */
export function sparkOn(target, attacker, damage) {
  const x = target.x + 0.45 * Math.sign(attacker.x - target.x);
  const height = attacker.action === "LowAttack" || target.action === "CrouchBlock" ? 0.45 : 1.2;
  return { x, y: target.y + height, damage, isBlocked: target.status === "FreshBlock", age: 0 };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Spark} spark
 */
export function drawSpark(pen, { x, y, damage, isBlocked, age }) {
  pen.save();
  pen.translate(x, y);
  pen.fillStyle = pen.strokeStyle = isBlocked ? "#bfe9ff" : "#fff2b0";
  if (age < BURST_FRAMES) {
    const grown = Math.sqrt((age + 1) / BURST_FRAMES);
    pen.beginPath();
    if (isBlocked) pen.arc(0, 0, 0.6 * grown, 0, 2 * Math.PI);
    for (let ray = 0; ray < RAYS && !isBlocked; ray++) {
      const [angle, length] = [(2 * Math.PI * ray) / RAYS + x, ray % 2 ? 0.65 : 0.95];
      pen.moveTo(Math.cos(angle) * length * grown ** 2 * 0.8, Math.sin(angle) * length * grown ** 2 * 0.8);
      pen.lineTo(Math.cos(angle) * length * grown, Math.sin(angle) * length * grown);
    }
    pen.lineCap = "round";
    pen.lineWidth = 0.02 + 0.14 * (1 - grown);
    pen.stroke();
  }
  // Browsers lay tiny fonts out badly, so the text is large and scaled down.
  pen.translate(0, 1 + age * 0.015);
  pen.scale(0.01, -0.01);
  pen.globalAlpha = Math.min((SPARK_FRAMES - age) / 12, 1);
  pen.font = `italic 800 ${isBlocked ? 24 : 36}px system-ui, sans-serif`;
  pen.textAlign = "center";
  const text = isBlocked ? "blocked" : damage ? `−${damage}` : "";
  Object.assign(pen, { strokeStyle: "#120e1c", lineWidth: 6, lineJoin: "round" });
  pen.strokeText(text, 0, 0);
  pen.fillText(text, 0, 0);
  pen.restore();
}
