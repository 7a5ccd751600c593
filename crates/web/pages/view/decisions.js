// What a bot does at this moment, and which of its layers decided it.

/** @import { Decision } from "../quake/types.js" */

import { make } from "../shared/dom.js";
import { refresh } from "../quake/scoreboard.js";

/** What each channel is called, and what the bot does when no layer bids for it. */
const CHANNELS = {
  goal: ["Goal", "none"],
  move: ["Keys", "none pressed"],
  look: ["View", "holds still"],
  fire: ["Trigger", "not firing"],
  weapon: ["Weapon", "keeps the one it holds"],
};

/** @type {Record<string, string | undefined>} */
const LAYERS = {
  strategy: "chooses where to go",
  tactics: "keeps track of opponents and items",
  reaction: "aims, fires and picks the weapon",
  motion: "runs, strafes and jumps",
};

/** @type {(layer: string) => HTMLElement} */
const badge = (layer) => make("span", `layer ${layer}`, layer);

export class Decisions {
  #rows = make("div", "channels");
  #key = make("div", "layers");
  /** @type {Set<string>} Those that have made a bid so far. */
  #layers = new Set();
  element = make("div", "", this.#rows, make("p", "", "Its layers each decide a part:"), this.#key);

  /** @type {(decisions: Decision[] | undefined, moment: string) => void} `moment` changes when they do. */
  show(decisions, moment) {
    refresh(this.#rows, moment, () =>
      decisions
        ? Object.entries(CHANNELS).map(([channel, words]) =>
            row(
              words,
              decisions.filter((it) => it.channel === channel),
            ),
          )
        : [make("p", "", "Click the bot's name to see what it does.")],
    );
    decisions?.forEach(({ layer }) => this.#layers.add(layer));
    refresh(this.#key, String(this.#layers.size), () =>
      [...this.#layers].flatMap((layer) => [badge(layer), make("span", "", LAYERS[layer] ?? "")]),
    );
  }
}

/** @type {(words: string[], bids: Decision[]) => HTMLElement} */
function row([title, idle], bids) {
  const [winner, vetoed] = [bids.find(({ won }) => won), bids.find(({ veto }) => veto)];
  const element = make(
    "div",
    "channel",
    make("b", "", title),
    make("span", winner ? "" : "muted", winner?.proposal ?? idle),
  );
  if (winner) element.append(badge(winner.layer), make("small", "", winner.reason));
  else if (vetoed) element.append(badge(vetoed.layer), make("small", "vetoed", `held back: ${vetoed.veto}`));
  const fate = (/** @type {Decision} */ { won, veto }) => (won ? "chosen" : veto ? `held back, as ${veto}` : "outbid");
  element.title = bids.map((bid) => `${bid.layer}: ${bid.proposal} (${bid.reason}); ${fate(bid)}`).join("\n");
  return element;
}
