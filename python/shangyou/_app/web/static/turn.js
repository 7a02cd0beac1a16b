// The controls for one seat's turn: its bids, or its hand with a bar for the move.

import { action } from "./api.js";
import { chips } from "./cards.js";
import { button, html } from "./dom.js";
import { MoveBar } from "./move_bar.js";
import { word } from "./words.js";

const VERBS = { burying: "web.bury", paying: "web.pay", returning: "web.give_back" };

/** Gives a `node` and `offer(move)`, and a `chooser` unless it is a bid that is wanted. */
export function turnControls(game, send) {
  if (game.bids.length) {
    const offer = action((bid) => send(bid.move));
    const bids = game.bids.map((bid) =>
      button(chips(bid), () => offer(bid), { id: `bid-${bid.move}`, class: "bid" }),
    );
    return { node: html("div", { class: "move-bar bids" }, bids), offer };
  }
  const isWaiting = game.turn !== game.seat;
  return new MoveBar(game.table.seats[game.seat].hand, send, {
    canPass: game.can_pass,
    mustPass: game.must_pass,
    isWaiting,
    owed: !isWaiting && game.to_bury,
    verb: isWaiting ? undefined : VERBS[game.phase],
    prompt: isWaiting ? word("web.waiting_for", { who: game.table.seats[game.turn].name }) : undefined,
  });
}
