// What colour everything is.

/** @import { Colour, Player, WeaponShape } from "./types.js" */

import { clamp, mix } from "./maths.js";

/** @type {(hex: number) => Colour} */
export const rgb = (hex) => [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255];
/** @type {(colour: Colour) => string} */
export const css = (colour) => `rgb(${colour.map((part) => Math.round(part * 255)).join(" ")})`;

export const WHITE = rgb(0xffffff);
export const STEEL = rgb(0x4a5160);
export const FIRE = rgb(0xff9a3c);
export const DANGER = rgb(0xff4d4d);

const PLAYERS = [0xffa033, 0x45c4ff, 0xff5fa2, 0x8be04e, 0xb78bff, 0xffe14d, 0x3ee6c4, 0xff6a55].map(rgb);
const TEAMS = new Map([
  ["red", rgb(0xff5f56)],
  ["blue", rgb(0x4da3ff)],
]);

/** @type {(players: Player[]) => Colour[]} */
export function playerColours(players) {
  const teams = [...new Set(players.map((player) => player.team).filter(Boolean))];
  return players.map(
    ({ team }, index) =>
      TEAMS.get(team) ?? PLAYERS[(team ? teams.indexOf(team) : teams.length + index) % PLAYERS.length],
  );
}

/** @type {Record<WeaponShape, Colour>} */
export const WEAPONS = {
  melee: rgb(0xb9c0cc),
  bullets: rgb(0xd9c46a),
  pellets: rgb(0xd6a35c),
  beam: rgb(0x9fd4ff),
  rail: rgb(0x52e88a),
  rocket: rgb(0xff5a45),
  dart: rgb(0xb78bff),
  grenade: rgb(0x7fb04a),
};

export const INVISIBILITY = 1 << 2;
/** In the order of the powerups' bits. */
export const POWERUPS = [0x4d7dff, 0xff3b30, 0xffe066, 0x58c470, 0x6fd6e8, 0x9aa3b2, 0x7dffb0, 0x7dffb0].map(rgb);

/** @type {(share: number) => Colour} By the share of damage that it takes. */
export const armourColour = (share) => rgb(share > 0.7 ? 0xff4646 : share > 0.5 ? 0xffd43b : 0x4cd964);

/**
 * @param {number[]} stops
 * @returns {(share: number) => Colour}
 */
export function ramp(...stops) {
  const colours = stops.map(rgb);
  return (share) => {
    const place = clamp(share, 0, 0.9999) * (colours.length - 1);
    return mix(colours[Math.floor(place)], colours[Math.floor(place) + 1], place % 1);
  };
}
