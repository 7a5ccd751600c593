// The connection to the program.

import { fail } from "./notice.js";

export function reportLostConnection() {
  fail(
    "The connection to fragmime is lost",
    "The program has stopped or cannot be reached. Its terminal says what was saved. Start it again, then reload.",
  );
}

/**
 * @template Incoming
 * @param {object} handlers
 * @param {(message: Incoming) => void} handlers.onMessage
 * @param {(bytes: ArrayBuffer) => void} [handlers.onBytes]
 * @param {() => void} [handlers.onLost] By default, a notice covers the page.
 * @returns {(message: object) => void} Sends a message, once the connection is open.
 */
export function connect({ onMessage, onBytes, onLost = reportLostConnection }) {
  const socket = new WebSocket(`ws://${location.host}/socket`);
  socket.binaryType = "arraybuffer";
  /** @type {string[]} */
  const waiting = [];
  socket.addEventListener("open", () => waiting.splice(0).forEach((text) => socket.send(text)));
  socket.addEventListener("close", () => onLost());
  socket.addEventListener("message", ({ data }) => {
    if (typeof data === "string") onMessage(JSON.parse(data));
    else onBytes?.(data);
  });
  return (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    if (socket.readyState === WebSocket.CONNECTING) waiting.push(JSON.stringify(message));
  };
}
