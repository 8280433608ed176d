// Making a move field by field. The table says what each field may be, after those before it.

import { focused, make, sentence, setAttribute, setText, worded } from "./dom.js";
import { Ticks } from "./ticks.js";
import { list, needList, offPicture, tickButtons, valueButtons } from "./values.js";
import { joined, t } from "./words.js";

const OPEN = "…";
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const wordsOf = ({ field, words: [before, after] }, value = OPEN) =>
  field === null ? before : before + value + after;
const valuesAt = (stage, name) => stage.values.filter(({ places }) => places.includes(name));
const firstSpot = ({ places }) => places.slice(0, 1).map((name) => ({ name, nth: 0 }));

export class Draft {
  // A stage is the table's account of a move so far. It also has the `number` of its move, the
  // words of the `fields` before it, and the `spots` of the picture that chose the last of those.
  // That of a refused turning is made here. It has the `refusal`, the word that it is `turned` by,
  // and the `later` stages, which come back with the next turning that allows them.
  #moves = []; // the first stage of each
  #isOnly = false; // there is nothing else to do, so the move is open from the start
  #prompt = null; // the game's own words for that move
  #stages = []; // of the open move
  #ticks = null;
  #showTicks = null;
  #turning = null; // the stage whose pictures are on show
  #asking = false;

