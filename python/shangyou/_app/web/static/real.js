// A game at a real table: the person types in each play as it is made.

import { showAdvice } from "./advice.js";
import { action, get, post, report } from "./api.js";
import { fan } from "./cards.js";
import { asDeal, dealFields } from "./deal_form.js";
import { columns, fill, html, panel, row } from "./dom.js";
import { cardsField, choiceField, fieldGrid, seatChoices, textField, valuesOf } from "./fields.js";
import { changer, keptGames, levelsText, recordLinks, resultNode, undoButton } from "./kept_game.js";
import { logNode, scrollLogs } from "./log.js";
import { MoveBar } from "./move_bar.js";
import { rulesForm } from "./rules_form.js";
import { tableNode } from "./table.js";
import { word } from "./words.js";

function submitRow(id, label) {
  return row(html("button", { id, class: "primary" }, word(label)));
}

function optionsOf(rules) {
  return Object.fromEntries(Object.entries(rules.options).map(([name, { value }]) => [name, value]));
}

function setupFields(rules, values = {}) {
  const people = fieldGrid(
    choiceField("seat", word("field.seat"), seatChoices(rules.players), values.seat),
    textField("names", word("field.names"), values.names),
  );
  const known = () => ({ game: rules.game, options: optionsOf(rules), seat: valuesOf(people).seat });
  return [people, dealFields(rules, values, known), submitRow("begin", "web.begin")];
}

async function setup() {
  const form = await rulesForm({ game: "tractor" }, setupFields, async (chosen, values) => {
    const names = values.names.trim() ? values.names.split(/[,，、]/).map((name) => name.trim()) : [];
    const { id } = await post("tables", { ...chosen, seat: values.seat, names, deal: asDeal(values) });
    location.hash = `#/real/${id}`;
  });
  const kept = await keptGames("real", "real");
  return html("div", { class: "single" }, panel(word("web.new_table"), form), kept);
}

function leftoversForm(game, rules, change) {
  const fields = game.unknown_seats.map((seat) =>
    cardsField(`left${seat}`, game.table.seats[seat].name, "", rules.faces),
  );
  const onsubmit = action(() => {
    const values = valuesOf(form);
    return change("leftovers", { hands: game.table.seats.map((_, at) => values[`left${at}`] ?? "") });
  });
  const form = html("form", { onsubmit }, fields, submitRow("reveal", "web.reveal"));
  return panel(word("web.left_over"), html("p", {}, word("web.guessed")), form);
}

function nextRoundForm(game, rules, change) {
  const onsubmit = action(() => change("next", { deal: asDeal(valuesOf(form)) }));
  const fields = dealFields(rules, game.next_deal, () => game);
  const form = html("form", { onsubmit }, fields, submitRow("next", "web.begin"));
  return panel(word("web.next_round"), form);
}

function scoreNode(game) {
  if (game.levels) return panel(word("web.totals"), levelsText(game.levels));
  const totals = game.table.seats.map(({ name }, seat) => `${name}: ${game.totals[seat]}`);
  return panel(word("web.totals"), totals.join(" · "));
}

function gameNode(game, rules, show, signal) {
  const change = changer(game, show);
  const [isPlaying, isMine] = [game.turn !== null, game.turn === game.seat];
  const cards = isMine ? game.table.seats[game.seat].hand : game.unseen;
  const options = { canPass: game.can_pass, prompt: isMine ? "web.type_cards" : "web.type_seen" };
  const bar = isPlaying && new MoveBar(cards, (move) => change("moves", { move }), options);
  const advice = html("div");
  if (isMine) {
    const pending = post(`games/${game.id}/advice`, {}, signal);
    showAdvice(advice, pending, (move) => bar.offer(move)).catch(report);
  }
  const unseen = (node) =>
    game.unseen.length > 0 && panel(word("web.unseen"), html("div", { id: "unseen" }, node));
  const isTheirs = isPlaying && !isMine;
  return columns(
    [
      tableNode(game.table, isMine ? { [game.seat]: bar.chooser.node } : {}),
      resultNode(game),
      bar?.node,
      isTheirs && unseen(bar.chooser.node),
      row(undoButton(game, change), recordLinks(game, !game.unknown_seats.length)),
      isPlaying && rules.options.throws && html("small", {}, word("web.seen_help")),
      !isPlaying && game.unknown_seats.length > 0 && leftoversForm(game, rules, change),
      game.phase === "round_over" && nextRoundForm(game, rules, change),
    ],
    [advice, !isTheirs && unseen(fan(game.unseen)), scoreNode(game), logNode(game.log)],
  );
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
