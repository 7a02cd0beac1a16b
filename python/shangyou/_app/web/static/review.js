// Choosing a record to review: a file, pasted text, or a game that the server keeps.

import { action, post, report, request, url } from "./api.js";
import { fill, html, panel, row } from "./dom.js";
import { numberField, valuesOf } from "./fields.js";
import { reviewBoard } from "./review_board.js";
import { word } from "./words.js";

const SECONDS = 5;

// The latest review and the place in it, for coming back from Solve.
let latest = null;

async function boardOf(text, seconds, viewer) {
  if (latest?.text !== text || latest.seconds !== seconds) {
    const review = await post("review", { record: text, time_limit: seconds, viewer });
    if (!review.rows.length) throw new Error(word("web.no_moves"));
    latest = { text, seconds, review, place: { round: 0, seat: review.seat, current: -1 } };
  }
  return reviewBoard(latest.review, latest.place);
}

async function textOf(file) {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(word("web.not_utf8"));
  }
}

export async function reviewPage({ id, query }) {
  const round = query.has("round") ? { round: query.get("round") } : {};
  const kept = id && (await (await request("GET", url(`games/${id}/record`, round))).text());
  const result = html("div");
  const box = html("textarea", { id: "record", rows: 5, required: true }, kept || latest?.text);

  async function show() {
    fill(result, html("p", { class: "panel single" }, word("web.thinking")));
    const viewer = box.value === kept && query.has("viewer") ? Number(query.get("viewer")) : undefined;
    const board = await boardOf(box.value, valuesOf(form).seconds, viewer).finally(() => fill(result));
    fill(result, board);
    scrollTo(0, 0);
  }

  const onchange = action(async ({ target }) => {
    if (!target.files.length) return;
    box.value = await textOf(target.files[0]);
    await show();
  });
  const file = html("input", { id: "file", type: "file", onchange });
  const form = html(
    "form",
    { onsubmit: action(show) },
    html("label", { class: "field" }, html("span", {}, word("web.choose_file")), file),
    html("label", { class: "field" }, html("span", {}, word("web.paste")), box),
    row(
      numberField("seconds", word("field.time_limit"), latest?.seconds ?? SECONDS, { min: 1, max: 60 }),
      html("button", { id: "start-review", class: "primary" }, word("web.review")),
    ),
  );
  if (box.value) show().catch(report);
  return [result, html("div", { class: "single" }, panel(word("field.record"), form))];
}
