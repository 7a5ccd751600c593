// Synthesised sounds, placed left or right and near or far. Bots hear, so a person should too.

/** @import { Lens, Vec } from "./types.js" */
/** @import { GameEvent } from "./reel.js" */
/** @import { Scene } from "./scene.js" */

import { distance, dot, frame, subtract } from "./maths.js";

const EARSHOT = 1400;
const MAX_AT_ONCE = 6;

/**
 * The wave, its pitch at the start and the end, its seconds and its loudness. Noise is filtered at that pitch.
 * @type {Record<string, [OscillatorType | "noise", number, number, number, number]>}
 */
const VOICES = {
  melee: ["noise", 1800, 500, 0.1, 0.3],
  pellets: ["noise", 3200, 300, 0.22, 0.9],
  bullets: ["noise", 2800, 700, 0.07, 0.6],
  dart: ["square", 620, 190, 0.06, 0.14],
  grenade: ["triangle", 210, 60, 0.16, 0.9],
  rocket: ["noise", 500, 1500, 0.36, 0.7],
  beam: ["sawtooth", 96, 120, 0.11, 0.22],
  rail: ["sawtooth", 1500, 110, 0.5, 0.25],
  explosion: ["noise", 900, 50, 0.7, 1.6],
  plasma: ["noise", 1800, 60, 0.9, 1.6],
  teleport: ["sine", 220, 1300, 0.35, 0.3],
  pickup: ["triangle", 560, 1120, 0.14, 0.45],
  jump: ["sine", 140, 210, 0.09, 0.3],
  death: ["sawtooth", 260, 50, 0.5, 0.3],
  hit: ["sine", 1250, 1150, 0.05, 0.2],
};

export class Sound {
  volume = 0;
  /** @type {{ audio: AudioContext, noise: AudioBuffer } | undefined} */
  #output;

  /** Browsers allow sound only after a click or a key, so call it from one. */
  unlock() {
    if (this.#output || !window.AudioContext) return;
    const audio = new AudioContext();
    const noise = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    noise.copyToChannel(
      Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1),
      0,
    );
    this.#output = { audio, noise };
  }

  /** @type {(scene: Scene, lens: Lens, listener: number, afterMs: number, upToMs: number) => void} */
  play(scene, lens, listener, afterMs, upToMs) {
    if (!this.volume || upToMs - afterMs > 300) return;
    const heard = scene.reel.eventsIn(afterMs, upToMs).flatMap((event) => voiced(event, scene, listener) ?? []);
    for (const { voice, at } of heard.filter(({ voice }) => voice in VOICES).slice(0, MAX_AT_ONCE)) {
      const way = at ? distance(at, lens.eye) : 0;
      const right = at && way > 60 ? -dot(subtract(at, lens.eye), frame(at, 0, lens.yaw).left) / way : 0;
      if (way < EARSHOT) this.#sound(voice, this.volume * (1 - way / EARSHOT) ** 2, right * 0.85);
    }
  }

  /** @type {(voice: string, loudness: number, pan: number) => void} */
  #sound(voice, loudness, pan) {
    if (!this.#output) return;
    const [{ audio, noise }, [wave, from, to, seconds, strength]] = [this.#output, VOICES[voice]];
    const [now, gain, filter] = [
      audio.currentTime,
      new GainNode(audio),
      new BiquadFilterNode(audio, { frequency: 5000 }),
    ];
    const source =
      wave === "noise"
        ? new AudioBufferSourceNode(audio, { buffer: noise })
        : new OscillatorNode(audio, { type: wave });
    const pitch = source instanceof OscillatorNode ? source.frequency : filter.frequency;
    pitch.setValueAtTime(from, now).exponentialRampToValueAtTime(to, now + seconds);
    gain.gain.setValueAtTime(strength * loudness * 0.5, now).linearRampToValueAtTime(0, now + seconds);
    source.connect(filter).connect(gain).connect(new StereoPannerNode(audio, { pan })).connect(audio.destination);
    source.start(now);
    source.stop(now + seconds);
  }
}

/** @type {(event: GameEvent, scene: Scene, listener: number) => { voice: string, at?: Vec } | undefined} */
function voiced({ kind, player, other, detail, at, timeMs }, { reel, legend: { game } }, listener) {
  const pose = reel.pose(player, timeMs);
  if (kind === "impact") return { voice: game.impacts[detail] === "pellets" ? "" : game.impacts[detail], at };
  if (kind === "pickup" || kind === "jump") return { voice: kind, at };
  if (kind === "damage" && other === listener && player !== listener) return { voice: "hit" };
  if (kind === "shot" && pose?.isSeen) return { voice: game.weapons[detail].shape, at: pose.origin };
  return kind === "death" && pose?.isSeen ? { voice: kind, at: pose.origin } : undefined;
}
