// A whole strategy, as a tree that folds.

import { post } from "./api.js";
import { fill, html } from "./dom.js";
import { word } from "./words.js";

const OPEN_LEVELS = 3;

function treeNode(lines, depth) {
  const item = ({ text, below }) =>
    below.length ? html("details", { open: depth < OPEN_LEVELS }, html("summary", {}, text), treeNode(below, depth + 1)) : text;
  return html("ul", {}, lines.map((line) => html("li", {}, item(line))));
}

/** Fills `node` with the answer to a question of the API. */
export async function showStrategy(node, question, signal) {
  fill(node, html("p", {}, word("web.thinking")));
  const { heading, lines } = await post("strategy", question, signal).finally(() => fill(node));
  fill(node, html("div", { class: "strategy" }, html("p", {}, heading), treeNode(lines, 0)));
}
