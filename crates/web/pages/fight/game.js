// The course of a visit: choosing, fighting, pausing, results and training.

import { byId, make } from "../shared/dom.js";
import { showGetUpHints, showHelp } from "./help.js";
import { announce, showNames, showStanding } from "./hud.js";
import { Input } from "./input.js";
import { isField, isForOthers } from "./keyboard.js";
import { resetMind, showMind } from "./mind.js";
import { ABANDONED, extendPrompt, hidePrompt, resultCard, savingLine, showPrompt, takeChoice } from "./prompt.js";
import { isDecided, scoreOf } from "./protocol.js";
import { Setup } from "./setup.js";
import { Stage } from "./stage.js";
import { addToggle } from "./toggles.js";
import { Training } from "./training.js";
import { describe } from "./words.js";

/** @import { PadControl } from "./gamepads.js" */
/** @import { Ending, Frame, Lobby, Phase, Report, Request, Saving, Welcome } from "./protocol.js" */

/** So that the next key goes to the game, and not to the button or field that was used last. */
function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

export class Game {
  #welcome;
  #send;
  #stage;
  #setup;
  #training;
  #input;
  /** @type {Lobby | undefined} */
  #lobby;
  /** @type {Phase | "choosing"} */
  #phase = "choosing";
  /** @type {string[]} */
  #names = [];
  /** Whether a round has begun since training did. If not, the person is waiting for the copy. */
  #hasPlayedOn = false;
  /** @type {(() => void) | undefined} A copy that was finished during a round is presented after it. */
  #afterRound;

