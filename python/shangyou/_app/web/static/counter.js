// The card counter: how many of each card are still unseen.

import { rankText, runsOf, spoken, SUITS } from "./cards.js";
import { classes, html } from "./dom.js";
import { word } from "./words.js";

/** By suit where suits must be followed, and otherwise by rank. */
export function counterNode(unseen) {
  const faceOf = (card) => (card.suit ? card.face : card.face[0]);
  const cell = (run) => {
    const [face, { suit }] = [faceOf(run[0]), run[0]];
    const attributes = {
      class: classes({ red: /R|[HD]$/.test(face) }),
      "aria-label": `${spoken({ face })}: ${run.length}`,
      "data-face": face,
    };
    const mark = suit === "trump" && SUITS[face[1]];
    return html("span", attributes, html("b", {}, rankText(face[0]), mark), String(run.length));
  };
  const rows = runsOf(unseen, (card) => card.suit).map((cards) => {
    const { suit } = cards[0];
    const name = suit && html("i", {}, SUITS[suit] ?? word("web.trumps"));
    return html("div", {}, name, runsOf(cards, faceOf).reverse().map(cell));
  });
  return html("section", { id: "counter", class: "panel", "aria-label": word("web.counter") }, rows);
}
