// A game that the server deals: against bots, and with other people on their own screens.

import { showAdvice } from "./advice.js";
import { about, action, get, key, post, report, tell } from "./api.js";
import { askingNode, invitationsNode, isAway, joinForm, peopleNode } from "./company.js";
import { counterNode } from "./counter.js";
import { button, columns, fill, html, panel, row } from "./dom.js";
import { changer, resultNode, reviewLink, saveLink, seatAddress, undoButton } from "./kept_game.js";
import { lastTrickNode, logNode, scrollLogs } from "./log.js";
import { playForm } from "./play_form.js";
import { howToPlay } from "./rules_form.js";
import { plainBar, stage } from "./stage.js";
import { recall, remember } from "./storage.js";
import { tableNode } from "./table.js";
import { turnControls } from "./turn.js";
import { word } from "./words.js";

const MILLISECONDS = { move: 450, trick: 1100, look: 600 };

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** Shows the moves one by one, up to the last, which is the table as it now is. */
async function replay(root, { steps, seat }, signal) {
  if (steps.length < 2 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  let isSkipped = false;
  const skip = plainBar(button(word("web.skip"), () => (isSkipped = true), { id: "skip" }));
  root.querySelector(".tools").inert = true;
  root.querySelector(".move-bar").inert = true;
  fill(root.querySelector(".sheet"));
  for (const scene of steps.slice(0, -1)) {
    if (signal.aborted || isSkipped) return;
    root.querySelector(".table").replaceWith(tableNode(scene));
    if (!scene.seats[seat].hand.length && !skip.isConnected) root.querySelector(".move-bar").replaceWith(skip);
    const endsTrick = scene.seats.some((each) => each.winning && each.to_move);
    await pause(MILLISECONDS[endsTrick ? "trick" : "move"]);
  }
}

function scoreNode(game) {
  const totals = game.table.seats.map(({ name }, seat) => row(html("span", {}, name), html("b", {}, String(game.totals[seat]))));
  const earlier = Array.from({ length: game.games }, (_, at) => reviewLink(game, String(at + 1), at + 1));
  return panel(
    word("web.totals"),
    game.standing && html("p", {}, game.standing),
    (!game.standing || game.games > 0) && html("div", { id: "totals", class: "kept" }, totals),
    game.games > 1 && row(html("span", {}, word("web.review")), earlier),
    row(game.has_record && saveLink(game), !about.is_guest && html("a", { href: "#/play", class: "button" }, word("web.new_game"))),
  );
}

class Sitting {
  constructor(game, rules, signal) {
    this.root = html("div", { id: "game" });
    this.help = panel(null, howToPlay(rules));
    this.asides = html("div"); // advice, or the readings of a play
    this.signal = signal;
    this.isCounting = recall("counter");
    this.showing = Promise.resolve();
    this.change = changer(() => this.game, (next) => this.show(next));
    this.adopt(game);
  }

  /** One after another, since an answer may come while the moves of another are being shown. */
  show(game) {
    this.showing = this.showing.then(async () => {
      if (game.revision <= this.game.revision) return;
      const focused = document.activeElement.id;
      await replay(this.root, game, this.signal);
      this.adopt(game);
      fill(document.getElementById("said"), game.said.map((line) => html("p", {}, line)));
      const successor = document.getElementById(focused) ?? this.root.querySelector(".bid, #next, .chooser button");
      if (focused) successor?.focus({ preventScroll: true });
    });
    return this.showing;
  }

  /** What the person has half done stays, unless the change has made it pointless. */
  adopt(game) {
    const old = this.game;
    this.game = game;
    const hand = (of) => of?.table.seats[of.seat].hand;
    const chosen = isSame(hand(old), hand(game)) && !(old.turn === game.seat && game.said.length) && this.bar.chooser?.faces;
    if (!isSame([old?.table, old?.phase, old && isAway(old)], [game.table, game.phase, isAway(game)])) {
      this.bar = this.controls();
      if (chosen) this.bar.choose?.(chosen);
      fill(this.asides);
    }
    if (game.company && !isSame(old?.company.people, game.company.people)) this.invitations = invitationsNode(game);
    if (game.company && game.may_advise && !old?.may_advise) this.advise().catch(report);
    this.draw();
  }

  controls() {
    const { game, change } = this;
    const only = (id, label, path, body) => ({
      node: plainBar(button(word(label), action(() => change(path, body)), { id, class: "primary" })),
    });
    if (isAway(game)) return only("return", "web.take_over", "seat", { away: false });
    if (game.phase === "round_over") return only("next", "web.next_round", "next");
    if (game.phase === "over") return only("again", "web.again", "again");
    return turnControls(game, (move) => this.play(move));
  }

  /** Sends the move, unless wild cards let it be read in several ways. Those are then offered. */
  async play(move) {
    const { id, phase, has_wild_cards: hasWildCards } = this.game;
    const send = (chosen) => this.change("moves", { move: chosen });
    if (!hasWildCards || phase !== "playing" || move === "pass" || /[(（]/.test(move)) return send(move);
    const { moves } = await post(`games/${id}/readings`, { move });
    if (moves.length < 2) return send(move);
    const buttons = moves.map((each) => button(each.text, action(() => send(each.move))));
    fill(this.asides, panel(null, html("div", { id: "readings", class: "row" }, buttons)));
  }

  async advise() {
    const { bar } = this;
    const { moves } = await showAdvice(this.asides, post(`games/${this.game.id}/advice`, {}), (move) => bar.offer(move));
    if (bar !== this.bar) fill(this.asides);
    else if (bar.chooser) bar.offer(moves[0]);
  }

  tools() {
    const { game, change } = this;
    const hint = action(() => (game.may_advise ? this.advise() : change("hint")));
    const count = () => {
      this.isCounting = !this.isCounting;
      remember("counter", this.isCounting);
      this.draw();
    };
    return [
      button(word("web.hint"), hint, { id: "hint", disabled: game.turn !== game.seat }),
      undoButton(game, change),
      button(word("web.counter"), count, { id: "count", "aria-pressed": String(Boolean(this.isCounting)) }),
      game.has_record && reviewLink(game),
    ];
  }

  draw() {
    const { game, bar, change } = this;
    const sheet = [
      game.company && [askingNode(game, change), this.invitations],
      resultNode(game),
      this.asides,
      this.isCounting && game.unseen?.length > 0 && counterNode(game.unseen),
    ];
    const table = tableNode(game.table, { [game.seat]: bar.chooser?.node }, game.notices);
    bar.node.inert = false;
    const aside = [lastTrickNode(game.log), scoreNode(game), game.company && peopleNode(game, change), logNode(game.log), this.help];
    Object.assign(this.root.dataset, { phase: game.phase, revision: game.revision });
    fill(this.root, columns(stage({ sheet, table, bar: bar.node, tools: this.tools() }), aside));
    scrollLogs();
  }

  /** Asks for the others' moves for as long as the page is open, through any restart of the server. */
  async watch() {
    let hasFailed = false;
    for (await pause(MILLISECONDS.look); !this.signal.aborted; await pause(MILLISECONDS.look)) {
      try {
        const game = await get(`games/${this.game.id}`, { after: this.game.revision });
        if (hasFailed) tell("");
        hasFailed = false;
        await this.show(game);
      } catch (error) {
        hasFailed = true;
        report(error);
        if (error.code === "no_such_game" || error.code === "needs_token") return;
      }
    }
  }
}

export async function playPage({ id, signal }) {
  if (!id) return playForm();
  let game;
  try {
    game = await get(`games/${id}`);
  } catch (error) {
    if (error.code === "needs_joining") return joinForm(id);
    const own = recall(`key-${id}`); // for one who opens their invitation again
    if (error.code !== "needs_seat" || !own || own === key) throw error;
    return location.replace(seatAddress(id, own));
  }
  const sitting = new Sitting(game, await post("rules", { game: game.game, options: game.options }), signal);
  if (game.company) {
    remember(`key-${id}`, key);
    sitting.watch();
  }
  return sitting.root;
}
