// The fields of forms. Each is named for its key in the API.

import { post, report } from "./api.js";
import { rankText, SUITS, typed } from "./cards.js";
import { button, fill, html, row } from "./dom.js";
import { Keypad } from "./keypad.js";
import { VERBATIM } from "./move_bar.js";
import { word } from "./words.js";

function labelled(label, control) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

export function textField(name, label, value, attributes = {}) {
  return labelled(label, html("input", { name, id: `field-${name}`, value, ...attributes }));
}

export function numberField(name, label, value, attributes = {}) {
  return textField(name, label, value, { type: "number", min: 0, required: true, ...attributes });
}

export function checkField(name, label, checked) {
  const box = html("input", { type: "checkbox", name, id: `field-${name}`, checked });
  return html("label", { class: "check" }, box, label);
}

/** `choices` are [value, label]. A value keeps its type, as JSON. */
export function choiceField(name, label, choices, chosen) {
  const options = choices.map(([value, text]) =>
    html("option", { value: JSON.stringify(value), selected: value === chosen }, text),
  );
  return labelled(label, html("select", { name, id: `field-${name}` }, options));
}

/** As the person at `viewer` names them. */
export function seatChoices(rules, viewer = 0) {
  return [...rules.names[viewer].seats.entries()];
}

export function ownSeatField(rules, chosen) {
  const places = rules.sides.map((_, seat) => [seat, word(`seat.order.${seat}`)]);
  return choiceField("seat", word("field.seat"), places, chosen);
}

/** The rules as a request names them. */
export function chosenRules({ game, options }) {
  const values = Object.entries(options).map(([name, { value }]) => [name, value]);
  return { game, options: Object.fromEntries(values) };
}

export function levelChoices(rules) {
  return rules.levels.map((rank) => [rank, rankText(rank)]);
}

export function trumpField(chosen = null) {
  const suits = Object.keys(SUITS).map((suit) => [suit, `${SUITS[suit]} ${word(`suit.${suit}`)}`]);
  return choiceField("trump", word("field.trump"), [[null, word("table.no_trump")], ...suits], chosen);
}

/** The server reads what is typed. Text that is no hand, such as several plays, is only added to. */
function keypad(box, rules) {
  const count = html("output", { class: "count" });
  let isHand = true;
  const mark = (faces) => {
    isHand = faces !== null;
    pad.raise(faces ?? []);
    fill(count, isHand && word("cards", { count: faces.length }));
  };
  const write = (faces) => {
    box.value = faces.map(typed).join(" ");
    mark(faces);
  };
  const read = async () => {
    const cards = box.value;
    isHand = false;
    const { faces } = await post("cards", { ...chosenRules(rules), cards });
    return cards === box.value ? mark(faces) : read();
  };
  const retype = (text) => {
    box.value = text.trimStart();
    read().catch(report);
  };
  const pad = new Keypad(rules.faces, () => rules.decks, (faces, face) =>
    isHand ? write(faces) : retype(`${box.value.trimEnd()} ${typed(face)}`),
  );
  const erase = () => (isHand ? write(pad.faces.slice(0, -1)) : retype(box.value.replace(/\s*\S+\s*$/, "")));
  box.oninput = () => pad.node.isConnected && read().catch(report);
  if (box.value) read().catch(report);
  else mark([]);
  return [pad.node, row(count, button(word("web.erase"), erase), button(word("web.clear"), () => write([])))];
}

/** Cards to type, or to tap on a keypad. One keypad is open at a time. */
export function cardsField(name, label, value, rules) {
  const box = html("input", { name, id: `field-${name}`, value, ...VERBATIM });
  const pad = html("div", { class: "keypad" });
  const toggle = () => {
    const wasOpen = pad.hasChildNodes();
    document.querySelectorAll(".keypad").forEach((each) => fill(each));
    if (!wasOpen) fill(pad, keypad(box, rules)).parentNode.scrollIntoView({ block: "nearest" });
  };
  const opener = button(word("web.tap"), toggle, { id: `tap-${name}` });
  return html("div", { class: "cards-field" }, row(labelled(label, box), opener), pad);
}

/** The named fields inside a node, with their types. */
export function valuesOf(node) {
  const valueOf = (control) => {
    if (control.tagName === "SELECT") return JSON.parse(control.value);
    if (control.type === "checkbox") return control.checked;
    return control.type === "number" ? control.valueAsNumber : control.value;
  };
  const controls = [...node.querySelectorAll("[name]")];
  return Object.fromEntries(controls.map((control) => [control.name, valueOf(control)]));
}

export function fieldGrid(...fields) {
  return html("div", { class: "fields" }, fields);
}
