// Marking the field of a form that is at fault. Each row says in `data-field` which it is.

import { make, setText } from "./dom.js";
import { t } from "./words.js";

/** What was typed into a field cannot be read. */
export class Mistyped extends Error {
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

/** Put an error's words at its field, with the keyboard. If it has none, they go in `line`. */
export function showFault(form, line, { field, message }) {
  const rows = [...form.querySelectorAll("[data-field]")];
  const row = rows.find((each) => each.dataset.field === field);
  const control = row?.querySelector("input, select");
  if (!control) return setText(line, message);
  const { label } = row.dataset;
  const named = t("Check “{label}”, which is marked.", { label });
  setText(line, label ? named : t("Check what is marked."));
  const words = make("p", { id: "fault", class: "error" }, message);
  row.after(words);
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", "fault");
  control.focus({ preventScroll: true });
  words.scrollIntoView({ block: "center" });
}

export function clearFault(form, line) {
  setText(line, "");
  form.querySelector("#fault")?.remove();
  for (const control of form.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}
