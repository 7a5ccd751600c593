// The list of recorded rounds, and training a copy on those that are ticked.

import { byId, make, setText } from "../shared/dom.js";
import { LEARNERS, counted } from "./words.js";

/** @import { Choices, Lobby, Request, Round } from "./protocol.js" */

export class Training {
  #list = byId("rounds", HTMLElement);
  #tickAll = byId("tick-all", HTMLButtonElement);
  #teacher = byId("teacher", HTMLSelectElement);
  #learner = byId("learner", HTMLSelectElement);
  #button = byId("train", HTMLButtonElement);
  #progress = byId("progress", HTMLProgressElement);
  /** @type {Round[]} */
  #rounds = [];
  #unticked;
  /** @type {string | undefined} Until the first rounds are offered. */
  #initialTeacher;
  #send;

  /**
   * @param {string[]} learners
   * @param {Choices} choices
   * @param {(request: Request) => void} send
   */
  constructor(learners, { learner, teacher, unticked }, send) {
    this.#unticked = new Set(unticked);
    this.#initialTeacher = teacher;
    this.#send = send;
    this.#learner.append(...learners.map((name) => new Option(name, name, false, name === learner)));
    for (const field of [this.#learner, this.#teacher]) field.addEventListener("input", () => this.#showChoice());
    this.#button.addEventListener("click", () => this.begin());
    this.#tickAll.addEventListener("click", () => {
      this.#unticked = new Set(this.#unticked.size ? [] : this.#rounds.keys());
      this.#showRounds();
    });
  }

  get choices() {
    return { learner: this.#learner.value, teacher: this.#teacher.value, unticked: [...this.#unticked] };
  }

  /** @param {Lobby} lobby */
  offer({ rounds }) {
    const people = new Set(rounds.toReversed().flatMap(({ names, people }) => names.filter((_, side) => people[side])));
    // The choice stands for as long as that person goes on playing.
    const chosen = this.#initialTeacher ?? this.#teacher.value;
    const isKept =
      this.#initialTeacher !== undefined ||
      rounds.length === this.#rounds.length ||
      rounds.at(-1)?.names.includes(chosen);
    this.#initialTeacher = undefined;
    this.#teacher.replaceChildren(
      ...[...people].map((name) => new Option(name, name, false, isKept && name === chosen)),
    );
    this.#teacher.disabled = !people.size;
    if (!people.size) this.#teacher.append(new Option("Nobody yet", ""));
    if (rounds.length > this.#rounds.length && this.#progress.hidden) this.end("");
    this.#rounds = rounds;
    this.#showRounds();
  }

  begin() {
    if (this.#button.disabled) return;
    this.#send({
      type: "train",
      rounds: this.#chosenRounds(),
      player: this.#teacher.value,
      learner: this.#learner.value,
    });
    this.showProgress(0, "starting");
  }

  /**
   * @param {number} share
   * @param {string} stage
   */
  showProgress(share, stage) {
    this.#say(`Training: ${stage}…`, "muted");
    this.#progress.value = share;
    this.#progress.hidden = false;
    this.#button.disabled = true;
  }

  /**
   * @param {string} text
   * @param {"good" | "bad" | ""} tone
   */
  end(text, tone = "") {
    this.#progress.hidden = true;
    this.#button.disabled = false;
    this.#say(text, tone);
  }

  /**
   * @param {string} textContent
   * @param {string} className
   */
  #say(textContent, className) {
    const line = Object.assign(byId("training", HTMLElement), { textContent, className });
    if (textContent) line.scrollIntoView({ block: "nearest" });
  }

  #chosenRounds() {
    const isChosen = (/** @type {number} */ index) => this.#rounds[index].names.includes(this.#teacher.value);
    return [...this.#rounds.keys()].filter((index) => !this.#unticked.has(index) && isChosen(index));
  }

  #showChoice() {
    const count = this.#chosenRounds().length;
    setText(this.#button, count ? `Train a copy on ${counted(count, "round")}` : "Train a copy");
    setText(this.#tickAll, this.#unticked.size ? "Tick all" : "Tick none");
    setText(byId("about-learner", HTMLElement), LEARNERS[this.#learner.value] ?? "");
  }

  #showRounds() {
    byId("no-rounds", HTMLElement).hidden = this.#rounds.length > 0;
    this.#tickAll.hidden = this.#rounds.length < 2;
    this.#list.replaceChildren(...this.#rounds.map((round, index) => this.#row(round, index)).reverse());
    this.#showChoice();
  }

  /**
   * @param {Round} round
   * @param {number} index
   */
  #row({ names, people, hits, moves, seconds, file }, index) {
    const tick = Object.assign(make("input"), { type: "checkbox", checked: !this.#unticked.has(index) });
    tick.addEventListener("change", () => {
      if (!this.#unticked.delete(index)) this.#unticked.add(index);
      this.#showChoice();
    });
    const name = "saved" in file ? (file.saved.split(/[/\\]/).at(-1) ?? "") : make("b", "bad", "not saved");
    const played = names.flatMap((who, side) => (people[side] ? [`${counted(moves[side], "move")} by ${who}`] : []));
    const row = make(
      "label",
      "round",
      tick,
      make("span", "", names.join(" v ")),
      make("span", "muted", `${Math.round(seconds)} s · ${counted(hits[0], "hit")} to ${hits[1]} · `, name),
      make("span", "muted", played.join(" · ")),
    );
    row.title = `${names.join(" v ")}\n${"saved" in file ? file.saved : file.failed}`;
    return row;
  }
}
