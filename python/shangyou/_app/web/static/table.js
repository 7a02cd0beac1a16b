// A scene of the API, as seats round a table.

import { chip, fan, handNode } from "./cards.js";
import { classes, html } from "./dom.js";
import { word } from "./words.js";

function seatNode(seat, number, hand) {
  const state = { seat: true, "to-move": seat.to_move, winning: seat.winning };
  const node = html(
    "div",
    { class: classes(state), "data-seat": number, role: "group", "aria-label": seat.name },
    html("div", { class: "plate" }, html("b", {}, seat.name), html("small", {}, seat.note)),
    html("div", { class: "hand" }, hand ?? handNode(seat.hand)),
    html("div", { class: "play" }, fan(seat.play), html("small", {}, seat.remark)),
  );
  node.style.setProperty("--cards", seat.hand.length);
  return node;
}

/** `hands` has a node for each seat whose cards can be chosen. `notices` are sentences. */
export function tableNode(scene, hands = {}, notices = []) {
  const side = (name) =>
    html(
      "div",
      { class: `side ${name}` },
      scene.places[name].map((number) => seatNode(scene.seats[number], number, hands[number])),
    );
  const kitty = scene.kitty.length > 0 && html("span", { class: "kitty" }, `${word("table.kitty")} `, scene.kitty.map(chip));
  const facts = [html("b", {}, scene.title), scene.facts.map((fact) => html("span", {}, fact)), kitty];
  return html(
    "section",
    { class: classes({ table: true, crowded: scene.seats.length > 4 }), "aria-label": word("table.picture") },
    html("div", { class: "facts" }, facts, notices.length > 0 && html("p", { class: "notice" }, notices.join(" "))),
    html("div", { class: "others" }, ["top", "left", "right"].map(side)),
    side("bottom"),
  );
}
