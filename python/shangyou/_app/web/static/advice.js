// Advice: each move with its estimate.

import { chips } from "./cards.js";
import { button, classes, fill, html } from "./dom.js";
import { word } from "./words.js";

const LISTED = 4;

/** Fills `node` when `pending` has its answer. `choose` is given the move that is tapped. */
export async function showAdvice(node, pending, choose) {
  fill(node, html("p", { class: "panel" }, word("web.thinking")));
  const advice = await pending.finally(() => fill(node));
  const moves = advice.moves.slice(0, LISTED).map((move, place) =>
    button([chips(move), html("span", { class: "value" }, `${move.worth} · ${move.judged}`)], () => choose(move), {
      class: classes({ move: true, best: !place }),
      "data-move": move.move,
    }),
  );
  const reason = advice.moves.find((move) => move.reason)?.reason;
  fill(
    node,
    html(
      "section",
      { class: "panel advice" },
      html("p", { class: "why" }, advice.why, reason && word("sentence.gap") + reason.text),
      html("div", { class: "moves" }, moves),
      reason && html("p", { class: "why" }, reason.example),
      html("small", {}, `${advice.heading} · ${advice.title}`),
    ),
  );
  return advice;
}
