// What the person at a real table knows before the first lead, and advice on bidding and burying.

import { showAdvice } from "./advice.js";
import { action, post } from "./api.js";
import { button, html, row } from "./dom.js";
import {
  cardsField, choiceField, chosenRules, fieldGrid, levelChoices, numberField, seatChoices, textField,
  trumpField, valuesOf,
} from "./fields.js";
import { VERBATIM } from "./move_bar.js";
import { word } from "./words.js";

function hasBids(rules) {
  return rules.phases.includes("bidding") || rules.phases.includes("naming");
}

/** From text such as "0:pass; 1:2", each [seat, bid]. Blank text says nothing of the auction. */
function bidsOf(text = "", names) {
  const numbered = (whole, name) => (names.includes(name) ? ` ${names.indexOf(name)}:` : whole);
  const plain = text.normalize("NFKC").replace(/(我|对手|[上下对]+\d?家)\s*:/g, numbered);
  const parts = plain.trim().split(/[\s,;、](?=\d\s*:)/);
  const typed = parts.map((bid) => bid.replace(/[\s,;、]+$/, "")).filter(Boolean);
  const read = typed.map((bid) => bid.match(/^(\d)\s*:\s*(.*)$/));
  if (read.includes(null)) throw new Error(word("web.bad_bids"));
  return read.length ? read.map(([, seat, bid]) => [Number(seat), bid || "pass"]) : undefined;
}

/** The form's values as the API's `deal`, for the person at `seat`. */
export function asDeal(values, rules, seat) {
  const { hand, first, sizes, shown, stake, level, level0, level1, trump, kitty } = values;
  const bids = bidsOf(values.bids, rules.names[seat].seats);
  const counts = sizes?.normalize("NFKC").match(/\d+/g)?.map(Number);
  const levels = level0 && [level0, level1];
  return { hand, first, sizes: counts, shown, stake, trump, kitty, level, levels, bids };
}

function openingAdvice(rules, seat, fields) {
  const advice = html("div");

  function asker(id, viewOf, choose, label = id) {
    const ask = action(() => {
      const { game, options } = chosenRules(rules);
      const deal = asDeal(valuesOf(fields), rules, seat);
      const view = { seat, bids: deal.bids, ...viewOf(deal, seat) };
      const pending = post("advise", { view: { kind: "opening_view", game, options, view } });
      return showAdvice(advice, pending, choose);
    });
    return button(word(`web.${label}`), ask, { id });
  }

  const levelOf = (levels, dealer) => levels && { level: levels[rules.sides[dealer]] };
  const bidding = ({ hand, levels, first }) => ({ hand, ...levelOf(levels, first) });
  const burying = ({ hand, levels, trump }, dealer) => ({ hand, ...levelOf(levels, dealer), trump, dealer });
  const bury = ({ move }) => {
    fields.querySelector("[name=kitty]").value = move;
    fields.querySelector("[name=first]").value = seat;
  };
  return [
    row(
      hasBids(rules) && asker("ask_bid", bidding, () => {}, rules.phases.includes("naming") ? "ask_name" : "ask_bid"),
      rules.phases.includes("burying") && asker("ask_bury", burying, bury),
    ),
    advice,
  ];
}

export function dealFields(rules, values, seat) {
  const cards = (key, label) => cardsField(key, word(label), values[key], rules);
  const level = (side) => {
    const label = word("field.levels", { side: rules.names[seat].sides[side] });
    const chosen = values[`level${side}`] ?? values.levels?.[side];
    return choiceField(`level${side}`, label, levelChoices(rules), chosen);
  };
  const placeholder = word(`web.bids.${rules.options.auction?.value ?? "trump"}`);
  const fields = html(
    "div",
    {},
    cards("hand", "field.hand"),
    fieldGrid(
      choiceField("first", word("field.first"), seatChoices(rules, seat), values.first),
      rules.has_levels &&
        (rules.position_keys.includes("dealer")
          ? [...new Set(rules.sides)].map(level)
          : choiceField("level", word("field.level"), levelChoices(rules), values.level)),
      rules.position_keys.includes("trump")
        ? trumpField(values.trump)
        : textField("sizes", word("field.sizes"), values.sizes),
      rules.has_stake && numberField("stake", word("field.stake"), values.stake ?? 1, { min: 1 }),
    ),
    hasBids(rules) && textField("bids", word("field.bids"), values.bids, { placeholder, ...VERBATIM }),
    rules.has_landlord && cards("shown", "field.shown"),
    rules.phases.includes("burying") && cards("kitty", "field.buried"),
  );
  return [fields, openingAdvice(rules, seat, fields)];
}
