// Entering a position.

import { post } from "./api.js";
import { html, row } from "./dom.js";
import {
  cardsField, choiceField, fieldGrid, levelChoices, numberField, seatChoices, trumpField,
} from "./fields.js";
import { rulesForm } from "./rules_form.js";
import { positionBody, solveAddress } from "./solve_address.js";
import { word } from "./words.js";

function positionFields(rules, values) {
  const seats = seatChoices(rules);
  const label = (key) => word(`field.${key}`);
  const cards = (key) => cardsField(key, label(key), values[key], rules);
  const seat = (key, choices) => choiceField(key, label(key), choices, values[key]);
  const byKey = {
    turn: () => seat("turn", seats),
    by: () => seat("by", [[null, word("web.automatic")], ...seats]),
    dealer: () => seat("dealer", seats),
    level: () => choiceField("level", label("level"), levelChoices(rules), values.level),
    trump: () => trumpField(values.trump),
    points: () => numberField("points", label("points"), values.points ?? 0, { min: null }),
    bombs: () => numberField("bombs", label("bombs"), values.bombs ?? 0),
  };
  const has = (key) => rules.position_keys.includes(key);
  return [
    seats.map(([at, name]) => cardsField(`hand${at}`, name, values[`hand${at}`], rules)),
    ["to_beat", "trick", "kitty"].filter(has).map(cards),
    fieldGrid(Object.keys(byKey).filter(has).map((key) => byKey[key]())),
    row(html("button", { id: "analyse", class: "primary" }, word("web.analyse"))),
  ];
}

function asValues({ hands, trick, ...others }) {
  const held = [...hands].map((hand, seat) => [`hand${seat}`, hand]);
  return { ...others, ...Object.fromEntries(held), trick: [trick ?? []].flat().join("; ") };
}

/** A field that is blank, or 0, is left to its default. */
function asPosition(values, players) {
  const hands = Array.from({ length: players }, (_, seat) => values[`hand${seat}`]);
  const given = Object.entries(values).filter(
    ([key, value]) => !key.startsWith("hand") && (value || (key === "by" && value === 0)),
  );
  const position = { hands, ...Object.fromEntries(given) };
  if (position.trick) position.trick = position.trick.split(/[;；]/).filter((play) => play.trim());
  return position;
}

export function solveForm(analysis) {
  return rulesForm(
    analysis,
    (rules, values) => positionFields(rules, values ?? asValues(analysis.position)),
    async (chosen, values, rules) => {
      const entered = { ...chosen, position: asPosition(values, rules.players), moves: [], at: 0 };
      await post("position", positionBody(entered)); // a mistake is told while the form is in sight
      location.hash = solveAddress(entered);
      scrollTo(0, 0);
    },
  );
}
