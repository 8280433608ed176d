// The controls for a field's values: words, pictures, ticks, or a list where there are many.

import { make } from "./dom.js";
import { cutOut } from "./pictures.js";
import { t } from "./words.js";

const FEW = 6; // so few values get buttons even if they have places, which can be small on a phone
const MOST_TICKS = 12;
const MOST_BUTTONS = 20;
const PICTURE_PX = 44;

/** Return the values that get a control, beside those that are chosen on the picture alone. */
export const offPicture = (values) =>
  values.filter(({ places }) => !places.length || values.length <= FEW);

export const needList = (values) =>
  values.length > MOST_BUTTONS && !values.some(({ picture }) => picture);

export function list(values, name) {
  const options = values.map(({ label }) => make("option", {}, label));
  return make("select", { "aria-label": name }, ...options);
}

/** Return a button for each value. The pictures among them are all drawn to one scale. */
export function valueButtons(values, choose) {
  const pictures = values.map(({ picture }) => picture && cutOut(picture));
  const boxes = pictures.map((svg) => svg?.viewBox.baseVal);
  const largest = Math.max(...boxes.map((box) => (box ? Math.max(box.width, box.height) : 0)));
  return values.map((value, index) => {
    const [svg, box] = [pictures[index], boxes[index]];
    svg?.setAttribute("width", (box.width * PICTURE_PX) / largest);
    svg?.setAttribute("height", (box.height * PICTURE_PX) / largest);
    const kind = value.refusal ? "picture refused" : "picture";
    const attributes = svg ? { class: kind, "aria-label": value.label, title: value.refusal } : {};
    const button = make("button", attributes, svg ?? value.label);
    button.onclick = (event) => choose(value, event);
    return button;
  });
}

/** Return buttons that tick items, and a function that makes them show what is ticked. */
export function tickButtons(ticks, onTick) {
  const all = offPicture(ticks.values);
  const counts = all.length > MOST_TICKS; // equal items then share a button
  const values = counts ? all.filter((value) => ticks.like(value)[0] === value) : all;
  const buttons = valueButtons(values, (value) => {
    if (counts) ticks.count(value);
    else ticks.toggle(value);
    onTick();
  });
  const update = () =>
    values.forEach((value, index) => {
      const like = counts ? ticks.like(value) : [value];
      const taken = like.filter((each) => ticks.has(each)).length;
      buttons[index].setAttribute("aria-pressed", String(taken > 0));
      const count = t("{number} of {all}", { number: taken, all: like.length });
      if (like.length > 1) buttons[index].dataset.count = count;
    });
  return [buttons, update];
}
