// The game's picture, whose places take clicks and keys.

import { ARROWS, Arrows, middle, nearest } from "./arrows.js";
import { focused, setAttribute } from "./dom.js";
import { stacked } from "./narrow.js";
import { cutOut, parsedPicture, shapesOf, svgElement } from "./pictures.js";
import { t } from "./words.js";

const NARROW_PX = 620;
const MANY = 12; // more marks than this are drawn lightly
const LONG = 120; // along a side of this length a mark is hardly shrunk, or it would cross words
const TALL = 1.25; // nor on a place that is so much taller than wide, as a card is

export class Board {
  last = null; // the place that was last in use, and the middle that it had then
  // Each has its name, which of that name it is, its element, that element's markup, and its mark.
  #places = [];
  #drawn = new Set(); // the markup of each shape on show
  #source = null;
  #box = null; // of the position, which a preview keeps if it can, so that nothing jumps
  #arrows = new Arrows();

  /** @param pick is given a spot, which is a place's `name` and which (`nth`) of that name it is,
   * and the event that picked it */
  constructor(holder, pick) {
    this.holder = holder;
    this.svg = holder.appendChild(svgElement("svg"));
    this.picture = this.svg.appendChild(svgElement("g"));
    this.sketched = this.svg.appendChild(svgElement("g", { class: "sketch" }));
    this.marks = this.svg.appendChild(svgElement("g"));
    this.layer = this.svg.appendChild(svgElement("g"));
    this.svg.setAttribute("role", "group");
    this.layer.addEventListener("click", (event) => pick(this.#use(this.#clicked(event)), event));
    this.layer.addEventListener("keydown", (event) => {
      if (event.key in ARROWS) this.#moveFocus(event.target, ARROWS[event.key]);
      else if (event.key === "Enter" || event.key === " ")
        pick(this.#use(this.#of(event.target)), event);
      else return;
      event.preventDefault();
    });
    let narrow = null;
    new ResizeObserver(() => {
      if (narrow !== (narrow = this.isNarrow)) requestAnimationFrame(() => this.#fit());
    }).observe(holder);
  }

  /** Show a picture. In that of a position, what has changed fades in, unless pieces move. */
  draw(source, { preview = false } = {}) {
    if (source === this.#source && (preview || !this.preview)) return;
    this.#source = source;
    const label = t("Board. Arrow keys move between places, and Enter chooses");
    this.svg.setAttribute("aria-label", label);
    this.preview = preview;
    const { root, box } = parsedPicture(source);
    const shapes = shapesOf(root);
    const before = this.#drawn;
    this.#drawn = new Set(shapes.map((shape) => shape.outerHTML));
    const fresh = shapes.filter((shape) => !before.has(shape.outerHTML));
    if (!preview && !this.holder.closest(".has-motion") && fresh.length < shapes.length / 3) {
      fresh.forEach((shape) => shape.classList.add("fresh"));
    }
    this.shapes = shapes;
    this.wholeBox = box;
    setAttribute(this.svg, "font-family", root.getAttribute("font-family"));
    this.#keepPlaces(root.querySelectorAll("[data-place]"));
    this.#fit();
  }

  /** Lay a piece's `picture` over a `spot`, or given nothing take it away. */
  sketch(piece) {
    this.sketched.replaceChildren();
    const place = this.#find(piece?.spot);
    if (!place) return;
    const [svg, box] = [cutOut(piece.picture), place.element.getBBox()];
    for (const side of ["x", "y", "width", "height"]) svg.setAttribute(side, box[side]);
    this.sketched.append(svg);
  }

  /** Mark the places that can be clicked, by their names, and the spots that have been. */
  mark(offered, chosen, labelOf) {
    const taken = chosen.map((spot) => this.#find(spot)).filter(Boolean);
    const active = this.#places.filter((each) => offered.has(each.name) || taken.includes(each));
    const open = active.filter((place) => !taken.includes(place));
    const held = this.#of(focused(this.layer));
    const inUse = [held, taken.at(-1)].find((each) => active.includes(each));
    const resting = inUse ?? this.#resting(active); // the one place that Tab stops at
    this.marks.setAttribute("class", open.length > MANY ? "marks many" : "marks");
    this.marks.replaceChildren(...open.map((place) => place.mark));
    if (open.length <= MANY && !chosen.length) this.#scrollTo(this.marks.firstChild);
    for (const place of this.#places) {
      const { element, name } = place;
      const isActive = active.includes(place);
      element.classList.toggle("offered", offered.has(name));
      element.classList.toggle("chosen", taken.includes(place));
      const takesKeys = isActive || place === resting;
      setAttribute(element, "role", takesKeys && "button");
      setAttribute(element, "aria-label", takesKeys && labelOf(name));
      setAttribute(element, "aria-disabled", takesKeys && !isActive && "true");
      setAttribute(element, "aria-pressed", isActive && String(taken.includes(place)));
      setAttribute(element, "tabindex", takesKeys && (place === resting ? "0" : "-1"));
    }
  }

  /** Count the places of one name, as equal dice share one. */
  count(name) {
    return this.#places.filter((place) => place.name === name).length;
  }

  /** Focus the place that was last in use, or one yet to be chosen. Return false if there is none. */
  focus({ unchosen = false } = {}) {
    const open = unchosen ? [...this.layer.querySelectorAll(".offered:not(.chosen)")] : [];
    const fresh = this.last ? nearest(open, this.last.at) : open[0];
    const element = fresh || this.layer.querySelector('[tabindex="0"]');
    this.#focusPlace(element, { preventScroll: true });
    return Boolean(element);
  }

  enlarge(on) {
    this.holder.classList.toggle("enlarged", on);
    this.#fit();
  }

  get isNarrow() {
    return this.isUpright && !this.holder.classList.contains("enlarged");
  }

  get isUpright() {
    const width = this.holder.closest("#table").clientWidth;
    return width > 0 && width < NARROW_PX;
  }

  /** Bring a shape into sight on an enlarged board, without scrolling the page. */
  #scrollTo(shape) {
    if (!shape) return;
    const [at, frame] = [shape.getBoundingClientRect(), this.holder.getBoundingClientRect()];
    if (at.left < frame.left || at.right > frame.right) {
      this.holder.scrollLeft += at.x - frame.x - frame.width / 2;
    }
    if (at.top < frame.top || at.bottom > frame.bottom) {
      this.holder.scrollTop += at.y - frame.y - frame.height / 2;
    }
  }

  #fit() {
    if (!this.shapes) return;
    this.picture.replaceChildren(...this.shapes);
    let box = this.wholeBox;
    if (this.isNarrow) box = stacked(this.picture, this.layer, box);
    const [left, top, width, height] = this.#box ?? [];
    const fits = box[0] === left && box[1] === top && box[2] <= width && box[3] <= height;
    if (!this.preview) this.#box = box;
    this.svg.style.setProperty("--drawn-width", this.#box[2]);
    this.svg.setAttribute("viewBox", (this.preview && fits ? this.#box : box).join(" "));
  }

  #use(place) {
    this.last = { place, at: middle(place.element) };
    return place;
  }

  /** Return the place of the last move, or if that has moved or gone the nearest active one. */
  #resting(active) {
    if (!active.length || !this.last) return active[0];
    const { place, at } = this.last;
    const same = this.#find(place);
    if (same?.markup === place.markup) return same;
    const elements = active.map(({ element }) => element);
    return this.#of(nearest(elements, at));
  }

  #of(element) {
    return this.#places.find((place) => place.element === element);
  }

  #find(spot) {
    return this.#places.find(({ name, nth }) => name === spot?.name && nth === (spot.nth ?? 0));
  }

  /** A click on what cannot be chosen counts for a place round it that can, as a card's pile. */
  #clicked({ target }) {
    const inner = target.getBBox();
    const holders = [...this.layer.querySelectorAll(".offered")].filter((each) => {
      const { x, y, width, height } = each.getBBox();
      const middleIsIn = each.isPointInFill(new DOMPoint(...middle(target)));
      const across = x <= inner.x && x + width >= inner.x + inner.width;
      const down = y <= inner.y && y + height >= inner.y + inner.height;
      return middleIsIn && across && down;
    });
    return this.#of(target.matches(".offered, .chosen") ? target : (holders.at(-1) ?? target));
  }

  /** Keep each place that has not moved, so that focus and a half-made click outlast a redraw. */
  #keepPlaces(elements) {
    const [old, hadFocus, counts] = [this.#places, this.#of(focused(this.layer)), new Map()];
    this.#places = [...elements].map((element) => {
      const [name, markup] = [element.dataset.place, element.outerHTML];
      const nth = counts.get(name) ?? 0;
      counts.set(name, nth + 1);
      const before = this.#find({ name, nth });
      if (before?.markup === markup) return before;
      return { name, nth, element, markup, mark: markOf(element) };
    });
    for (const place of old) if (!this.#places.includes(place)) place.element.remove();
    let next = null; // later places lie on top, so each goes in at its own depth
    for (const { element } of [...this.#places].reverse()) {
      if (element.parentNode !== this.layer) this.layer.insertBefore(element, next);
      next = element;
    }
    this.#focusPlace(this.#find(hadFocus)?.element);
  }

  #moveFocus(from, arrow) {
    const all = [...this.layer.querySelectorAll("[tabindex]")];
    this.#focusPlace(this.#arrows.next(all, from, arrow));
  }

  #focusPlace(element, options) {
    if (!element || element === focused(this.layer)) return;
    this.layer.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    element.setAttribute("tabindex", "0");
    this.#use(this.#of(element));
    element.focus(options);
  }
}

function markOf(place) {
  const mark = place.cloneNode();
  mark.removeAttribute("data-place");
  const corners = Array.from(place.points ?? []);
  const [width, height] = ["x", "y"].map((axis) => {
    const along = corners.map((corner) => corner[axis]);
    return Math.max(...along) - Math.min(...along);
  });
  const shrunk = (length) => (length < LONG && height < TALL * width ? 0.8 : 1 - 4 / length);
  if (corners.length) mark.style.scale = `${shrunk(width)} ${shrunk(height)}`;
  return mark;
}