  /** @param onChange is called when what is chosen has changed */
  constructor(table, board, onChange) {
    Object.assign(this, { table, board, onChange, part: table.part });
    this.part("draft-back").onclick = () => this.back();
    this.part("draft-done").onclick = (event) => this.#done(event);
    this.part("draft").onkeydown = (event) => {
      if (!this.#turning || !(event.key in STEPS) || event.target.matches("select")) return;
      event.preventDefault();
      this.#turnBy(STEPS[event.key]);
    };
  }

  get isOpen() {
    return this.#stages.length > 0;
  }

  /** The notation of a move that is complete, and waits to be confirmed. */
  get action() {
    return this.#stage?.field === null ? this.#stage.text : null;
  }

  /** Why the turning that is chosen cannot be played, if it cannot. */
  get refusal() {
    return this.#stage?.refusal;
  }

  /** The picture of that turning, and the spot that was chosen for it. */
  get sketch() {
    if (!this.refusal) return null;
    return { picture: this.#turning.values[this.#turnedTo].picture, spot: this.chosen.at(-1) };
  }

  /** The open move, as the table is told it. */
  get request() {
    const { number, fields } = this.#stages.findLast((stage) => stage.fields) ?? {};
    return fields ? { draft: number, fields } : {};
  }

  /** The names of the places to mark, each with the words for what it chooses. */
  get offered() {
    // A move that is previewed can still be put somewhere else.
    const stages = this.#isTried ? this.#stages.filter(hasPlaces).slice(-1) : [this.#stage];
    const named = (stage) =>
      stage.values.flatMap(({ places, label }) => places.map((at) => [at, wordsOf(stage, label)]));
    return new Map((this.isOpen ? stages : this.#moves).flatMap(named));
  }

  get chosen() {
    return [...this.#stages.flatMap((stage) => stage.spots), ...(this.#ticks?.spots ?? [])];
  }

  /** Start afresh, with the moves of a scene. */
  offer(drafts, isOnly, prompt) {
    this.#prompt = isOnly ? prompt : null;
    this.#moves = drafts.map((draft, number) => ({ ...draft, number, fields: [], spots: [] }));
    this.#isOnly = isOnly;
    this.leave();
  }

  leave() {
    this.#show(this.#start);
  }

  /** Return a button that opens each move. */
  buttons() {
    return this.#moves.map((move) => {
      const button = worded(make("button", { "data-draft": move.number }), wordsOf(move));
      button.onclick = () => this.#go([move]);
      return button;
    });
  }

  /** Show a whole action, to be played or left. */
  suggest({ text, words, places }) {
    const spots = places.map((name, index) => {
      return { name, nth: places.slice(0, index).filter((each) => each === name).length };
    });
    this.#go([...this.#start, { text, words: [words], field: null, values: [], spots }]);
  }

  /**
   * Take a click on the picture. Return false if no move that is chosen here has that place.
   * @param other another move that has it, with its `label` and a function to `take` it
   */
  pick(spot, event, other) {
    const stages = this.#stages;
    const isHere = ({ name, nth }) => name === spot.name && nth === spot.nth;
    const chose = stages.findLastIndex((stage) => stage.spots.some(isHere));
    if (chose >= 0 && this.#isTried && this.offered.has(spot.name) && chose < stages.length - 1) {
      this.#turnBy(1);
    } else if (chose >= 0 && this.action && chose === stages.length - 1) {
      this.#done(event);
    } else if (chose >= 0 && !valuesAt(this.#stage, spot.name).length) {
      this.#backTo(stages.slice(0, chose));
    } else {
      const at = stages.findLastIndex((stage) => valuesAt(stage, spot.name).length);
      const ways = at < 0 ? this.#moves.map((move) => [move]) : [stages.slice(0, at + 1)];
      return this.#pickAmong(ways, spot, at < 0 && other);
    }
    return true;
  }

  back() {
    if (this.#stages.length > this.#start.length) this.#backTo(this.#stages.slice(0, -1));
    else if (this.#ticks?.ticked.length) this.#go(this.#start);
  }

  /** Put the keyboard where the next field is chosen. */
  focus() {
    const { part } = this;
    const unchosen = this.chosen.length > 0;
    if (!this.#isTried && hasPlaces(this.#stage) && this.board.focus({ unchosen })) return;
    const first = part("values").firstChild ?? part("turnings").firstChild;
    (this.#isTried || !first ? part("draft-done") : first).focus({ preventScroll: true });
  }

  get #stage() {
    return this.#stages.at(-1);
  }

  /** Whether the board shows the move, to be played or not. */
  get #isTried() {
    return Boolean(this.action || this.refusal);
  }

  get #start() {
    return this.#isOnly ? this.#moves : [];
  }

  /** Choose what a spot stands for after one of some ways to it, or ask which if it is several. */
  #pickAmong(ways, spot, other) {
    const values = ways.flatMap((stages) => {
      const stage = stages.at(-1);
      const here = valuesAt(stage, spot.name);
      const distinct = here.filter((one) => here.find(({ word }) => word === one.word) === one);
      return distinct.map((value) => ({
        label: wordsOf(stage, value.label),
        take: () => this.#take(stages, value, spot),
      }));
    });
    if (!values.length) return false;
    this.table.notify("");
    if (values.length === 1 && !other) {
      values[0].take();
      return true;
    }
    const options = [...values, ...(other ? [other] : [])].map((each) => ({ ...each, places: [] }));
    const which = { field: t("move"), words: null, values: options, spots: [spot] };
    this.#go([...(ways.length === 1 && !other ? ways[0] : this.#start), which]);
    return true;
  }

  #take(stages, value, spot) {
    if (!stages.at(-1).sizes.length) return this.#choose(stages, [value.word], [spot]);
    if (stages.at(-1) !== this.#stage) this.#show(stages);
    this.#ticks.click(value, spot, this.board.count(spot.name));
    this.#ticked();
  }

  #done(event) {
    const [stages, { values }] = [this.#stages, this.#stage];
    if (this.refusal) {
      this.table.notify(sentence(this.refusal));
    } else if (this.action) {
      if (!this.#asking) this.table.move.confirm(event); // or it is about to turn
    } else if (this.#ticks) {
      const words = this.#ticks.ticked.map(({ word }) => word);
      this.#choose(stages, words, this.#ticks.spots);
    } else {
      this.#press(offPicture(values)[this.part("values").firstChild.selectedIndex]);
    }
  }

  #press(value) {
    if (value.take) value.take();
    else this.#choose(this.#stages, [value.word], firstSpot(value));
  }

  async #choose(before, words, spots) {
    const stages = await this.#asked(() => this.#after(before, words, spots));
    if (!stages) return;
    const { field, text } = stages.at(-1);
    if (field === null && !stages.some((stage) => stage.turns)) this.table.move.play(text);
    else this.#go(stages);
  }

  /** Turn the piece, and leave it where it is if it still fits there. */
  async #turn(value) {
    const at = this.#stages.indexOf(this.#turning);
    const before = this.#stages.slice(0, at + 1);
    const later = this.#stage.later ?? this.#stages.slice(at + 2);
    const turned = await this.#asked(async () => {
      const { refusal, word } = value;
      if (refusal) return [...before, { refusal, turned: word, later, values: [], spots: [] }];
      let stages = await this.#after(before, [value.word], []);
      for (const { fields, spots } of later) {
        const words = fields?.at(-1);
        if (!stages?.at(-1).values.some(({ word }) => word === words?.[0])) break;
        stages = await this.#after(stages, words, spots);
      }
      return stages;
    });
    if (!turned) return;
    const hadFocus = this.part("turnings").contains(focused(this.table.root));
    this.#show(turned);
    this.onChange();
    if (hadFocus) this.part("turnings").querySelector('[aria-pressed="true"]').focus();
  }

