// A game at a real table: the person types in each play as it is made.

import { showAdvice } from "./advice.js";
import { action, get, post, report } from "./api.js";
import { counterNode } from "./counter.js";
import { asDeal, dealFields } from "./deal_form.js";
import { columns, fill, html, panel, row } from "./dom.js";
import { cardsField, fieldGrid, ownSeatField, textField, valuesOf } from "./fields.js";
import { changer, keptGames, resultNode, reviewLink, saveLink, undoButton } from "./kept_game.js";
import { keypadFor } from "./keypad.js";
import { logNode, scrollLogs } from "./log.js";
import { MoveBar } from "./move_bar.js";
import { rulesForm } from "./rules_form.js";
import { stage } from "./stage.js";
import { tableNode } from "./table.js";
import { word } from "./words.js";

function submitRow(id, label) {
  return row(html("button", { id, class: "primary" }, word(label)));
}

function setupFields(rules, values = {}) {
  const seat = values.seat < rules.players ? values.seat : 0;
  const people = fieldGrid(ownSeatField(rules, seat), textField("names", word("field.names"), values.names));
  return [people, dealFields(rules, values, seat), submitRow("begin", "web.begin")];
}

async function setup() {
  const form = await rulesForm({ game: "tractor" }, setupFields, async (chosen, values, rules) => {
    const names = values.names.trim() ? values.names.split(/[,，、]/).map((name) => name.trim()) : [];
    const { seat } = values;
    const { id } = await post("tables", { ...chosen, seat, names, deal: asDeal(values, rules, seat) });
    location.hash = `#/real/${id}`;
  });
  const kept = await keptGames("real", "real");
  return html("div", { class: "single" }, panel(word("web.new_table"), form), kept);
}

function leftoversForm(game, rules, change) {
  const fields = game.unknown_seats.map((seat) =>
    cardsField(`left${seat}`, game.table.seats[seat].name, "", rules),
  );
  const onsubmit = action(() => {
    const values = valuesOf(form);
    return change("leftovers", { hands: game.table.seats.map((_, at) => values[`left${at}`] ?? "") });
  });
  const form = html("form", { onsubmit }, fields, submitRow("reveal", "web.reveal"));
  return panel(word("web.left_over"), html("p", {}, word("web.guessed")), form);
}

function nextRoundForm(game, rules, change) {
  const onsubmit = action(() => change("next", { deal: asDeal(valuesOf(form), rules, game.seat) }));
  const fields = dealFields(rules, game.next_deal, game.seat);
  const form = html("form", { onsubmit }, fields, submitRow("next", "web.begin"));
  return panel(word("web.next_round"), form);
}

function barFor(game, rules, change) {
  const send = (move) => change("moves", { move });
  const { hand, name } = game.table.seats[game.turn];
  if (game.turn === game.seat) return new MoveBar(hand, send, { canPass: game.can_pass });
  const chooserFor = (onchange) => keypadFor(rules.faces, game.unseen, onchange);
  return new MoveBar([], send, { canPass: game.can_pass, chooserFor, prompt: word("web.type_seen", { who: name }) });
}

function gameNode(game, rules, show, signal) {
  const change = changer(() => game, show);
  const tools = [undoButton(game, change), saveLink(game), !game.unknown_seats.length && reviewLink(game)];
  const aside = [
    game.unseen.length > 0 && counterNode(game.unseen),
    panel(word("web.totals"), game.standing),
    game.turn !== null && rules.options.throws && html("small", {}, word("web.seen_help")),
    logNode(game.log),
  ];
  if (game.turn === null) {
    const forms = [
      game.unknown_seats.length > 0 && leftoversForm(game, rules, change),
      game.phase === "round_over" && nextRoundForm(game, rules, change),
    ];
    return columns([resultNode(game), tableNode(game.table), row(tools), forms], aside);
  }
  const [bar, isMine, sheet] = [barFor(game, rules, change), game.turn === game.seat, html("div")];
  if (isMine) showAdvice(sheet, post(`games/${game.id}/advice`, {}, signal), (move) => bar.offer(move)).catch(report);
  const table = tableNode(game.table, isMine ? { [game.seat]: bar.chooser.node } : {});
  return columns(stage({ sheet, table, keys: !isMine && bar.chooser.node, bar: bar.node, tools }), aside);
}

export async function realPage({ id, signal }) {
  if (!id) return setup();
  const first = await get(`games/${id}`);
  const rules = await post("rules", { game: first.game, options: first.options });
  const root = html("div", { id: "game" });
  let turn = new AbortController(); // advice ends with the turn that it is for
  signal.addEventListener("abort", () => turn.abort());

  function show(game) {
    turn.abort();
    turn = new AbortController();
    Object.assign(root.dataset, { phase: game.phase, revision: game.revision });
    fill(root, gameNode(game, rules, show, turn.signal));
    scrollLogs();
  }

  show(first);
  return root;
}
