// What the two kinds of game that the server keeps have in common.

import { about, action, get, report, request, url } from "./api.js";
import { button, fill, html, panel, row } from "./dom.js";
import { recall } from "./storage.js";
import { nameOf, word } from "./words.js";

const LISTED = 8;

/**
 * Returns a function that makes a change to the game that `current()` gives, and passes what results
 * to `show`. At a shared table the others' changes are expected, so only consent names its revision.
 */
export function changer(current, show) {
  return async (path, body = {}) => {
    const { id, revision, company } = current();
    const meant = !company || path === "consent" ? { revision } : {};
    try {
      const response = await request("POST", url(`games/${id}/${path}`, { after: revision }), { ...body, ...meant });
      await show(await response.json());
    } catch (error) {
      if (error.code === "game_changed") await show(await get(`games/${id}`));
      throw error;
    }
  };
}

export function undoButton(game, change) {
  const undo = action(() => change("undo"));
  return button(word("web.undo"), undo, { id: "undo", disabled: !game.can_undo });
}

export function reviewLink(game, label = word("web.review"), round) {
  const query = new URLSearchParams({ ...(game.kind === "bots" && { viewer: game.seat }), ...(round && { round }) });
  return html("a", { id: round ? null : "review", href: `#/review/${game.id}?${query}`, class: "button" }, label);
}

export function saveLink(game) {
  return html("a", { id: "save", href: url(`games/${game.id}/record`), class: "button" }, word("web.save_record"));
}

export function resultNode(game) {
  const lines = game.result?.map((line) => html("p", {}, line));
  return lines && html("section", { id: "result", class: "panel", role: "status" }, lines);
}

export function seatAddress(id, key) {
  return `/?${new URLSearchParams({ key })}#/play/${id}`;
}

function keptRow({ id, game, updated }, page) {
  const when = new Date(1000 * updated).toLocaleString(about.tag, { dateStyle: "short", timeStyle: "short" });
  const forget = action(async () => {
    if (!confirm(word("web.confirm_delete"))) return;
    await request("DELETE", url(`games/${id}`));
    line.remove();
  });
  const key = recall(`key-${id}`);
  const link = html("a", { href: key ? seatAddress(id, key) : `#/${page}/${id}` }, `${nameOf(game, "game")} · ${when}`);
  const details = html("small");
  const line = row(html("div", {}, link, details), button(word("web.delete"), forget));
  const summarize = ({ names, standing, is_over: isOver }) => {
    const people = !standing.includes(names[0]) && names.join(word("list.comma"));
    fill(details, [people, standing, isOver && word("table.over")].filter(Boolean).join(" · "));
  };
  get(`games/${id}/summary`).then(summarize, (error) => (error.code ? fill(details, error.message) : report(error)));
  return line;
}

/** The games of one kind, each a link to `page`. */
export async function keptGames(kind, page) {
  const games = (await get("games")).games.filter((game) => game.kind === kind);
  const list = html("div", { class: "kept" });
  const more = button(word("web.more"), () => listMore());
  const listMore = () => {
    list.append(...games.splice(0, LISTED).map((game) => keptRow(game, page)));
    more.hidden = !games.length;
  };
  listMore();
  return list.hasChildNodes() && panel(word("web.saved_games"), list, more);
}
