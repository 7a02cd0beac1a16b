// The fields of forms. Each is named for its key in the API.

import { chip, rankText, spoken, SUITS } from "./cards.js";
import { button, fill, html, row } from "./dom.js";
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

export function seatChoices(players) {
  return Array.from({ length: players }, (_, seat) => [seat, word("seat", { seat })]);
}

export function levelChoices(rules) {
  return rules.levels.map((rank) => [rank, rankText(rank)]);
}

export function trumpField(chosen = null) {
  const suits = Object.keys(SUITS).map((suit) => [suit, `${SUITS[suit]} ${word(`suit.${suit}`)}`]);
  return choiceField("trump", word("field.trump"), [[null, word("table.no_trump")], ...suits], chosen);
}

function keypad(box, faces) {
  const type = (text) => (box.value = text.trimStart());
  const keys = faces.map((face) =>
    button(chip({ face }), () => type(`${box.value.trimEnd()} ${face}`), {
      "data-face": face,
      "aria-label": spoken({ face }),
    }),
  );
  const suits = [...new Set(faces.map((face) => face.slice(1)))];
  return [
    suits.map((suit) =>
      html("div", { class: "keys" }, keys.filter((key) => key.dataset.face.slice(1) === suit)),
    ),
    row(
      button(word("web.erase"), () => type(box.value.replace(/\s*(10|\S)[SHCD]?\s*$/i, ""))),
      button(word("web.clear"), () => type("")),
    ),
  ];
}

/** Cards to type, or to tap on a keypad of `faces`. One keypad is open at a time. */
export function cardsField(name, label, value, faces) {
  const box = html("input", { name, id: `field-${name}`, value, ...VERBATIM });
  const pad = html("div", { class: "keypad" });
  const toggle = () => {
    const wasOpen = pad.hasChildNodes();
    document.querySelectorAll(".keypad").forEach((each) => fill(each));
    if (!wasOpen) fill(pad, keypad(box, faces));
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
