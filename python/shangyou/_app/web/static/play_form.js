// Setting up a game against bots, with or without other people. It starts as it was last left.

import { post } from "./api.js";
import { html, panel, row } from "./dom.js";
import {
  checkField, choiceField, fieldGrid, levelChoices, numberField, ownSeatField, seatChoices, textField,
} from "./fields.js";
import { keptGames, seatAddress } from "./kept_game.js";
import { rulesForm } from "./rules_form.js";
import { recall, remember } from "./storage.js";
import { word } from "./words.js";

const LEVELS = [1, 2, 3, 4, 5, 6, 7, 8];

function botChoices() {
  const name = (level) => word(`policy.level:${level}`);
  return LEVELS.map((level) => [`level:${level}`, word("web.level", { level, name: name(level) })]);
}

function setupFields(rules, values) {
  const seat = values.seat < rules.players ? values.seat : 0;
  const players = [[false, word("web.bot")], [true, word("web.guest")]];
  const others = seatChoices(rules, seat).filter(([at]) => at !== seat);
  const { name, bots = "level:8" } = { ...recall("play")?.values, ...values };
  return [
    fieldGrid(
      textField("name", word("field.name"), name, { maxlength: 30 }),
      choiceField("bots", word("field.bots"), botChoices(), bots),
      ownSeatField(rules, seat),
      rules.has_levels
        ? choiceField("level", word("field.first_level"), levelChoices(rules), values.level)
        : numberField("deals", word("field.deals"), values.deals ?? 1, { min: 1 }),
      others.map(([at, label]) => choiceField(`guest${at}`, label, players, values[`guest${at}`])),
    ),
    rules.has_matches && checkField("match", word("field.match"), values.match ?? true),
    rules.options.announce_below?.value && checkField("hide_counts", word("field.hide_counts"), values.hide_counts),
    row(html("button", { id: "deal", class: "primary" }, word("web.start"))),
  ];
}

async function deal(chosen, values, rules) {
  const { name, bots, seat, deals, match, hide_counts, level } = values;
  const guests = [...rules.sides.keys()].filter((at) => values[`guest${at}`]);
  const levels = level && level !== rules.levels[0] ? [level, level] : undefined;
  const game = await post("games", { ...chosen, name, bots, seat, deals, match, hide_counts, levels, guests });
  remember("play", { ...chosen, values });
  const key = game.company?.people.find((person) => person.seat === seat).key;
  location.assign(key ? seatAddress(game.id, key) : `#/play/${game.id}`);
}

export async function playForm() {
  const formFrom = ({ values = {}, ...chosen }) =>
    rulesForm(chosen, (rules, typed) => setupFields(rules, typed ?? values), deal);
  const usual = { game: "doudizhu" };
  const form = await formFrom(recall("play") ?? usual).catch(() => formFrom(usual));
  return html("div", { class: "single" }, panel(word("web.new_game"), form), await keptGames("bots", "play"));
}
