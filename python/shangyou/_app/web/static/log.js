// The moves, grouped by trick, and the buttons that step through them.

import { chips } from "./cards.js";
import { button, classes, html } from "./dom.js";
import { word } from "./words.js";

/** With the move's number, where the viewer may know it. */
export function whoNode({ at, name }) {
  return html("span", { class: "who" }, at !== undefined && `${at + 1}. `, name);
}

function entryNode(entry, { current, open, rows }) {
  const judged = rows?.[entry.at];
  const parts = [
    whoNode(entry),
    chips(entry),
    html("span", { class: "value" }, judged?.value),
    judged?.comment && html("span", { class: "comment" }, judged.comment),
  ];
  return html(
    "li",
    {
      class: classes({ mistake: judged?.mistake || judged?.costly }),
      "aria-current": open && entry.at === current && "step",
    },
    open
      ? button(parts, () => open(entry.at), { class: "entry", id: `entry-${entry.at}` })
      : html("div", { class: "entry" }, parts),
  );
}

function groupNode(group, options = {}) {
  return [
    html("h3", {}, html("span", {}, group.title), html("span", {}, group.result)),
    html("ol", {}, group.entries.map((entry) => entryNode(entry, options))),
  ];
}

/** `open` is called with a move's index, `current` is one, and `rows` are a review's. */
export function logNode(groups, options) {
  if (!groups.length) return null;
  const attributes = { class: "panel log", tabindex: 0, "aria-label": word("web.moves") };
  return html("section", attributes, groups.map((group) => groupNode(group, options)));
}

/** The last finished trick, once the table has moved on to the next. */
export function lastTrickNode(log) {
  const finished = log.findLast((group) => group.winner !== null);
  if (!finished || finished === log.at(-1)) return null;
  return html("section", { id: "last-trick", class: "panel log" }, groupNode(finished));
}

/** Brings the current move into sight, or else the last, without moving the page. */
export function scrollLogs() {
  for (const log of document.querySelectorAll(".log")) {
    const current = log.querySelector("[aria-current]");
    log.scrollTop = current ? current.offsetTop - log.clientHeight / 2 : log.scrollHeight;
  }
}

export function stepButtons(at, first, last, go) {
  const targets = { start: first, back: at - 1, next: at + 1, end: last };
  return Object.entries(targets).map(([name, target]) => {
    // Not `disabled`, which would drop the keyboard's focus at the end of a line.
    const stuck = target === at || target < first || target > last;
    const attributes = { id: `step-${name}`, "aria-disabled": String(stuck) };
    return button(word(`page.${name}`), () => stuck || go(target), attributes);
  });
}
