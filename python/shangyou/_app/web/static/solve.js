// The analysis board. Every step is a new address, so the browser's own Back works too.

import { action, post, report } from "./api.js";
import { moveText } from "./cards.js";
import { button, columns, html, panel, row } from "./dom.js";
import { choiceField, fieldGrid, seatChoices, valuesOf } from "./fields.js";
import { logNode, stepButtons } from "./log.js";
import { MoveBar } from "./move_bar.js";
import { analysisIn, EXAMPLE, positionBody, solveAddress } from "./solve_address.js";
import { solveForm } from "./solve_form.js";
import { tableNode } from "./table.js";
import { verdictNode } from "./verdict.js";
import { word } from "./words.js";

const MOST_LINES = 20;

// The lines that were tried from the latest position.
const tried = { start: "", lines: [] };

function go(analysis) {
  location.hash = solveAddress(analysis);
}

function otherLines(analysis) {
  const { game, options, position, moves } = analysis;
  const start = JSON.stringify([game, options, position]);
  if (start !== tried.start) Object.assign(tried, { start, lines: [] });
  const begins = (line, opening) => opening.every((move, at) => line[at] === move);
  const others = tried.lines.filter((line) => !begins(moves, line));
  tried.lines = [moves, ...others].slice(0, MOST_LINES);
  const lines = others.map((line) => {
    const text = line.map(moveText).join(" → ");
    return button(text, () => go({ ...analysis, moves: line, at: line.length }), { class: "line" });
  });
  return lines.length > 0 && panel(word("web.other_lines"), row(lines));
}

function questionFields(analysis, rules) {
  const automatic = [null, word("web.automatic")];
  const objectives = rules.objectives.map((name) => [name, word(`objective.${name}`)]);
  const fields = fieldGrid(
    choiceField("objective", word("field.objective"), [automatic, ...objectives], analysis.objective),
    choiceField("seat", word("field.whose"), [automatic, ...seatChoices(rules)], analysis.seat),
  );
  fields.addEventListener("change", () => go({ ...analysis, ...valuesOf(fields) }));
  return fields;
}

async function board(analysis, editor, signal) {
  const { game, options, moves, at, seat, objective } = analysis;
  const [now, whole, rules] = await Promise.all([
    post("position", positionBody(analysis)),
    at < moves.length && post("position", positionBody({ ...analysis, at: moves.length })),
    post("rules", { game, options }),
  ]);

  async function play(text) {
    const line = [...moves.slice(0, at), text];
    const after = await post("position", positionBody({ ...analysis, moves: line, at: at + 1 }));
    go({ ...analysis, moves: after.moves[at] === moves[at] ? moves : after.moves, at: at + 1 });
  }

  const isOver = now.turn === null;
  const bar = !isOver && new MoveBar(now.table.seats[now.turn].hand, play, { canPass: now.can_pass });
  const adopt = !at && ((more) => go({ ...analysis, options: { ...options, ...more }, moves: [] }));
  const question = { ...positionBody(analysis), seat: seat ?? (isOver ? 0 : null), objective };
  const step = (to) => go({ ...analysis, at: to });
  return columns(
    [
      tableNode(now.table, bar ? { [now.turn]: bar.chooser.node } : {}),
      bar?.node,
      row(stepButtons(at, 0, moves.length, step)),
    ],
    [
      panel(
        null,
        verdictNode(question, { isOver, play: action(play), adopt, signal }),
        questionFields(analysis, rules),
      ),
      logNode((whole || now).log, { current: at - 1, open: (index) => step(index + 1) }),
      otherLines(analysis),
      editor,
    ],
  );
}

async function editorOf(analysis, open) {
  const summary = html("summary", { id: "edit" }, word("web.edit"));
  return html("details", { class: "panel", open }, summary, await solveForm(analysis));
}

export async function solvePage({ query, signal }) {
  const isBlank = !query.toString();
  let analysis = EXAMPLE;
  try {
    if (!isBlank) analysis = analysisIn(query);
    return await board(analysis, await editorOf(analysis, isBlank), signal);
  } catch (error) {
    if (signal.aborted) throw error;
    report(error);
    const editor = await editorOf(analysis, true).catch(() => editorOf(EXAMPLE, true));
    return html("div", { class: "single" }, editor);
  }
}
