// A game against the bots.

import { showAdvice } from "./advice.js";
import { action, get, post } from "./api.js";
import { chips } from "./cards.js";
import { button, columns, fill, html, panel, row } from "./dom.js";
import { checkField, choiceField, fieldGrid, numberField, seatChoices, textField } from "./fields.js";
import { changer, keptGames, levelsText, recordLinks, resultNode, undoButton } from "./kept_game.js";
import { lastTrickNode, logNode, scrollLogs } from "./log.js";
import { MoveBar } from "./move_bar.js";
import { rulesForm } from "./rules_form.js";
import { tableNode } from "./table.js";
import { word } from "./words.js";

const MILLISECONDS = { move: 450, trick: 1100 };
const VERBS = { burying: "web.bury", paying: "web.pay", returning: "web.give_back" };
const LEVELS = [1, 2, 3, 4, 5, 6, 7, 8];
const OTHER_BOTS = ["expert", "greedy", "random"];

function setupFields(rules, values = {}) {
  const levels = LEVELS.map((level) => [
    `level:${level}`,
    word("web.level", { level, name: word(`policy.level:${level}`) }),
  ]);
  const bots = [...levels, ...OTHER_BOTS.map((name) => [name, word(`policy.${name}`)])];
  return [
    fieldGrid(
      choiceField("bots", word("field.bots"), bots, values.bots ?? "level:8"),
      choiceField("seat", word("field.seat"), seatChoices(rules.players), values.seat),
      textField("name", word("field.name"), values.name, { maxlength: 30 }),
    ),
    rules.has_matches && checkField("match", word("field.match"), values.match ?? true),
    !rules.has_levels && numberField("deals", word("field.deals"), values.deals ?? 1, { min: 1 }),
    rules.options.announce_below?.value &&
      checkField("hide_counts", word("field.hide_counts"), values.hide_counts),
    row(html("button", { id: "deal", class: "primary" }, word("web.start"))),
  ];
}

async function setup() {
  const form = await rulesForm({ game: "doudizhu" }, setupFields, async (chosen, values) => {
    const { id } = await post("games", { ...chosen, ...values });
    location.hash = `#/play/${id}`;
  });
  const kept = await keptGames("bots", "play");
  return html("div", { class: "single" }, panel(word("web.new_game"), form), kept);
}

/** Shows the moves one by one, up to the last, which is the table as it now is. */
async function replay(root, steps, signal) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const scene of steps.slice(0, -1)) {
    if (signal.aborted) return;
    root.querySelector(".table").replaceWith(tableNode(scene));
    const endsTrick = scene.seats.some((seat) => seat.winning && seat.to_move);
    await new Promise((done) => setTimeout(done, MILLISECONDS[endsTrick ? "trick" : "move"]));
  }
}

function controls(game, change) {
  const send = (move) => change("moves", { move });
  if (game.phase === "round_over") {
    const next = action(() => change("next"));
    return { node: row(button(word("web.next_round"), next, { id: "next", class: "primary" })) };
  }
  if (game.phase === "over") {
    return { node: row(html("a", { href: "#/play", class: "button primary" }, word("web.new_game"))) };
  }
  if (game.bids.length) {
    const offer = action((bid) => send(bid.move));
    const bids = game.bids.map((bid) =>
      button(chips(bid), () => offer(bid), { id: `bid-${bid.move}`, class: "bid" }),
    );
    return { node: row(bids), offer };
  }
  const { hand } = game.table.seats[game.seat];
  const mayBeWild = game.phase === "playing" && hand.some((card) => card.trump);
  const give = mayBeWild ? (move) => askReading(game, move, send, bar.node) : send;
  const bar = new MoveBar(hand, give, { canPass: game.can_pass, verb: VERBS[game.phase] });
  return bar;
}

/** Sends the move, unless wild cards let it be read in several ways. Those are offered below `node`. */
async function askReading(game, move, send, node) {
  document.getElementById("readings")?.remove();
  const { moves } = await post(`games/${game.id}/readings`, { move });
  if (moves.length < 2 || /[(（]/.test(move)) return send(move);
  const buttons = moves.map((each) => button(each.text, action(() => send(each.move))));
  node.after(html("div", { id: "readings", class: "row" }, buttons));
}

function gameNode(game, show) {
  const change = changer(game, show);
  const bar = controls(game, change);
  const advice = html("div");
  const hint = action(async () => {
    const pending = post(`games/${game.id}/advice`, {});
    const { moves } = await showAdvice(advice, pending, (move) => bar.offer(move));
    if (bar.chooser) bar.offer(moves[0]);
  });
  return columns(
    [
      tableNode(game.table, { [game.seat]: bar.chooser?.node }),
      resultNode(game),
      bar.node,
      row(
        game.turn !== null && button(word("web.hint"), hint, { id: "hint" }),
        undoButton(game, change),
        recordLinks(game, true),
      ),
    ],
    [
      advice,
      lastTrickNode(game.log),
      game.levels && !game.result && panel(null, levelsText(game.levels)),
      logNode(game.log),
    ],
  );
}

export async function playPage({ id, signal }) {
  if (!id) return setup();
  const root = html("div", { id: "game" });

  async function show(game) {
    const focused = document.activeElement.id;
    root.inert = true;
    await replay(root, game.steps, signal);
    root.inert = false;
    Object.assign(root.dataset, { phase: game.phase, revision: game.revision });
    fill(root, gameNode(game, show));
    const successor = document.getElementById(focused) ?? root.querySelector(".bid, #next, .chooser button");
    if (focused) successor?.focus({ preventScroll: true });
    scrollLogs();
  }

  await show(await get(`games/${id}`));
  return root;
}
