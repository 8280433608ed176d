// One table: it asks for the scene, hands it to the parts of the page, and sends what is done.

import { finder, focused, sentence, setText } from "./dom.js";
import { drawEnding } from "./ending.js";
import { openFile, saveFile } from "./files.js";
import { drawGoal, showHelp } from "./help.js";
import { Line, Refused } from "./line.js";
import { Log } from "./log.js";
import { Motion } from "./motion.js";
import { Move } from "./move.js";
import { showNewGame } from "./new-game.js";
import { connectPace } from "./pace.js";
import { drawPanels, isAsked } from "./panels.js";
import { showPlayers } from "./players.js";
import { Presses } from "./presses.js";
import { drawSeatNews, showResign } from "./seats.js";
import { drawRequest } from "./undo.js";
import { t, translator } from "./words.js";

const NOTICE_MS = 7000;
const PATIENCE_MS = 1000;
const FIRST_LOOK = { lifted: null, move: null, went_on: 0 };
const waiting = () => t("Waiting for the table to answer…");
const thinking = () => t("Thinking…");

export class Table {
  scene = null;
  #line;
  #translate;
  #run = null; // of the table's server, which may be stopped and started under an open page
  #stamp = null; // of the scene on show, so that it is not sent again
  #look = { ...FIRST_LOOK };
  #newest = null; // the last scene to come, which may wait for pieces to stop moving
  #motion;
  #asked = 0;
  #shown = 0;
  #acting = null; // resolves when the change that is under way has its scene
  #working = 0;
  #lost = false;
  #keyboard = false; // whether the keyboard is in use here, and should be led to the next move
  #noticeTimer = null;

