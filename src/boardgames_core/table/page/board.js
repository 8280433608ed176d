// The game's picture, whose places take clicks and keys.

import { focused, setAttribute } from "./dom.js";
import { stacked } from "./narrow.js";

const SVG = "http://www.w3.org/2000/svg";
const NARROW_PX = 620;
const MANY = 12; // more marks than this are drawn lightly
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  #places = new Map(); // by name: the element, the markup that it came from, and its mark
  #drawn = new Set(); // the markup of each shape on show
  #source = null;
  #box = null; // of the position, which a preview keeps if it can, so that nothing jumps
  #resting = null; // the one place that Tab stops at

  /** @param pick is given the name of a place, and the event that picked it */
  constructor(holder, pick) {
    this.holder = holder;
    this.svg = holder.appendChild(document.createElementNS(SVG, "svg"));
    this.picture = this.svg.appendChild(document.createElementNS(SVG, "g"));
    this.marks = this.svg.appendChild(document.createElementNS(SVG, "g"));
    this.layer = this.svg.appendChild(document.createElementNS(SVG, "g"));
    this.svg.setAttribute("role", "group");
    this.svg.setAttribute("aria-label", "Board. Arrow keys move between places, and Enter chooses");
    this.layer.addEventListener("click", (event) => pick(event.target.dataset.place, event));
    this.layer.addEventListener("keydown", (event) => {
      if (event.key in ARROWS) this.#moveFocus(event.target, ARROWS[event.key]);
      else if (event.key === "Enter" || event.key === " ") pick(event.target.dataset.place, event);
      else return;
      event.preventDefault();
    });
    let narrow = null;
    new ResizeObserver(() => {
      if (narrow !== (narrow = this.#isNarrow)) requestAnimationFrame(() => this.#fit());
    }).observe(holder);
  }

  /** Show a picture. In that of a position, what has changed fades in. */
  draw(source, { preview = false } = {}) {
    if (source === this.#source && (preview || !this.preview)) return;
    this.#source = source;
    this.preview = preview;
    const root = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    const shapes = [...root.children].filter((each) => !each.matches("title, [data-place]"));
    const before = this.#drawn;
    this.#drawn = new Set(shapes.map((shape) => shape.outerHTML));
    const fresh = shapes.filter((shape) => !before.has(shape.outerHTML));
    if (!preview && fresh.length < shapes.length / 3) {
      fresh.forEach((shape) => shape.classList.add("fresh"));
    }
    this.shapes = shapes;
    this.wholeBox = root.getAttribute("viewBox").split(" ").map(Number);
    setAttribute(this.svg, "font-family", root.getAttribute("font-family"));
    this.#keepPlaces(root.querySelectorAll("[data-place]"));
    this.#fit();
  }

  /** Mark the places that can be clicked, and those that have been. */
  mark(offered, chosen, labelOf) {
    const active = (name) => offered.has(name) || chosen.includes(name);
    const names = [...this.#places.keys()].filter(active);
    this.#resting = chosen.at(-1) ?? (names.includes(this.#resting) ? this.#resting : names[0]);
    const open = names.filter((name) => !chosen.includes(name));
    this.marks.setAttribute("class", open.length > MANY ? "marks many" : "marks");
    this.marks.replaceChildren(...open.map((name) => this.#places.get(name).mark));
    if (open.length <= MANY && !chosen.length) this.#scrollTo(this.marks.firstChild);
    for (const [name, { element }] of this.#places) {
      element.classList.toggle("offered", offered.has(name));
      element.classList.toggle("chosen", chosen.includes(name));
      setAttribute(element, "role", active(name) && "button");
      setAttribute(element, "aria-label", active(name) && labelOf(name));
      setAttribute(element, "aria-pressed", active(name) && String(chosen.includes(name)));
      setAttribute(element, "tabindex", active(name) && (name === this.#resting ? "0" : "-1"));
    }
  }

  /** Focus the place that was last in use. Return false if none can be chosen. */
  focus() {
    const element = this.layer.querySelector('[tabindex="0"]');
    element?.focus({ preventScroll: true });
    return Boolean(element);
  }

  enlarge(on) {
    this.holder.classList.toggle("enlarged", on);
    this.#fit();
  }

  get #isNarrow() {
    const width = this.holder.closest("#table").clientWidth;
    return width > 0 && width < NARROW_PX && !this.holder.classList.contains("enlarged");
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
    if (this.#isNarrow) box = stacked(this.picture, this.layer, box);
    const [left, top, width, height] = this.#box ?? [];
    const fits = box[0] === left && box[1] === top && box[2] <= width && box[3] <= height;
    if (!this.preview) this.#box = box;
    this.svg.style.setProperty("--drawn-width", this.#box[2]);
    this.svg.setAttribute("viewBox", (this.preview && fits ? this.#box : box).join(" "));
  }

  /** Keep each place that has not moved, so that focus and a half-made click outlast a redraw. */
  #keepPlaces(elements) {
    const old = this.#places;
    this.#places = new Map();
    for (const element of elements) {
      const [name, markup] = [element.dataset.place, element.outerHTML];
      const same = old.get(name)?.markup === markup;
      this.#places.set(name, same ? old.get(name) : { element, markup, mark: markOf(element) });
    }
    const hadFocus = this.layer.contains(focused(this.layer)) && focused(this.layer).dataset.place;
    for (const [name, place] of old) if (this.#places.get(name) !== place) place.element.remove();
    let next = null; // later places lie on top, so each goes in at its own depth
    for (const { element } of [...this.#places.values()].reverse()) {
      if (element.parentNode !== this.layer) this.layer.insertBefore(element, next);
      next = element;
    }
    this.#focusPlace(this.#places.get(hadFocus)?.element);
  }

  /** Go to the nearest place that way, or else to the next in order, so that all can be reached. */
  #moveFocus(from, [dx, dy]) {
    const all = [...this.layer.querySelectorAll("[tabindex]")];
    const [x, y] = middle(from);
    const cost = (element) => {
      const [toX, toY] = middle(element);
      const along = (toX - x) * dx + (toY - y) * dy;
      return along > 1 ? along + 2 * Math.abs((toX - x) * dy - (toY - y) * dx) : Infinity;
    };
    const [nearest] = all.filter((each) => cost(each) < Infinity).sort((a, b) => cost(a) - cost(b));
    this.#focusPlace(nearest ?? all.at((all.indexOf(from) + dx + dy) % all.length));
  }

  #focusPlace(element) {
    if (!element || element === focused(this.layer)) return;
    this.layer.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    element.setAttribute("tabindex", "0");
    this.#resting = element.dataset.place;
    element.focus();
  }
}

function markOf(place) {
  const mark = place.cloneNode();
  mark.removeAttribute("data-place");
  return mark;
}

function middle(element) {
  const { x, y, width, height } = element.getBBox();
  return [x + width / 2, y + height / 2];
}
