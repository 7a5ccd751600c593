// The shapes of what the program sends, as `src/quake/legend.rs` and `thoughts.rs` write them.

/**
 * @typedef {[number, number, number]} Vec
 * @typedef {[number, number, number]} Colour Red, green and blue, from 0 to 1.
 * @typedef {"melee" | "bullets" | "pellets" | "beam" | "rail" | "rocket" | "dart" | "grenade"} WeaponShape
 * @typedef {{ name: string, shape: WeaponShape, ammo: number | null }} Weapon
 * @typedef {{ name: string, title: string, shape: string, detail: number, centre: Vec }} Item
 *
 * @typedef {object} Game
 * @property {string} title
 * @property {number} eye
 * @property {number | null} crouchedEye
 * @property {[number, number]} pitchLimits
 * @property {number} frameMs
 * @property {Weapon[]} weapons
 * @property {Item[]} items
 * @property {string[]} causes
 * @property {string[]} impacts
 *
 * @typedef {object} MapLegend
 * @property {string} title
 * @property {string} url
 * @property {{ model: number, rest: Vec }[]} movers
 * @property {[Vec, Vec][]} teleporters
 * @property {[Vec, Vec][]} pushes
 *
 * @typedef {{ name: string, team: string, isBot: boolean }} Player
 *
 * @typedef {object} MatchInfo
 * @property {Player[]} players
 * @property {number | null} recorder
 * @property {boolean} usesAmmo
 * @property {number} startMs
 * @property {number} endMs
 * @property {number} durationMs
 *
 * @typedef {{ from: number, to: number, kind: string, traffic: number, via: Vec | null }} Edge
 * @typedef {{ description: string, share: number, potential: number[] }} State
 * @typedef {{ nodes: Vec[], edges: Edge[], states: State[] }} Learned
 *
 * @typedef {object} Legend
 * @property {string} title
 * @property {string} mapName
 * @property {string[]} notes
 * @property {Game} game
 * @property {MapLegend} [map]
 * @property {MatchInfo} [matchInfo]
 * @property {string} [reel] Where a demo's rows are. A match without it is played live.
 * @property {Learned} [learned]
 *
 * @typedef {{ channel: string, layer: string, proposal: string, reason: string, won: boolean, veto: string | null }} Decision
 *
 * @typedef {object} Thoughts
 * @property {number} player
 * @property {number} timeMs
 * @property {Decision[]} decisions
 * @property {number[]} belief For each node, in percent of the likeliest.
 * @property {Vec | null} threat
 * @property {number[]} trail For each node, in percent of the most trodden.
 * @property {number[]} stuckEdges
 * @property {number[]} route
 * @property {{ chance: number, name: string, point: Vec, edges: number[] }[]} options
 * @property {Vec[]} plan
 * @property {{ path: Vec[], harmful: boolean }[]} trials
 *
 * @typedef {object} Lens
 * @property {Vec} eye
 * @property {number} pitch Positive looks down.
 * @property {number} yaw
 * @property {number} [fov] Across a 4:3 picture, as Quake counts it.
 * @property {boolean} [isOutside] There is no fog then, and marks show through walls.
 * @property {number} [ceiling] Nothing above it is drawn.
 */

export {};
