// What the two kinds of game that the server keeps have in common.

import { about, action, get, post, request, url } from "./api.js";
import { button, html, panel, row } from "./dom.js";
import { nameOf, word } from "./words.js";

/** Returns a function that makes a change to `game`, and passes what results to `show`. */
export function changer(game, show) {
  return async (path, body = {}) => {
    try {
      await show(await post(`games/${game.id}/${path}`, { ...body, revision: game.revision }));
    } catch (error) {
      if (error.code === "game_changed") await show(await get(`games/${game.id}`));
      throw error;
    }
  };
}

export function undoButton(game, change) {
  const undo = action(() => change("undo"));
  return button(word("web.undo"), undo, { id: "undo", disabled: !game.can_undo });
}

export function recordLinks(game, canReview) {
  if (!game.has_record) return null;
  const link = (id, href, label) => html("a", { id, href, class: "button" }, word(label));
  return [
    link("save", url(`games/${game.id}/record`), "web.save_record"),
    canReview && link("review", `#/review/${game.id}`, "web.review"),
  ];
}

export function resultNode(game) {
  const lines = game.result?.map((line) => html("p", {}, line));
  return lines && html("section", { id: "result", class: "panel", role: "status" }, lines);
}

export function levelsText(levels) {
  const sides = levels.map((level, at) => word("round.level_of", { side: word(`side.${at}`), level }));
  return word("round.levels", { levels: sides.join(word("list.comma")) });
}

/** The games of one kind, each a link to `page`. */
export async function keptGames(kind, page) {
  const games = (await get("games")).games.filter((game) => game.kind === kind);
  const rows = games.map(({ id, game, updated }) => {
    const when = new Date(1000 * updated).toLocaleString(about.tag);
    const forget = action(async () => {
      if (!confirm(word("web.confirm_delete"))) return;
      await request("DELETE", url(`games/${id}`));
      line.remove();
    });
    const link = html("a", { href: `#/${page}/${id}` }, `${nameOf(game, "game")} · ${when}`);
    const line = row(link, button(word("web.delete"), forget));
    return line;
  });
  return rows.length > 0 && panel(word("web.saved_games"), html("div", { class: "kept" }, rows));
}
