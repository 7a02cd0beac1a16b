// Cards: drawn, as chips in a line of text, and to choose from. A card is {face, trump}.

import { classes, html } from "./dom.js";
import { word } from "./words.js";

export const SUITS = { S: "♠\ufe0e", H: "♥\ufe0e", C: "♣\ufe0e", D: "♦\ufe0e" };
const JOKERS = { B: "小王", R: "大王" };

export function rankText(rank) {
  return JOKERS[rank] ?? rank.replace("T", "10");
}

function looks({ face, trump }) {
  return { red: face === "R" || /[HD]$/.test(face), trump, joker: face in JOKERS, ten: face[0] === "T" };
}

export function spoken({ face }) {
  const [rank, suit] = face;
  if (rank in JOKERS) return word(`card.${rank}`);
  if (!suit) return rankText(rank);
  return word("card.suited", { rank: rankText(rank), suit: word(`suit.${suit}`) });
}

export function chip(card) {
  const [rank, suit] = card.face;
  const text = rankText(rank) + (SUITS[suit] ?? "");
  return html("span", { class: classes({ chip: true, ...looks(card) }) }, text);
}

/** A move of the API: its cards, or its words. */
export function chips({ cards, text }) {
  return html("span", {}, cards.map(chip), text && ` ${text}`);
}

function drawn(card, tag, attributes) {
  if (!card.face) return html("span", { class: "card back" });
  const [rank, suit] = card.face;
  const pip = rank in JOKERS ? "★" : (SUITS[suit] ?? rankText(rank));
  return html(
    tag,
    {
      class: classes({ card: true, ...looks(card) }),
      "data-face": card.face,
      "aria-label": spoken(card),
      ...attributes,
    },
    html("span", { class: "corner" }, html("b", {}, rankText(rank)), SUITS[suit]),
    html("span", { class: "pip" }, pip),
  );
}

export function fan(cards) {
  const hidden = cards.length > 0 && cards.every((card) => !card.face);
  const faces = cards.map((card) => drawn(card, "span", { role: "img" }));
  return html("div", { class: classes({ fan: true, hidden }) }, faces);
}

/** Cards that rise when tapped. `onchange` is given the faces that are up. */
export class Chooser {
  constructor(cards, onchange) {
    const toggle = ({ currentTarget: card }) => {
      card.ariaPressed = String(card.ariaPressed !== "true");
      onchange(this.cards.filter((up) => up.ariaPressed === "true").map((up) => up.dataset.face));
    };
    this.cards = cards.map((card, place) =>
      drawn(card, "button", {
        type: "button",
        tabindex: place ? -1 : 0,
        "aria-pressed": "false",
        onclick: toggle,
      }),
    );
    const onkeydown = (event) => this.moveFocus(event);
    this.node = html("div", { class: "fan chooser", role: "toolbar", onkeydown }, this.cards);
  }

  /** The whole hand is one stop for Tab, and the arrow keys go along it. */
  moveFocus(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = this.cards[this.cards.indexOf(event.target) + step];
    if (!next) return;
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  }

  raise(faces) {
    const wanted = [...faces];
    for (const card of this.cards) {
      const found = wanted.indexOf(card.dataset.face);
      card.ariaPressed = String(found >= 0);
      if (found >= 0) wanted.splice(found, 1);
    }
  }
}
