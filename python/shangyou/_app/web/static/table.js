// A scene of the API, as seats round a table.

import { fan } from "./cards.js";
import { classes, html } from "./dom.js";
import { word } from "./words.js";

function seatNode(seat, number, hand) {
  const state = { seat: true, "to-move": seat.to_move, winning: seat.winning };
  return html(
    "div",
    { class: classes(state), "data-seat": number, role: "group", "aria-label": seat.name },
    html("div", { class: "plate" }, html("b", {}, seat.name), html("small", {}, seat.note)),
    html("div", { class: "hand" }, hand ?? fan(seat.hand)),
    html("div", { class: "play" }, fan(seat.play), html("small", {}, seat.remark)),
  );
}

/** `hands` has a node for each seat whose cards can be chosen. */
export function tableNode(scene, hands = {}) {
  const sides = ["top", "left", "right", "bottom"].map((side) =>
    html(
      "div",
      { class: `side ${side}` },
      scene.places[side].map((number) => seatNode(scene.seats[number], number, hands[number])),
    ),
  );
  const facts = [html("b", {}, scene.title), scene.facts.map((fact) => html("span", {}, fact))];
  return html(
    "section",
    { class: "table", "aria-label": word("table.picture") },
    html("div", { class: "facts" }, facts),
    scene.kitty.length > 0 && html("div", { class: "kitty" }, word("table.kitty"), fan(scene.kitty)),
    sides,
  );
}
