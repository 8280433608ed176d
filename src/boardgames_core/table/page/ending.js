// How a game or a round of a match ended: why, where the points came from, and what comes next.

import { make, setText } from "./dom.js";
import { badge, shownName } from "./panels.js";
import { t } from "./words.js";

export function drawEnding(part, scene) {
  const { ending, round, over, host } = scene;
  part("ending").hidden = !ending;
  if (!ending) return;
  setText(part("ending-why"), [ending.why, ending.tiebreak].filter(Boolean).join(" "));
  part("go-on").hidden = over;
  part("again").hidden = !host || !over || round !== null;
  part("host-starts").hidden = host || !scene.own.length || round !== null;

  const { scores, sources, winners } = ending;
  const total = { label: round ? t("This round") : t("Total"), points: scores };
  const sums = round ? [total, scene.so_far] : [total];
  part("ending-points").hidden = [...sources, ...sums].every(({ points }) => points.every((n) => n === 0));
  const cell = (tag, seat, ...children) =>
    make(tag, { class: winners.includes(seat) && "winner" }, ...children);
  const heads = scores.map((_, seat) => cell("th", seat, badge(scene, seat), shownName(scene, seat)));
  const row = ({ label, points }) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, label),
      ...points.map((each, seat) => cell("td", seat, String(each))),
    );
  part("ending-points").firstChild.replaceChildren(
    make("thead", {}, make("tr", {}, make("td"), ...heads)),
    make("tbody", {}, ...(sources.length > 1 ? sources : []).map(row)),
    make("tfoot", {}, ...sums.map(row)),
  );
}
