// Cards: drawn, as chips in a line of text, and to choose from. A card is {face, trump, suit}.

import { about } from "./api.js";
import { classes, html } from "./dom.js";
import { nameOf, word } from "./words.js";

export const SUITS = { S: "♠\ufe0e", H: "♥\ufe0e", C: "♣\ufe0e", D: "♦\ufe0e" };
const MOST_BACKS = 12;
const JOKERS = { B: "小王", R: "大王" };

export function rankText(rank) {
  return JOKERS[rank] ?? rank.replace("T", "10");
}

/** A face as it is typed in the page's language. */
export function typed(face) {
  return about.lang === "zh" ? (SUITS[face[1]]?.[0] ?? "") + rankText(face[0]) : face;
}

/** The same for the text of a move, but without any reading. */
export function moveText(move) {
  if (about.lang !== "zh" || move === "pass") return nameOf(move, "move");
  return move.replace(/\(.*/, "").match(/\S[SHDC]?/g).map(typed).join(" ");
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

export function drawn(card, tag, attributes) {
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

/** The items in order, with neighbours of one key together. */
export function runsOf(items, keyOf) {
  const runs = [];
  for (const item of items) {
    if (runs.length && keyOf(runs.at(-1)[0]) === keyOf(item)) runs.at(-1).push(item);
    else runs.push([item]);
  }
  return runs;
}

/** A row breaks between suits if it can, and never between equal cards. */
export function spread(cards, draw) {
  const equals = (suit) => runsOf(suit, (card) => (card.suit ? card.face : card.face[0]));
  return runsOf(cards, (card) => card.suit).map((suit) =>
    html("span", { class: "suit" }, equals(suit).map((run) => html("span", { class: "run" }, run.map(draw)))),
  );
}

export function fan(cards) {
  return html("div", { class: "fan" }, spread(cards, (card) => drawn(card, "span", { role: "img" })));
}

/** A hand that may be partly hidden. Its known cards then take one line, whatever their number. */
export function handNode(cards) {
  const known = cards.filter((card) => card.face);
  if (known.length === cards.length) return fan(cards);
  const backs = cards.filter((card) => !card.face).slice(0, MOST_BACKS);
  return html("div", { class: "hidden" }, backs.map(() => html("span", { class: "back" })), known.map(chip));
}
