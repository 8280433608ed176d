// Making a move: places, buttons, and stepping through the previews of a place's actions.

import { Board } from "./board.js";
import { Choice } from "./choice.js";
import { focused, make, sentence, setAttribute, setText, worded } from "./dom.js";
import { Draft } from "./draft.js";
import { Refused } from "./line.js";
import { isAsked } from "./panels.js";
import { joined, t } from "./words.js";

// So few actions get buttons even if they have places, which can be small on a phone.
const FEW = 6;
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Move {
  #choice = new Choice([]);
  #actions = []; // the legal ones, with the refused turnings among them
  #previews = new Map();
  #shown = null; // the notation of the action whose preview has come, and is on show
  #hinted = null;
  #advice = null; // the notation of the last hint, which may be of a move that is not listed
  #pressed = null; // the notation on the button that made the last move, if one did
  #user = null; // the seat that last had this device
  #left = new Map(); // where the keyboard was, for each seat that has passed the device on

  constructor(table) {
    const { part } = table;
    this.table = table;
    this.board = new Board(part("board"), (spot, event) => this.#pick(spot, event));
    this.draft = new Draft(table, this.board, () => {
      this.#choice = new Choice(this.#actions);
      this.#draw();
    });
    part("previous").onclick = () => this.#step(-1);
    part("next").onclick = () => this.#step(1);
    part("confirm").onclick = (event) => this.confirm(event);
    part("cancel").onclick = () => this.#cancel();
    part("stepper").onkeydown = (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      this.#step(STEPS[event.key]);
    };
    part("board")
      .closest("main")
      .addEventListener("keydown", (event) => {
        if (event.key === "Escape" && this.#choice.action) this.#cancel();
        else if (event.key === "Escape") this.draft.back();
      });
  }

  /** Show a scene. A half-made choice stays if the position does. */
  show(scene) {
    // Another seat's sealed choice changes the revision, and nothing that this one chooses from.
    const moment = scene.at_once ? [scene.actions, scene.drafts] : scene.revision;
    const looking = [scene.seat, scene.curtain, scene.move, scene.round, isAsked(scene)];
    const position = JSON.stringify([scene.game, moment, ...looking]);
    const isRedrawn = scene.svg !== this.scene?.svg; // as when a phone is turned
    if (isRedrawn) this.#previews = new Map();
    this.scene = scene;
    if (position === this.position) return (scene.at_once || isRedrawn) && this.#draw();
    this.position = position;
    this.#previews = new Map();
    this.#shown = null;
    this.#hinted = this.#advice = null;
    this.#actions = [...scene.actions];
    for (const turning of scene.refused) this.#actions.splice(turning.index, 0, turning);
    this.#choice = new Choice(this.#actions);
    this.draft.offer(scene.drafts, !scene.actions.length && scene.drafts.length === 1, scene.prompt);
    this.#drawButtons();
    this.#draw();
    if (scene.curtain !== null) this.#passTo(scene.curtain);
    else this.#user = scene.seat ?? this.#user;
  }

  /** Where the keyboard was can give a secret choice away, so each seat gets its own back. */
  #passTo(seat) {
    this.#left.set(this.#user, [this.board.last, this.#pressed]);
    [this.board.last, this.#pressed] = this.#left.get(seat) ?? [null, null];
    this.#user = seat;
  }

  /** Play an action. Nothing of it stays on show, even if the next choice looks just the same. */
  async play(text, { byButton = false } = {}) {
    this.#pressed = byButton ? text : null;
    const answer = await this.table.act("play", { action: text });
    if (!answer || !this.scene.at_once) return;
    this.position = null;
    this.show(this.scene);
  }

  /** Play the action that is previewed, but never before it has been on show. */
  confirm(event) {
    const action = this.#previewed;
    if (!action || event.detail > 1) return; // a double click that chooses does not confirm too
    if (this.#refusal) return this.table.notify(this.#refusal);
    if (action === this.#shown) return this.play(action);
    this.table.notify(
      t("Nothing was played. Wait until the board shows your move, and then play it."),
    );
    this.#preview(action); // it may have been lost
  }

  /** Point at an action, without playing it. */
  suggest(hint) {
    this.#advice = hint.text;
    this.#hinted = this.scene.actions.find((action) => action.text === hint.text);
    if (this.#hinted) this.draft.leave();
    else this.draft.suggest(hint);
    this.table.notify(t("Hint: {move}", { move: hint.words }));
    if (this.#hinted) this.#choice = Choice.of(this.#actions, this.#hinted);
    this.#drawButtons();
    this.#draw();
    this.focus();
  }

  /** Put the keyboard where the move is made. */
  focus() {
    const { part } = this.table;
    const buttons = part("buttons");
    const again = [...buttons.children].find((each) => each.dataset.action === this.#pressed);
    const button = buttons.querySelector(".hinted") ?? again ?? buttons.querySelector("button");
    if (this.draft.isOpen) this.draft.focus();
    else if (this.#choice.action) part("confirm").focus({ preventScroll: true });
    else if (this.#hinted || again || !this.board.focus()) button?.focus({ preventScroll: true });
  }

  #pick(spot, event) {
    const [choice, { name }] = [this.#choice, spot];
    const goesOn = choice.action && (choice.chosen.includes(name) || choice.further.has(name));
    const listed = choice.withPlace(name);
    const other = listed && {
      label: listed.isSettled
        ? listed.action.words
        : t("{move}, or the like", { move: listed.action.words }),
      take: () => this.#pickListed(name, event),
    };
    if (goesOn || !this.draft.pick(spot, event, other)) this.#pickListed(name, event);
  }

  #pickListed(place, event) {
    const choice = this.#choice;
    if (choice.chosen.includes(place)) {
      if (choice.candidates.length > 1) this.#step(1);
      else this.confirm(event);
      return;
    }
    const next = choice.withPlace(place);
    if (!next) return this.#explain(place);
    // A preview can shift the board under the pointer, so a change of place is always confirmed.
    const changesPlace = choice.action && !choice.further.has(place);
    if (next.isSettled && !changesPlace) return this.#play(next.action, event);
    this.#choice = next;
    this.draft.leave();
    this.table.notify("");
    this.#draw();
    if (event.type === "keydown" && !next.further.size) this.focus();
  }

  async #explain(place) {
    const { table, position } = this;
    if (!isAsked(this.scene)) return table.notify(table.part("status").textContent);
    const chosen = this.#choice.further.size ? this.#choice.chosen : [];
    const answer = await table.attempt("why", { place, chosen, ...this.draft.request });
    if (answer && position === this.position) table.notify(sentence(answer.reason));
  }

  #play(action, event, options) {
    if (event.detail < 2) this.play(action.text, options);
  }

  #step(by) {
    this.#choice.step(by);
    this.#draw();
  }

  #cancel() {
    const byKeyboard = focused(this.table.root)?.matches(":focus-visible");
    this.#choice = new Choice(this.#actions);
    this.#draw();
    if (byKeyboard) this.board.focus();
  }

  #drawButtons() {
    const { actions, drafts } = this.scene;
    const shown = actions.filter(({ places, turns }) => !places.length || (actions.length <= FEW && !turns));
    const buttons = shown.map((action) => {
      const button = worded(make("button", { "data-action": action.text }), action.words);
      button.classList.toggle("hinted", action === this.#hinted);
      const isOnly = actions.length === 1 && !drafts.length;
      button.classList.toggle("primary", action === this.#hinted || isOnly);
      button.onclick = (event) => this.#play(action, event, { byButton: true });
      return button;
    });
    this.table.part("buttons").replaceChildren(...buttons, ...this.draft.buttons());
  }

  #draw() {
    const { part } = this.table;
    const { action, candidates, index } = this.#choice;
    part("stepper").hidden = !action;
    setAttribute(part("stepper"), "data-action", action?.text);
    part("buttons").hidden = Boolean(action) || this.draft.isOpen;
    setText(part("prompt"), this.#prompt());
    setText(part("choice-text"), action?.words ?? "");
    if (action) {
      const count = t("{number} of {all}", { number: index + 1, all: candidates.length });
      setText(part("choice-count"), count);
      setText(part("previous"), action.turns ? "↺" : "‹");
      setText(part("next"), action.turns ? "↻" : "›");
      part("previous").disabled = part("next").disabled = candidates.length < 2;
    }
    setAttribute(part("confirm"), "aria-disabled", Boolean(this.#refusal) && "true");
    this.#drawLabel();
    if (this.#previewed) this.#preview(this.#previewed);
    else {
      this.#setShown(null);
      setText(part("choice-words"), "");
      this.board.draw(this.scene.svg);
    }
    this.board.sketch(this.draft.sketch);
    this.#mark();
  }

  /** Say that the board shows a move that has not been made. */
  #drawLabel() {
    const isHint = this.#previewed === this.#advice;
    const isRefused = this.#refusal || this.draft.refusal;
    const kind = isRefused ? "refused" : this.#previewed && (isHint ? "hint" : "preview");
    const words = { refused: t("Not allowed"), hint: t("Hint: not played yet"), preview: t("Preview: not played yet") };
    setAttribute(this.table.root, "data-preview", kind);
    setText(this.table.part("preview-label"), words[kind] ?? "");
  }

  /** Why the turning that is chosen cannot be played, if it cannot. */
  get #refusal() {
    const refusal = this.#choice.action?.refusal;
    return refusal && sentence(refusal);
  }

  #prompt() {
    const { action, candidates, further } = this.#choice;
    const { actions, drafts, over, names, waiting, prompt } = this.scene;
    if (over || this.scene.ending) return "";
    if (this.#refusal) return this.#refusal;
    if (!isAsked(this.scene)) {
      const asked = joined(waiting.map((seat) => names[seat]));
      const [seat, ...more] = waiting;
      if (!more.length && this.scene.host && this.scene.away.includes(seat))
        return t("Waiting for {name}, who plays on their own device.", { name: names[seat] });
      return prompt
        ? t("Waiting for {names}: {prompt}", { names: asked, prompt: sentence(prompt) })
        : t("Waiting for {names}.", { names: asked });
    }
    if (this.draft.isOpen) return ""; // the open move speaks for itself
    const hasButtons = drafts.length || actions.some(({ places }) => !places.length);
    const hasMarks = this.draft.offered.size || further.size;
    const how = hasButtons ? t("Choose a marked place, or a button.") : t("Choose a marked place.");
    const needsHow = hasMarks && (!prompt || !this.table.part("buttons").childElementCount);
    if (!action) return [prompt && sentence(prompt), needsHow && how].filter(Boolean).join(" ");
    if (further.size) return t("Choose another marked place, or step through the choices.");
    if (candidates.length < 2) return t("Press Play to make this move.");
    return action.turns
      ? t("Turn it, and then press Play.")
      : t("Click it again for its next choice.");
  }

  #mark() {
    const { actions, offered, chosen } = this.#choice;
    const { draft } = this;
    const fields = chosen.length ? new Map() : draft.offered;
    const names = new Set([...(draft.isOpen ? [] : offered), ...fields.keys()]);
    this.board.mark(names, [...chosen.map((name) => ({ name })), ...draft.chosen], (place) => {
      const here = actions.filter((action) => action.places.includes(place));
      if (!here.length) return fields.get(place) ?? place;
      // A tile's words leave its place to the picture, which a screen reader cannot see.
      if (here.length === 1) return here[0].turns ? `${place}, ${here[0].words}` : here[0].words;
      return t("{place}, {several} choices", { place, several: here.length });
    });
  }

  /** The notation of the action whose result is to be on show, if any is. */
  get #previewed() {
    return this.#choice.action?.text ?? this.draft.action;
  }

  async #preview(action) {
    const { table } = this;
    const previews = this.#previews;
    if (action !== this.#shown) this.#setShown(null);
    if (!previews.has(action)) previews.set(action, table.busy(this.#fetched(action)));
    const preview = await previews.get(action);
    if (!preview) previews.delete(action);
    if (previews !== this.#previews || this.#previewed !== action) return;
    this.board.draw(preview?.svg ?? this.scene.svg, { preview: true });
    setText(table.part("choice-words"), preview?.words ?? "");
    if (preview && !preview.svg && !this.#refusal)
      setText(table.part("prompt"), t("This move cannot be shown beforehand."));
    this.#setShown(preview && action);
    this.#mark();
  }

  /** Resolve to a preview, or to null if it was lost. One that the game fails to make is empty. */
  #fetched(action) {
    const refused = Boolean(this.#refusal);
    return this.table.ask("preview", { action, refused }).catch((error) => {
      this.table.complain(error);
      return error instanceof Refused ? {} : null;
    });
  }

  #setShown(action) {
    this.#shown = action;
    const isLate = Boolean(this.#previewed) && !action;
    this.table.root.classList.toggle("preview-is-late", isLate);
  }
}