  /**
   * @param {Welcome} welcome
   * @param {CanvasRenderingContext2D} pen
   * @param {(request: Request) => void} send
   */
  constructor(welcome, pen, send) {
    this.#welcome = welcome;
    this.#send = send;
    this.#stage = new Stage(pen, welcome.rules);
    this.#stage.reset(welcome.start);
    this.#setup = new Setup(welcome.choices.terms, () => this.#introduce());
    this.#training = new Training(welcome.rules.learners, welcome.choices, (request) => {
      this.#hasPlayedOn = false;
      send(request);
    });
    this.#input = new Input(send, { onPress: (control) => this.#onPad(control), onPlug: (is) => this.#onPlug(is) });

    addToggle("show-boxes", "Digit1", true, (isOn) => this.#stage.showBoxes(isOn));
    addToggle("show-plan", "Digit2", true, (isOn) => (byId("plan", HTMLElement).hidden = !isOn));
    addToggle("show-scores", "Digit3", true, (isOn) => (byId("scores", HTMLElement).hidden = !isOn));
    byId("pause", HTMLElement).addEventListener("click", () => this.#pause());
    for (const type of ["input", "change", "click"])
      byId("controls", HTMLElement).addEventListener(type, () => this.#keepChoices());
    document.addEventListener("visibilitychange", () => this.#pauseIfHidden());
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {Report} report */
  receive(report) {
    switch (report.type) {
      case "lobby":
        return this.#onLobby(report);
      case "started":
        return this.#onStarted(report.names);
      case "frame":
        return this.#onFrame(report);
      case "ended":
        return this.#onEnded(report.round, report.ending);
      case "training":
        return this.#training.showProgress(report.share, report.stage);
      case "not_trained":
        return this.#training.end(report.reason, "bad");
      case "trained":
        return this.#onTrained(report.opponent, report.file);
    }
  }

  /** Gives the keys back to the browser, once the program has gone. */
  halt() {
    this.#setPhase("over");
    hidePrompt();
  }

  get #isRunning() {
    return this.#phase === "ready" || this.#phase === "fighting";
  }

  get #isInRound() {
    return this.#isRunning || this.#phase === "paused";
  }

  get #score() {
    return scoreOf(this.#lobby?.rounds ?? [], this.#names);
  }

  /** The program holds them for a page that is reloaded, or opened in another tab. */
  #keepChoices() {
    this.#send({ type: "choose", terms: this.#setup.terms, ...this.#training.choices });
  }

  /** @param {Phase | "choosing"} phase */
  #setPhase(phase) {
    this.#phase = document.body.dataset.phase = phase;
    showGetUpHints([]);
    this.#input.keyboard.isCaptured = this.#isRunning;
    byId("pause", HTMLButtonElement).disabled = !this.#isRunning;
    byId("controls", HTMLFieldSetElement).disabled = this.#isInRound;
  }

  /** @param {string[]} names */
  #setStage(names) {
    const { start, rules } = this.#welcome;
    this.#names = names;
    this.#stage.reset(start);
    this.#input.share(!this.#setup.opponent);
    showNames(names, this.#score.wins);
    showStanding(start, this.#setup.terms.seconds, rules);
    showHelp(!this.#setup.opponent, this.#input.pads.seated);
    resetMind(this.#setup.opponent);
    announce("");
  }

  /**
   * @param {string} [title]
   * @param {Node} [note]
   */
  #introduce(title, note = make("p", "muted", "Play a few rounds, train a copy of yourself on them, and fight it.")) {
    const { names, opponent } = this.#setup;
    this.#setPhase("choosing");
    this.#setStage(names);
    this.#keepChoices();
    const card = { title: title ?? names.join(" v "), lines: [make("p", "", describe(opponent)), note] };
    showPrompt(card, ["Fight", () => this.#start()]);
  }

  #start() {
    this.#send({ type: "start", ...this.#setup.terms });
  }

  #pause() {
    if (this.#isRunning) this.#send({ type: "pause" });
  }

  #pauseIfHidden() {
    if (document.hidden) this.#pause();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.repeat) return;
    if (event.key === "Enter" && !(event.target instanceof HTMLButtonElement)) {
      event.preventDefault();
      takeChoice();
    } else if (event.key === "Escape" && !isForOthers(event)) {
      if (this.#phase === "paused") takeChoice();
      else this.#pause();
    }
  }

  /** @param {PadControl} control */
  #onPad(control) {
    if (control === "start") return this.#isRunning ? this.#pause() : takeChoice();
    if (control === "back") return takeChoice(1);
    // After a round the stick is still being worked, so it chooses only before one.
    if (this.#phase === "choosing" && (control === "left" || control === "right")) {
      this.#setup.cycle(control === "left" ? -1 : 1);
      this.#introduce();
    }
  }

  /** @param {boolean} isPlugged */
  #onPlug(isPlugged) {
    showHelp(!this.#setup.opponent, this.#input.pads.seated);
    if (!isPlugged) this.#pause();
  }

  /** @param {Lobby} lobby */
  #onLobby(lobby) {
    const isFirst = !this.#lobby;
    this.#lobby = lobby;
    this.#setup.offer(lobby.opponents);
    this.#training.offer(lobby);
    if (isFirst) this.#introduce();
    else this.#keepChoices();
  }

  /** @param {string[]} names */
  #onStarted(names) {
    this.#hasPlayedOn = true;
    this.#setStage(names);
    this.#enter("ready");
    scrollTo(0, 0);
    this.#pauseIfHidden();
  }

  /** @param {Frame} frame */
  #onFrame({ phase, players, frames_left: framesLeft, insight }) {
    // The last round's final frames may still be coming when the next is being chosen.
    if (this.#phase === "choosing") return;
    if (phase !== this.#phase) this.#enter(phase);
    this.#stage.advance(players);
    showStanding(players, framesLeft / this.#welcome.rules.frames_a_second, this.#welcome.rules);
    showMind(insight);
    if (phase === "fighting") showGetUpHints(players.slice(0, this.#setup.opponent ? 1 : 2));
  }

  /** @param {Phase} phase */
  #enter(phase) {
    const isResumed = this.#phase === "paused";
    dropFocus();
    this.#setPhase(phase);
    hidePrompt();
    announce(phase === "ready" ? (isResumed ? "Ready" : `Round ${this.#score.rounds + 1}`) : "");
    if (phase === "fighting") announce("Fight!", "brief");
    if (phase !== "paused") return;
    const card = { title: "Paused", lines: [make("p", "", "If you end the round, it is saved as it stands.")] };
    showPrompt(
      card,
      ["Go on", () => this.#send({ type: "resume" })],
      ["End the round", () => this.#send({ type: "stop" })],
    );
  }

  /**
   * @param {number | null} index
   * @param {Ending} ending
   */
  #onEnded(index, ending) {
    // A page that has only now been opened has not played it.
    this.#hasPlayedOn = true;
    const round = index === null ? undefined : this.#lobby?.rounds[index];
    this.#setPhase("over");
    if (isDecided(ending)) {
      showNames(this.#names, this.#score.wins);
      announce(ending === "knockout" ? "K.O." : "Time", "brief");
    }
    if (round)
      showPrompt(
        resultCard(round, ending, this.#welcome.rules.full_health),
        ["Next round", () => this.#start()],
        ["Train a copy", () => this.#training.begin()],
      );
    else this.#introduce(ending === "abandoned" ? ABANDONED : undefined);
    this.#afterRound?.();
    this.#afterRound = undefined;
  }

  /**
   * @param {number} opponent
   * @param {Saving} file
   */
  #onTrained(opponent, file) {
    this.#training.end(`Among the opponents now: ${this.#lobby?.opponents[opponent].name}.`, "good");
    const present = () => {
      if (!isField(document.activeElement)) {
        dropFocus();
        scrollTo(0, 0);
      }
      this.#setup.choose(opponent);
      this.#introduce("Your copy is ready", savingLine(file));
    };
    const mention = () => extendPrompt(make("p", "good", "Your copy is ready."), ["Meet your copy", present]);
    if (this.#isInRound) this.#afterRound = mention;
    else if (this.#hasPlayedOn) mention();
    else present();
  }
}