  #turnBy(step) {
    const values = this.#turning?.values;
    if (values) this.#turn(values.at((this.#turnedTo + step) % values.length));
  }

  /** The number of the picture that is chosen, or -1. */
  get #turnedTo() {
    const next = this.#stages[this.#stages.indexOf(this.#turning) + 1];
    const turned = next?.turned ?? next?.fields?.at(-1)?.[0];
    return this.#turning.values.findIndex(({ word }) => word === turned);
  }

  /** Return the stages with one more field chosen. A piece gets its first turning that is allowed. */
  async #after(stages, words, spots) {
    const { number, fields: before } = stages.at(-1);
    const fields = [...before, words];
    const next = await this.table.attempt("draft", { draft: number, fields });
    const further = next && [...stages, { ...next, number, fields, spots }];
    if (!next?.turns) return further;
    return this.#after(further, [next.values.find(({ refusal }) => !refusal).word], []);
  }

  /** Wait for the table. An answer counts for nothing if the move has changed meanwhile. */
  async #asked(work) {
    if (this.#asking) return null;
    const stages = this.#stages;
    this.#asking = true;
    this.table.notify("");
    const answer = await this.table.busy(work());
    this.#asking = false;
    return stages === this.#stages ? answer : null;
  }

  #backTo(stages) {
    const last = stages.length > 1 && stages.at(-1).turns ? -1 : stages.length;
    this.table.notify("");
    this.#go(stages.length ? stages.slice(0, last) : this.#start);
  }

  #go(stages) {
    const byKeyboard = focused(this.table.root)?.matches(":focus-visible");
    this.#show(stages);
    this.onChange();
    this.table.presses.spend(); // the next field's buttons are where this one's were
    if (byKeyboard) this.table.move.focus();
  }

  #ticked() {
    this.#showTicks();
    this.#showWords();
    this.onChange();
  }

  #show(stages) {
    const { part } = this;
    this.#stages = [...stages];
    const { field, values = [], sizes = [], turns } = this.#stage ?? {};
    const shown = turns ? [] : offPicture(values);
    this.#ticks = sizes.length ? new Ticks(values) : null;
    let controls;
    if (this.#ticks) {
      [controls, this.#showTicks] = tickButtons(this.#ticks, () => this.#ticked());
      this.#showTicks();
    } else if (needList(shown)) controls = [list(shown, field)];
    else controls = valueButtons(shown, (value) => this.#press(value));
    part("values").replaceChildren(...controls);
    part("draft").hidden = !this.isOpen;
    part("draft-done").hidden = !(this.#isTried || this.#ticks || needList(shown));
    setText(part("draft-done"), this.#isTried ? t("Play") : t("Done"));
    setAttribute(part("draft-done"), "aria-disabled", Boolean(this.refusal) && "true");
    this.#showTurnings();
    this.#showWords();
  }

  #showTurnings() {
    const turning = this.#stages.findLast((stage) => stage.turns);
    const row = this.part("turnings");
    if (turning !== this.#turning) {
      const press = (value, event) => {
        if (this.action && value === turning.values[this.#turnedTo]) this.#done(event);
        else this.#turn(value);
      };
      row.replaceChildren(...valueButtons(turning?.values ?? [], press));
    }
    this.#turning = turning;
    [...row.children].forEach((button, index) => {
      button.setAttribute("aria-pressed", String(index === this.#turnedTo));
    });
  }

  /** What to do next with a piece that is turned, whose words say less than its picture. */
  #howToLay() {
    if (!this.#turning || this.refusal) return null;
    if (!this.action) return hasPlaces(this.#stage) ? t("Choose a marked place.") : null;
    return this.#turning.values.length > 1
      ? t("Turn it, and then press Play.")
      : t("Press Play to make this move.");
  }

  #showWords() {
    const { part } = this;
    const stage = this.#stage;
    const ticked = this.#ticks?.ticked.map(({ label }) => label) ?? [];
    const prompt = this.#stages.length === 1 && !ticked.length && this.#prompt;
    const soFar = stage?.words ? wordsOf(stage, joined(ticked) || OPEN) : "";
    const words = this.refusal || prompt;
    worded(part("draft-text"), words ? sentence(words) : soFar);
    const ask = this.#ticks
      ? t("Tick {number} of them.", { number: stage.how_many })
      : t("Which {field}?", { field: stage?.field });
    const isAsking = stage?.field && (!prompt || this.#ticks || !hasPlaces(stage));
    const how = this.#howToLay();
    part("draft-text").classList.toggle("unseen", Boolean(how));
    setText(part("draft-ask"), how ?? (isAsking ? ask : ""));
    part("draft-done").disabled = Boolean(this.#ticks) && !stage.sizes.includes(ticked.length);
    part("draft-back").hidden = this.#stages.length <= this.#start.length && !ticked.length;
  }
}

function hasPlaces(stage) {
  return stage.values.some(({ places }) => places.length);
}
