// Puzzles: the person has a forced win, and the solver defends. The answer stays on the server.

import { about, action, post, report } from "./api.js";
import { button, columns, fill, html, panel } from "./dom.js";
import { choiceField, fieldGrid, numberField, valuesOf } from "./fields.js";
import { logNode, scrollLogs } from "./log.js";
import { MoveBar } from "./move_bar.js";
import { plainBar, stage } from "./stage.js";
import { recall, remember } from "./storage.js";
import { showStrategy } from "./strategy.js";
import { tableNode } from "./table.js";
import { nameOf, word } from "./words.js";

const FIRST = { game: "doudizhu", difficulty: "easy", number: 1 };

function go(puzzle) {
  location.hash = `#/puzzles?${new URLSearchParams(puzzle)}`;
}

function chooser(puzzle) {
  const difficulties = ["easy", "medium", "hard"].map((name) => [name, word(`web.${name}`)]);
  const fields = fieldGrid(
    choiceField("game", word("field.game"), about.games.map((name) => [name, nameOf(name, "game")]), puzzle.game),
    choiceField("difficulty", word("field.difficulty"), difficulties, puzzle.difficulty),
    numberField("number", word("field.puzzle"), puzzle.number, { min: 1 }),
  );
  fields.addEventListener("change", ({ target }) => target.reportValidity() && go(valuesOf(fields)));
  return panel(null, fields);
}

export async function puzzlesPage({ query, signal }) {
  const puzzle = { ...FIRST, ...recall("puzzle"), ...Object.fromEntries(query) };
  puzzle.number = Number(puzzle.number);
  const { state } = await post("puzzles", puzzle);
  remember("puzzle", puzzle);
  const [root, answer] = [html("div", { id: "puzzle" }), html("div", { class: "panel" })];
  const reveal = () => showStrategy(answer, { position: state, objective: "win" }, signal);
  const earlier = []; // the moves that led to each of the person's turns

  async function show(moves) {
    const now = await post("puzzles/defence", { position: { ...state, kind: "record", moves } });
    earlier.push(now.moves);
    const isOver = now.won !== null;
    const bar = !isOver && new MoveBar(now.table.seats[now.turn].hand, (move) => show([...now.moves, move]), { canPass: now.can_pass });
    const backTo = (turn) => action(() => (fill(answer), show(earlier.splice(turn)[0])));
    const next = button(word("web.next_puzzle"), () => go({ ...puzzle, number: puzzle.number + 1 }), { id: "next", class: "primary" });
    const task = isOver ? (now.won ? "web.puzzle_won" : "web.puzzle_lost") : "web.puzzle_task";
    const parts = {
      sheet: [panel(null, html("p", { id: "task", role: "status" }, word(task))), answer],
      table: tableNode(now.table, bar ? { [now.turn]: bar.chooser.node } : {}),
      bar: bar ? bar.node : plainBar(button(word("web.try_again"), backTo(0), { id: "try-again" }), next),
      tools: [
        button(word("web.undo"), backTo(-2), { id: "undo", disabled: earlier.length < 2 }),
        button(word("web.show_answer"), action(reveal), { id: "answer" }),
        html("a", { href: `#/puzzles?${new URLSearchParams({ ...puzzle, number: puzzle.number + 1 })}`, class: "button" }, word("web.another")),
      ],
    };
    fill(root, columns(stage(parts), [chooser(puzzle), logNode(now.log)])).dataset.moves = now.moves.length;
    scrollLogs();
    if (now.won) reveal().catch(report);
  }

  await show([]);
  return root;
}
