// What the solver says of a position, filled in as the answers come.

import { action, post, report } from "./api.js";
import { chips } from "./cards.js";
import { button, classes, fill, html, row } from "./dom.js";
import { showStrategy } from "./strategy.js";
import { nameOf, word } from "./words.js";

const SECONDS = [3, 15, 60];
const LISTED = 12;

function moveList(moves, play, shown = LISTED) {
  const list = html("div", { class: "moves" });
  const buttons = moves.slice(0, shown).map((move, place) =>
    button([chips(move), html("span", { class: "value" }, move.outcome)], () => play(move.move), {
      id: `value-${place}`,
      class: classes({ move: true, best: move.best }),
      "data-move": move.move,
    }),
  );
  const showAll = () => list.replaceWith(moveList(moves, play, moves.length));
  const more = moves.length > shown && button(word("web.all_moves", { count: moves.length }), showAll);
  return fill(list, buttons, more);
}

function ruleText(options) {
  const texts = Object.entries(options).map(([name, value]) => {
    const choices = [value].flat().map((each) => nameOf(each, `choice.${name}`, "choice", "pattern"));
    return `${nameOf(name, "option")}: ${choices.join(word("list.comma")) || word("play.nothing")}`;
  });
  return texts.join(word("list.comma"));
}

function ruleList(rules, adopt) {
  if (!rules.length) return null;
  return [
    html("p", {}, word("cli.would_win", { count: rules.length })),
    row(rules.map((options) => button(ruleText(options), () => adopt(options), { class: "rule" }))),
  ];
}

/** `play` is given a move's text. `adopt`, if there is one, is given options that would win. */
export function verdictNode(question, { isOver, play, adopt, signal }) {
  const verdict = html("p", { id: "verdict", "aria-live": "polite" });
  const [buttons, values] = [row(), html("div", { id: "values" })];
  const [strategy, rules] = [html("div"), html("div")];

  async function think([seconds, ...longer]) {
    const ask = (path) => post(path, { ...question, time_limit: seconds }, signal);
    const offerLonger = () => {
      const label = word("web.think_longer", { seconds: longer[0] });
      if (longer.length) buttons.append(button(label, () => think(longer).catch(fail)));
    };
    fill(verdict, word("web.thinking")).setAttribute("aria-busy", "true");
    fill(buttons);
    const solution = await ask("solve");
    fill(verdict, solution.verdict).removeAttribute("aria-busy");
    if (isOver) return;
    if (!solution.exact) return offerLonger();
    if (solution.best_move) {
      const label = [`${word("web.best_move")} `, chips(solution.best_move)];
      fill(buttons, button(label, () => play(solution.best_move.move), { id: "best", class: "primary" }));
      if (document.activeElement === document.body) buttons.firstChild.focus({ preventScroll: true });
    }
    const explain = action(() => showStrategy(strategy, { ...question, time_limit: seconds }, signal));
    buttons.append(button(word("web.strategy"), explain, { id: "explain" }));
    const { moves } = await ask("move-values");
    const lost = solution.objective === "win" && !solution.value;
    fill(values, moveList(moves.map((move) => ({ ...move, best: move.best && !lost })), play));
    if (moves.some((move) => move.value === null)) offerLonger();
    if (lost && adopt) fill(rules, ruleList((await ask("winning-rules")).rules, adopt));
  }

  function fail(error) {
    if (verdict.ariaBusy) fill(verdict).removeAttribute("aria-busy");
    report(error);
  }

  think(SECONDS).catch(fail);
  return [verdict, buttons, strategy, rules, values];
}
