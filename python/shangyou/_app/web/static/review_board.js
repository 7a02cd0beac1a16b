// Going through a review. A move is named by its index, and the table shows it just made.

import { about, action, post, report } from "./api.js";
import { chips } from "./cards.js";
import { button, columns, fill, html, panel, row } from "./dom.js";
import { checkField, choiceField, fieldGrid, valuesOf } from "./fields.js";
import { graphNode, scaleOf } from "./graph.js";
import { logNode, scrollLogs, stepButtons, whoNode } from "./log.js";
import { retryNode } from "./retry.js";
import { solveAddress } from "./solve_address.js";
import { recall } from "./storage.js";
import { tableNode } from "./table.js";
import { word } from "./words.js";

/** Opens the position before a move, with the rest of its round as the line. */
async function openInSolve({ record }, groups, current) {
  const plays = groups.filter((group) => group.phase === "playing").flatMap((group) => group.entries);
  const [first, last] = [Math.max(current, plays[0].at), plays.at(-1).at];
  const { state } = await post("position", { position: record, at: first });
  const end = Math.min(last + 1, ...record.revokes.filter((index) => index >= first));
  location.hash = solveAddress({ ...state, moves: record.moves.slice(first, end), at: 0 });
}

/** Against bots, in the seat that made the move and from just before it. */
async function playOn(before) {
  const { id } = await post("play-on", { ...before, bots: recall("play")?.values.bots });
  location.hash = `#/play/${id}`;
}

function costlyNode(rows, entries, open, filter) {
  const moves = rows.map((judged) => {
    const entry = entries.find(({ at }) => at === judged.index);
    const parts = [
      whoNode(entry),
      chips(entry),
      html("span", { class: "comment" }, judged.comment),
    ];
    return button(parts, () => open(entry.at), { class: "entry", id: `costly-${entry.at}` });
  });
  const list = html("div", { id: "costly" }, moves.length ? moves : word("web.no_costly"));
  return panel(word("web.costly"), filter, list);
}

/** `place` has the `round`, the `seat`, the `current` move and `onlyMine`, and is kept up to date. */
export async function reviewBoard(review, place) {
  const root = html("div", { id: "reviewed" });
  const rounds = [...new Set(review.log.map((group) => group.round))];
  const scale = scaleOf(review);
  const whole = { position: review.record, viewer: review.seat };
  const open = (current) => show({ current }).catch(report);

  function choosers() {
    const numbered = rounds.map((round) => [round, word("log.round", { number: round + 1 })]);
    const fields = fieldGrid(
      choiceField("seat", word("web.graph_of"), [...review.names.entries()], place.seat),
      rounds.length > 1 && choiceField("round", word("field.round"), numbered, place.round),
    );
    fields.addEventListener("change", () => show(valuesOf(fields)).catch(report));
    return fields;
  }

  async function show(change) {
    Object.assign(place, change);
    const groups = review.log.filter((group) => group.round === place.round);
    const entries = groups.flatMap((group) => group.entries);
    const rows = entries.map(({ at }) => review.rows[at]);
    const [first, last] = [rows[0].index, rows.at(-1).index];
    const start = first ? first : -1; // before a later round's first move is the round before
    if (!(place.current >= start && place.current <= last)) place.current = start;
    const { current, seat } = place;
    const { table } = await post("position", { ...whole, at: current + 1 });
    if (current !== place.current) return;
    const solve = action(() => openInSolve(review, groups, current));
    const hasPlay = groups.at(-1).phase === "playing";
    const title = word(`web.graph.${scale.measure}`, { who: review.names[seat] });
    const isListed = (judged) => (judged.costly || judged.mistake) && (!place.onlyMine || judged.seat === review.seat);
    const listed = (group) => ({ ...group, entries: group.entries.filter(({ at }) => isListed(review.rows[at])) });
    const logged = place.onlyMine ? groups.map(listed).filter((group) => group.entries.length) : groups;
    const filter = checkField("onlyMine", word("web.only_mine"), place.onlyMine);
    filter.addEventListener("change", ({ target }) => show({ onlyMine: target.checked }).catch(report));
    const [before, judged] = [{ ...whole, at: current }, review.rows[current]];
    const retry = action(async () => {
      const exact = judged.exact && judged.telling ? review.objective : undefined;
      fill(root, await retryNode(before, exact, () => open(current)));
      scrollTo(0, 0);
    });
    const practice = [
      button(word("web.retry"), retry, { id: "retry", disabled: !judged }),
      !about.is_guest && button(word("web.play_on"), action(() => playOn(before)), { id: "play-on", disabled: !judged }),
      !about.is_guest && hasPlay && button(word("web.open_in_solve"), solve, { id: "open-in-solve" }),
    ];
    const page = columns(
      [
        tableNode(table),
        row(stepButtons(current, start, last, open)),
        row(practice),
        html("p", { id: "comment", "aria-live": "polite" }, review.rows[current]?.comment),
        html("small", {}, review.summary),
      ],
      [
        panel(title, graphNode(rows, seat, scale, title, { current, open }), choosers()),
        costlyNode(rows.filter(isListed), entries, open, filter),
        logNode(logged, { current, open, rows: review.rows }),
      ],
    );
    fill(root, page).dataset.current = current;
    scrollLogs();
  }

  await show({});
  return root;
}
