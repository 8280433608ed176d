// What is only read: whose turn it is, and the scores.

import { make, setText } from "./dom.js";
import { botLabel } from "./players.js";
import { joined, t } from "./words.js";

const LONG_NEWS = 240; // characters, which is five lines on a phone

/** Say whether a move is to be made on this page. */
export const isAsked = (scene) => scene.actions.length + scene.drafts.length > 0;

/** Say whether a seat is the reader's, and has no better name than "You". */
const isYou = (scene, seat) => seat === scene.you && scene.unnamed.includes(seat);

export const shownName = (scene, seat) => (isYou(scene, seat) ? t("You") : scene.names[seat]);

/** Return a seat's number, in the colour that it has on the board. */
export function badge({ help }, seat) {
  const element = make("span", { class: "number" }, String(seat));
  element.style.backgroundColor = help.colours[seat] ?? "";
  return element;
}

/** Draw the panels, and return the line that says how things stand. */
export function drawPanels(root, part, scene) {
  const status = statusOf(scene);
  const inPlay = scene.round ? "between" : isAsked(scene) ? "yours" : "waiting";
  root.dataset.stage = scene.over ? "over" : inPlay;
  setText(part("status"), status);
  // On a phone the scores are out of sight, so this is what tells players their colours.
  const acting = scene.over || scene.round ? null : isAsked(scene) ? scene.seat : scene.to_move;
  part("status").style.setProperty("--colour", scene.help.colours[acting] ?? "");
  part("status").classList.toggle("coloured", acting !== null);
  const isNews = scene.latest > 0 && !scene.undo; // it may be how the last request ended
  setText(part("latest"), isNews ? scene.log.slice(-scene.latest).join(" ") : "");
  part("latest").classList.toggle("long", part("latest").textContent.length > LONG_NEWS);
  part("latest").scrollTop = part("latest").scrollHeight;
  drawSeats(part, scene);
  return status;
}

function statusOf(scene) {
  const { ending, round } = scene;
  if (round) return t("Round {number}: {headline}", { ...round, ...ending });
  if (ending) return ending.headline;
  const name = scene.names[scene.to_move];
  if (scene.over) return scene.move ? t("After move {number}", { number: scene.move }) : t("At the start");
  if (scene.chance)
    return scene.host
      ? t("Enter the roll or draw for {name}", { name })
      : t("The host enters the roll or draw for {name}", { name });
  if (scene.at_once) {
    if (isAsked(scene) && isYou(scene, scene.seat)) return t("Choose in secret");
    if (isAsked(scene)) return t("Choose in secret, {name}", { name: scene.names[scene.seat] });
    const names = joined(scene.waiting.map((seat) => scene.names[seat]));
    return t("{names} to choose in secret", { names });
  }
  if (scene.in_turn_of !== null) {
    const other = scene.names[scene.in_turn_of];
    return isAsked(scene)
      ? t("{other}’s turn: you are asked, {name}", { other, name })
      : t("{other}’s turn: {name} is asked", { other, name });
  }
  if (isAsked(scene))
    return isYou(scene, scene.to_move) ? t("Your turn") : t("Your turn, {name}", { name });
  const thinks = scene.bots[scene.to_move] && !scene.trouble && !scene.undo;
  return thinks ? t("{name} is thinking…", { name }) : t("{name}’s turn", { name });
}

function drawSeats(part, scene) {
  const { teams, match } = scene;
  const heading = match ? t("Round {round} of {of}", match) : t("Scores");
  const lowest = t("{heading} (lowest wins)", { heading });
  setText(part("seats-title"), scene.lowest_wins ? lowest : heading);
  const alone = teams.every((team) => team.length === 1);
  const groups = (alone ? [teams.flat().sort((a, b) => a - b)] : teams).map((seats, index) => {
    const points = scene.team_points[index];
    const title = teams.length === 1 ? t("All together") : t("Team {number}", { number: index + 1 });
    const rows = make("ul", {}, ...seats.map((seat) => seatRow(scene, seat)));
    const together = points ? t("{label}: {value}", { label: title, value: points }) : title;
    return make("div", {}, !alone && make("h3", {}, together), rows);
  });
  part("seats").replaceChildren(...groups);
  part("seats").classList.toggle("scoreless", scene.scores.every((score) => score === 0));
}

const matchNote = ({ totals, by_wins: byWins }, seat) =>
  byWins
    ? t("rounds won: {total}", { total: totals[seat] })
    : t("{total} from earlier rounds", { total: totals[seat] });

function seatRow(scene, seat) {
  const [score, bot] = [scene.scores[seat], scene.bots[seat]];
  const won = scene.ending?.winners.includes(seat);
  const [waits, out] = [scene.waiting.includes(seat), scene.out.includes(seat)];
  const notes = [
    won && t("★ winner"),
    out && t("out"),
    waits && (scene.at_once ? t("choosing") : scene.in_turn_of === null ? t("to move") : t("asked")),
    scene.chosen.includes(seat) && t("✓ has chosen"),
    seat === scene.in_turn_of && t("in turn"),
    bot ? botLabel(bot) : seat === scene.you && !isYou(scene, seat) && t("you"),
    scene.match?.round > 1 && matchNote(scene.match, seat),
  ];
  return make(
    "li",
    { class: `seat${won ? " winner" : ""}${out ? " out" : ""}`, "aria-current": waits && "true" },
    badge(scene, seat),
    make(
      "div",
      {},
      make("b", {}, shownName(scene, seat)),
      make("small", {}, notes.filter(Boolean).join(" · ")),
    ),
    make(
      "span",
      {
        class: "score",
        role: "img",
        "aria-label": scene.points[seat] ?? t("score hidden"),
      },
      String(score ?? "?"),
    ),
  );
}
