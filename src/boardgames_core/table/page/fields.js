// A form's controls, made from the descriptions of a class's options.

import { inWords, make } from "./dom.js";
import { Mistyped } from "./faults.js";
import { teamTicks } from "./teams.js";
import { t } from "./words.js";

/**
 * Return the rows for some options, and functions that read those that are filled in.
 * @param group what the table calls these options, when it names one that is at fault
 */
export function optionRows(group, fields, values = {}) {
  const rows = fields.map((field) =>
    optionRow(
      { ...field, id: `${group}.${field.name}` },
      field.name in values ? values[field.name] : field.default,
    ),
  );
  const entries = () => rows.map(({ name, read }) => [name, read()]);
  return {
    elements: rows.map((row) => row.element),
    /** Read them all, or throw `Mistyped`. */
    read: () => Object.fromEntries(entries().filter(([, value]) => value !== undefined)),
    /** Read one, unless it is mistyped. */
    valid: (name) => rows.find((row) => row.name === name && row.isValid())?.read(),
    /** Tell them the players' names. */
    seat: (names) => rows.forEach((row) => row.seat?.(names)),
  };
}

function optionRow(field, value) {
  const label = inWords(field.label);
  const row = { name: field.name, isValid: () => true };
  if (field.control === "teams") {
    const [element, read, seat] = teamTicks(value);
    element.dataset.field = field.id;
    return { ...row, element, read, seat };
  }
  const [input, read] = (CONTROLS[field.control] ?? typed)(field, value);
  input.name = field.name;
  const help = field.help && make("small", {}, field.help);
  const picker = field.control === "file" && filePicker(input, label);
  const element = make(
    "label",
    { class: "field", "data-field": field.id, "data-label": label },
    make("span", {}, label),
    input,
    picker,
    help || null,
  );
  return { ...row, element, read, isValid: () => input.validity.valid };
}

/** What an empty control stands for: None where that is allowed, and otherwise the default. */
const blank = (field) => (field.optional ? null : undefined);

function number(field, value) {
  const input = make("input", {
    type: "number",
    step: field.control === "whole" ? 1 : "any",
    value,
  });
  const advice =
    field.control === "whole" ? t("Type a whole number, such as 3.") : t("Type a number.");
  const read = () => {
    if (!input.validity.valid) throw new Mistyped(field.id, advice);
    return input.value === "" ? blank(field) : Number(input.value);
  };
  return [input, read];
}

const CONTROLS = {
  whole: number,
  number,
  switch(field, value) {
    const input = make("input", { type: "checkbox", checked: value === true });
    return [input, () => input.checked];
  },
  text(field, value) {
    const input = make("input", { type: "text", value });
    return [input, () => (input.value === "" && field.optional ? null : input.value)];
  },
  choice(field, value) {
    const choices = field.optional ? [null, ...field.choices] : field.choices;
    const labels = field.optional ? [t("none"), ...field.choice_labels] : field.choice_labels;
    const options = choices.map((each, n) =>
      make("option", { selected: each === value }, String(labels[n])),
    );
    const select = make("select", {}, ...options);
    return [select, () => choices[select.selectedIndex]];
  },
};

/** Any other option is typed as JSON. A flat list may also be typed as "red, green". */
function typed(field, value) {
  const flat =
    field.control === "list" &&
    value?.length &&
    value.every((each) => /^[\w.-]+$/.test(each) && parsed(String(each)) === each);
  const bare = typeof value === "string" && value !== "" && parsed(value) === value; // as 2d6 is
  const text = value == null ? "" : bare ? value : flat ? value.join(", ") : JSON.stringify(value);
  const input = make("input", {
    type: "text",
    value: text,
    placeholder: t("default"),
    spellcheck: "false",
  });
  const read = () => {
    const text = input.value.trim();
    if (!text) return undefined;
    if (field.control !== "list" || text.startsWith("[") || text === "null") return parsed(text);
    return parsed(
      `[${text}]`,
      text.split(",").map((each) => parsed(each.trim())),
    );
  };
  return [input, read];
}

function parsed(text, otherwise = text) {
  try {
    return JSON.parse(text);
  } catch {
    return otherwise;
  }
}

/** The file is read here, in the browser: the server opens no path that a page names. */
function filePicker(input, label) {
  const picker = make("input", {
    type: "file",
    accept: ".json",
    "aria-label": t("{label}, from a file", { label }),
  });
  picker.onchange = async () => {
    if (!picker.files.length) return;
    const bytes = new Uint8Array(await picker.files[0].arrayBuffer());
    const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
    input.value = new TextDecoder(encoding).decode(bytes);
  };
  return picker;
}
