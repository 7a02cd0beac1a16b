// A table that fills the screen, so that the hand and the buttons are always where they were.

import { html } from "./dom.js";

/** The `sheet` is for whatever comes and goes. It takes its room from the other seats. */
export function stage({ sheet, table, keys, bar, tools }) {
  return html(
    "div",
    { class: "stage" },
    html("div", { class: "sheet" }, sheet),
    table,
    keys,
    html("div", { class: "controls" }, bar, html("div", { class: "tools" }, tools)),
  );
}

/** A bar with only these buttons. */
export function plainBar(...buttons) {
  return html("div", { class: "move-bar bids" }, buttons);
}
