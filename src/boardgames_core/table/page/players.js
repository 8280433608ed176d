// Who plays each seat, and the links for other devices.

import { inWords, make, setText } from "./dom.js";

const AWAY = "human, away";
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** Make the list from which a seat's player is chosen: people, by value and label, and then bots. */
export function playerSelect(seat, people, bots, chosen) {
  const choices = [...people, ...bots.map((bot) => [bot, `${inWords(bot)} bot`])];
  const options = choices.map(([value, label]) =>
    make("option", { value, selected: value === chosen }, label),
  );
  return make("select", { "aria-label": `Player of seat ${seat}` }, ...options);
}

export async function showPlayers(table) {
  const answer = await table.attempt("players");
  if (!answer) return;
  const { part } = table;
  const { seats, bots, onlookers } = answer;
  const rows = seats.map((each, seat) => seatRow(table, seat, each, bots));
  if (onlookers) {
    const title = [
      make("span", { class: "number", "aria-hidden": "true" }, "…"),
      make("b", {}, "Onlookers"),
    ];
    rows.push(make("div", { class: "chair" }, ...title, linkRow(onlookers, "onlookers")));
  }
  part("players-seats").replaceChildren(...rows);
  part("players-local").hidden = !onlookers || !LOOPBACK.test(location.hostname);
  setText(part("players-error"), "");
  part("players-dialog").showModal();
}

function seatRow(table, seat, { name, player, away, link }, bots) {
  const people = link
    ? [
        ["human", "On this device"],
        [AWAY, "On their device"],
      ]
    : [["human", "Person"]];
  const select = playerSelect(seat, people, bots, player === "human" && away ? AWAY : player);
  const links = link && linkRow(link, name);
  const isPerson = () => people.some(([value]) => value === select.value);
  if (links) links.hidden = !isPerson();
  select.onchange = async () => {
    if (links) links.hidden = !isPerson();
    try {
      await table.ask("seat", {
        seat,
        player: isPerson() ? "human" : select.value,
        away: select.value === AWAY,
      });
      await table.refresh();
    } catch (error) {
      setText(table.part("players-error"), error.message);
    }
  };
  return make(
    "div",
    { class: "chair" },
    make("span", { class: "number" }, String(seat)),
    make("b", {}, name),
    select,
    links,
  );
}

function linkRow(link, whose) {
  const value = new URL(`../${link}/`, location.href).href;
  const input = make("input", { value, readonly: true, "aria-label": `Link for ${whose}` });
  const button = make("button", { "aria-label": `Copy the link for ${whose}` }, "Copy");
  button.onclick = () => {
    input.select();
    // The newer clipboard interface is not offered to a page that came over plain HTTP.
    if (document.execCommand("copy")) setText(button, "Copied");
  };
  return make("div", { class: "link" }, input, button);
}
