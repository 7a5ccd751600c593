// The choices for the next round.

import { byId, make } from "../shared/dom.js";
import { recall, remember } from "./preferences.js";

/** @import { Opponent, Terms } from "./protocol.js" */

const PERSON = "person";
const USUAL_SECONDS = [20, 40, 60, 99];

export class Setup {
  #people = [0, 1].map((side) => byId(`person-${side}`, HTMLInputElement));
  #opponent = byId("opponent", HTMLSelectElement);
  #seconds = byId("seconds", HTMLSelectElement);
  #knockout = byId("knockout", HTMLInputElement);
  /** @type {Opponent[]} */
  #opponents = [];
  #initialOpponent;

  /**
   * @param {Terms} terms
   * @param {() => void} onChange
   */
  constructor({ opponent, names, seconds, knockout }, onChange) {
    this.#initialOpponent = opponent ?? PERSON;
    this.#knockout.checked = knockout;
    const lengths = [...new Set([...USUAL_SECONDS, seconds])].sort((a, b) => a - b);
    this.#seconds.append(
      ...lengths.map((it) => new Option(`${Number(it.toFixed(2))} s`, String(it), false, it === seconds)),
    );
    for (const [side, field] of this.#people.entries()) {
      field.value = names[side] || (recall(field.id) ?? "");
      field.addEventListener("input", () => remember(field.id, field.value));
    }
    for (const field of [...this.#people, this.#opponent, this.#seconds]) {
      field.addEventListener("input", () => {
        this.#showSecondName();
        onChange();
      });
    }
  }

  /** @returns {Opponent | undefined} Nothing, for a second person. */
  get opponent() {
    return this.#opponents[Number(this.#opponent.value)];
  }

  get names() {
    const [first, second] = this.#people.map((field) => field.value.trim() || field.placeholder);
    const other = this.opponent?.name ?? second;
    return [first, other === first ? `${other} (2)` : other];
  }

  /** @returns {Terms} */
  get terms() {
    const opponent = this.opponent ? Number(this.#opponent.value) : null;
    const names = this.#people.map(({ value }) => value);
    return { opponent, names, seconds: Number(this.#seconds.value), knockout: this.#knockout.checked };
  }

  /** @param {Opponent[]} opponents */
  offer(opponents) {
    const chosen = this.#opponent.value || this.#initialOpponent;
    const options = opponents.map(({ name }, index) => new Option(name, String(index)));
    /** @type {[string, HTMLOptionElement[]][]} */
    const groups = [
      ["Learned", options.filter((_, index) => opponents[index].learner)],
      ["Scripted", options.filter((_, index) => !opponents[index].learner)],
      ["People", [new Option("A second person", PERSON)]],
    ];
    const filled = groups.filter(([, members]) => members.length);
    this.#opponent.replaceChildren(
      ...filled.map(([label, members]) => Object.assign(make("optgroup", "", ...members), { label })),
    );
    this.#opponents = opponents;
    this.choose(chosen);
  }

  /** @param {number | string} opponent */
  choose(opponent) {
    this.#opponent.value = String(opponent);
    this.#showSecondName();
  }

  /** @param {number} step Through the list of opponents, and round its ends. */
  cycle(step) {
    const { options, selectedIndex } = this.#opponent;
    this.choose(options[(selectedIndex + step + options.length) % options.length].value);
  }

  #showSecondName() {
    this.#people[1].hidden = byId("person-1-label", HTMLElement).hidden = Boolean(this.opponent);
  }
}