  /**
   * @param send carries a request, as `Line` wants it
   * @param setTitle takes a title for the window, and its language
   * @param hasLinks whether seats can be played from other devices
   */
  constructor(root, send, { setTitle = () => {}, hasLinks = false } = {}) {
    Object.assign(this, { root, setTitle, hasLinks, part: finder(root) });
    this.#line = new Line(send);
    this.#translate = translator(root);
    this.log = new Log(this.part("log"));
    for (const kind of ["click", "keydown"]) {
      root.addEventListener(kind, (event) => this.#hurry(event), true);
    }
    this.presses = new Presses(root);
    this.move = new Move(this);
    this.#connectMotion();
    this.#connectButtons();
    root.addEventListener("keydown", () => (this.#keyboard = true));
    root.addEventListener("click", (event) => (this.#keyboard = event.detail === 0), true);
  }

  /** Ask about the position on show. It throws if that is refused or lost. */
  ask(verb, body) {
    return this.#line.ask(verb, this.#aboutThePosition(body));
  }

  /** As `ask`, but a failure is shown, and gives null. */
  attempt(verb, body) {
    return this.ask(verb, body).catch((error) => this.complain(error));
  }

  /** Show why a question failed, unless it was about a position that has gone. Return null. */
  complain(error) {
    if (!(error instanceof Refused)) this.notify(t("The table did not answer. Try it again."));
    else if (error.code !== "stale-revision") this.notify(error.message);
    return null;
  }

  /** Ask for a change, and say in `line` if the answer is slow. It throws if that is refused. */
  change(verb, body, line) {
    return patiently(this.#line.change(verb, this.#aboutThePosition(body)), line);
  }

  /** Change the game, unless a change is under way, and show the result. */
  async act(verb, body) {
    if (this.#acting) return this.notify(waiting());
    this.notify("");
    const changed = this.#line.change(verb, this.#aboutThePosition(body));
    const shown = Promise.allSettled([changed]).then(() => this.refresh());
    this.#acting = shown;
    await this.busy(this.presses.spend(shown));
    this.#acting = null;
    return changed.catch((error) => this.notify(error.message));
  }

  /** Wait for some work, and say meanwhile that the page is busy. */
  async busy(work) {
    this.#countWork(1);
    try {
      return await patiently(work, this.part("notice"));
    } finally {
      this.#countWork(-1);
    }
  }

  #countWork(more) {
    this.#working += more;
    this.root.setAttribute("aria-busy", String(this.#working > 0 || this.#motion.isPlaying));
  }

  #aboutThePosition(body) {
    const { game, revision, seat } = this.scene ?? {};
    const device = { languages: navigator.languages, upright: this.move.board.isUpright };
    return { run: this.#run, game, revision, seat, ...device, ...body };
  }

  /** Bring the page up to date. Resolve to whether the table answered. */
  async refresh() {
    const number = ++this.#asked;
    let answer;
    try {
      const known = { seen: this.#stamp, join: !this.scene, worded_in: this.root.lang };
      const { slowness } = this.#motion;
      const since = slowness && !document.hidden ? this.#newest?.revision : null;
      // Where nothing moves, the bots' pause is all the time that there is to see their moves.
      const hurries = slowness > 0 && slowness < 1;
      answer = await this.ask("scene", { ...this.#look, ...known, since, hurries });
    } catch (error) {
      if (number < this.#shown) return false;
      this.#lost = true;
      this.notify(error.message, Infinity);
      return false;
    }
    if (this.#lost) this.notify("");
    this.#lost = false;
    if (number > this.#shown && answer.scene) {
      [this.#shown, this.#stamp] = [number, answer.stamp];
      if (answer.run && answer.run !== this.#run) {
        [this.#run, this.#look] = [answer.run, { ...FIRST_LOOK }];
        this.move.position = null;
      }
      if (answer.words) this.#translate(answer.words);
      this.#queue(answer.scene);
    }
    return true;
  }

  #queue(scene) {
    const last = this.#newest;
    this.#newest = scene;
    // What is still moving may show the hand of the seat that had this device.
    if (last?.game !== scene.game || last.seat !== scene.seat) this.#motion.skip();
    // Two requests may have been under way, and both have the same beats.
    const beats = scene.beats.filter(({ revision }) => revision > last?.revision);
    this.#motion.queue(scene, beats);
    // It does not wait for pieces to rest, as a press on a disabled button would be lost.
    this.part("hint").disabled = !isAsked(scene) || scene.chance;
  }

  #connectMotion() {
    const { root, move } = this;
    const onChange = () => {
      root.classList.toggle("moving", this.#motion.isPlaying);
      this.#countWork(0);
    };
    this.#motion = new Motion(move.board, (scene) => this.#show(scene), onChange);
    connectPace(this.part("pace"), (slowness) => {
      this.#motion.slowness = slowness;
      root.classList.toggle("has-motion", slowness > 0);
    });
    let upright = move.board.isUpright;
    new ResizeObserver(() => {
      if (upright !== (upright = move.board.isUpright)) this.#lookAt({});
    }).observe(root);
  }

  /** A press brings moving pieces to rest. On the board it does no more, as that was out of date. */
  #hurry(event) {
    const isPress = event.type === "click" || event.key === "Enter" || event.key === " ";
    if (!this.#motion.isPlaying || !isPress || event.target.closest("dialog, select")) return;
    const isOnBoard = event.target.closest(".stage, #controls");
    if (isOnBoard) {
      event.preventDefault();
      event.stopImmediatePropagation();
      if (event.repeat || event.detail > 1) return; // an echo of the press that made the move
    }
    this.#motion.skip();
  }

  notify(text, milliseconds = NOTICE_MS) {
    setText(this.part("notice"), text);
    clearTimeout(this.#noticeTimer);
    if (text && milliseconds < Infinity)
      this.#noticeTimer = setTimeout(() => this.notify(""), milliseconds);
  }

  /** Look at the table another way. Answers to earlier requests no longer count. */
  #lookAt(look) {
    Object.assign(this.#look, look);
    [this.#shown, this.#stamp] = [this.#asked, null];
    return this.refresh();
  }

  #show(scene) {
    const { part, root } = this;
    const before = this.scene;
    this.scene = scene;
    this.#line.isHosts = scene.host;
    if (before?.game !== scene.game) this.#look = { ...FIRST_LOOK };
    if (scene.seat !== this.#look.lifted) this.#look.lifted = null;
    if (before?.seat !== scene.seat) this.notify(""); // a hint or a refusal can name a card
    if (!scene.over) this.#look.move = null;

    const status = drawPanels(root, part, scene);
    this.setTitle(`${status} · ${scene.help.title}`, root.lang);
    drawGoal(part, scene);
    drawEnding(part, scene);
    this.log.draw(scene);
    this.move.show(scene);
    drawSeatNews(this);
    drawRequest(this);
    this.#drawReplay();
    this.#drawButtons();
    this.#drawCurtain(before?.curtain);
    root.dataset.position = `${scene.game}.${scene.revision}`;
    this.#countWork(0);
    this.#leadKeyboard();
  }

  #drawCurtain(last) {
    const { curtain, names } = this.scene;
    this.part("curtain").hidden = curtain === null;
    if (curtain === null) return;
    setText(this.part("curtain-title"), t("Pass to {name}", { name: names[curtain] }));
    const lift = this.part("lift");
    setText(lift, t("I am {name}", { name: names[curtain] }));
    if (curtain === last) return;
    // The button keeps out from under the pointer, so that no second click lifts the curtain.
    lift.classList.remove("aside");
    lift.classList.toggle("aside", this.presses.wasOn(lift));
  }

  #drawReplay() {
    const { move, moves } = this.scene;
    this.part("replay").hidden = !moves;
    if (!moves) return;
    Object.assign(this.part("moment"), { max: moves, value: this.#look.move ?? move });
    setText(this.part("moment-count"), t("{number} of {all}", { number: move, all: moves }));
  }

  #drawButtons() {
    const { part, scene } = this;
    for (const id of ["new", "players", "open"]) part(id).hidden = !scene.host;
    part("save").hidden = !scene.host && !scene.over;
    part("tools").hidden = !scene.host && !scene.own.length;
    part("undo").disabled = !scene.can_undo && scene.sealed === null;
    part("hint").hidden = part("tools").hidden || scene.over || Boolean(scene.round);
    part("resign").hidden = scene.own.length > 0 && scene.own.every((s) => scene.out.includes(s));
    part("sealed").hidden = scene.sealed === null;
    setText(part("sealed-text"), scene.sealed ?? "");
    part("resign").disabled = scene.over || !scene.own.length;
    part("trouble").hidden = !scene.trouble;
    part("retry").hidden = !scene.host;
    setText(
      part("trouble").firstChild,
      scene.trouble ? sentence(t("The bots have stopped: {why}", { why: scene.trouble })) : "",
    );
  }

  /** When the control that had the keyboard has gone, give it to the one that is needed next. */
  #leadKeyboard() {
    const { part, root, scene } = this;
    const holder = focused(root);
    const usable =
      root.contains(holder) &&
      holder.matches("[tabindex], :enabled") &&
      !holder.closest("[hidden]");
    const elsewhere = !root.contains(holder) && document.activeElement !== document.body;
    if (!this.#keyboard || usable || elsewhere) return;
    // Not to their buttons, which the last player's next Enter would press.
    if (scene.undo && !isAsked(scene)) part("request").focus();
    else if (scene.curtain !== null) part("curtain").focus();
    else if (scene.round && !scene.over) part("ending").focus();
    else if (scene.over) part("moment").focus();
    else if (scene.sealed !== null) part("sealed").focus();
    else this.move.focus();
  }

  #connectButtons() {
    const { part } = this;
    const replay = (move) => this.#lookAt({ move: Math.max(0, Math.min(this.scene.moves, move)) });
    const moment = () => this.#look.move ?? this.scene.move;
    const clicks = {
      lift: () => this.presses.spend(this.#lookAt({ lifted: this.scene.curtain })),
      undo: () => this.act(this.scene.sealed === null ? "undo" : "unseal"),
      unseal: () => this.act("unseal"),
      "go-on": () => this.presses.spend(this.#lookAt({ went_on: this.scene.round.revision })),
      again: () => this.act("again"),
      help: () => showHelp(this),
      hint: () => this.#hint(),
      resign: () => showResign(this),
      retry: () => this.act("retry"),
      back: () => replay(moment() - 1),
      forward: () => replay(moment() + 1),
      new: () => showNewGame(this),
      players: () => showPlayers(this),
      save: () => saveFile(this),
      open: () => part("file").click(),
      zoom: () => {
        const on = part("zoom").getAttribute("aria-pressed") === "false";
        part("zoom").setAttribute("aria-pressed", String(on));
        this.move.board.enlarge(on);
      },
    };
    for (const [id, click] of Object.entries(clicks)) part(id).onclick = click;
    part("moment").oninput = (event) => replay(Number(event.target.value));
    part("file").onchange = async () => (await openFile(this))?.reseated && showPlayers(this);
    for (const button of this.root.querySelectorAll("[data-closes]")) {
      button.onclick = () => button.closest("dialog").close();
    }
  }

  /** Give a hint for the latest position, which may not have come yet when it is asked for. */
  async #hint() {
    const { seat } = this.scene;
    await this.#acting;
    this.#motion.skip();
    if (!isAsked(this.scene) || this.scene.seat !== seat)
      return this.notify(this.part("status").textContent);
    const { position } = this.move;
    this.notify(thinking(), Infinity);
    const answer = await this.attempt("hint");
    if (this.part("notice").textContent === thinking()) this.notify("");
    if (answer && position === this.move.position) this.move.suggest(answer);
  }
}

/** Wait for some work. If it takes long, say so in an element until it is done. */
async function patiently(work, line) {
  const timer = setTimeout(() => line.textContent || setText(line, waiting()), PATIENCE_MS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    if (line.textContent === waiting()) setText(line, "");
  }
}
