// The header, and the page that the address names: #/PAGE/ID?QUERY.

import { about, chooseLanguage, greet, key, leave, report, tell } from "./api.js";
import { button, fill, html } from "./dom.js";
import { scrollLogs } from "./log.js";
import { playPage } from "./play.js";
import { puzzlesPage } from "./puzzles.js";
import { realPage } from "./real.js";
import { reviewPage } from "./review.js";
import { solvePage } from "./solve.js";
import { word } from "./words.js";

const PAGES = { solve: solvePage, play: playPage, puzzles: puzzlesPage, real: realPage, review: reviewPage };
const SHORTCUTS = { ArrowLeft: "back", ArrowRight: "next", Home: "start", End: "end" };

const ownGame = `#/play/${key?.split("-")[0]}`;
const main = document.querySelector("main");

function switchLanguage() {
  chooseLanguage(about.lang === "zh" ? "en" : "zh");
  location.reload();
}

function showHeader(current) {
  const links = (about.is_guest ? ["play"] : Object.keys(PAGES)).map((name) =>
    html(
      "a",
      { id: `to-${name}`, href: about.is_guest ? ownGame : `#/${name}`, "aria-current": name === current && "page" },
      word(`web.${name}`),
    ),
  );
  fill(
    document.querySelector("header"),
    html("h1", {}, "上游 shangyou"),
    html("nav", {}, links),
    button(word("web.other_language"), switchLanguage, { id: "language" }),
  );
  document.title = `${word(`web.${current}`)} · shangyou`;
}

async function show() {
  const [, asked, id, query] = location.hash.match(/^#\/(\w+)(?:\/(\w+))?(?:\?(.*))?$/) ?? [];
  const name = Object.hasOwn(PAGES, asked) ? asked : "solve";
  if (about.is_guest && key && !id) return location.replace(ownGame);
  const signal = leave();
  tell("");
  showHeader(name);
  main.setAttribute("aria-busy", "true");
  let page = null;
  try {
    page = await PAGES[name]({ id, query: new URLSearchParams(query), signal });
  } catch (error) {
    report(error);
  }
  if (signal.aborted) return;
  fill(main, page).removeAttribute("aria-busy");
  if (name !== "solve" || main.dataset.page !== name) scrollTo(0, 0); // there each move is an address
  main.dataset.page = name;
  scrollLogs();
}

function stepByKey(event) {
  const typing = event.target.closest("input, select, textarea, .fan");
  if (typing || event.altKey || event.ctrlKey || event.metaKey) return;
  const target = SHORTCUTS[event.key] && document.getElementById(`step-${SHORTCUTS[event.key]}`);
  if (!target) return;
  event.preventDefault();
  target.click();
}

// A cookie has the token by now, so a copied address need not give it away.
history.replaceState(history.state, "", `/${key ? `?${new URLSearchParams({ key })}` : ""}${location.hash}`);
document.getElementById("problem").addEventListener("click", () => tell(""));
await greet().catch(report);
document.documentElement.lang = about.tag;
addEventListener("hashchange", show);
addEventListener("keydown", stepByKey);
await show();
