// A hand whose cards rise when they are tapped, or swiped over.

import { drawn, spread } from "./cards.js";
import { html } from "./dom.js";

const isUp = (card) => card.ariaPressed === "true";

export class Chooser {
  /** `onchange` is given the faces that are up. */
  constructor(cards, onchange) {
    this.onchange = onchange;
    const draw = (card) => drawn(card, "button", { type: "button", tabindex: -1, "aria-pressed": "false" });
    const handlers = {
      onkeydown: (event) => this.moveFocus(event),
      onpointerdown: (event) => this.swipe(event),
      onclick: ({ detail, target }) => detail || this.toggle(target.closest(".card")), // by a key
    };
    this.node = html("div", { class: "fan chooser", role: "toolbar", ...handlers }, spread(cards, draw));
    this.cards = [...this.node.querySelectorAll(".card")];
    if (this.cards.length) this.cards[0].tabIndex = 0;
  }

  get faces() {
    return this.cards.filter(isUp).map((card) => card.dataset.face);
  }

  toggle(card) {
    if (!card) return;
    card.ariaPressed = String(!isUp(card));
    this.onchange(this.faces);
  }

  /** The cards from the first that is touched to the latest all do as the first does. */
  swipe(down) {
    const first = this.cards.indexOf(down.target.closest(".card"));
    if (first < 0 || down.button) return;
    const before = this.cards.map(isUp);
    const reach = (last) => {
      this.cards.forEach((card, at) => {
        const isCovered = last !== null && (at - first) * (at - last) <= 0;
        card.ariaPressed = String(isCovered ? !before[first] : before[at]);
      });
      this.onchange(this.faces);
    };
    const follow = ({ clientX, clientY }) => {
      const last = this.cards.indexOf(document.elementFromPoint(clientX, clientY)?.closest(".card"));
      if (last >= 0 && Math.hypot(clientX - down.clientX, clientY - down.clientY) > 8) reach(last);
    };
    const lifted = new AbortController();
    const until = { signal: lifted.signal };
    addEventListener("pointermove", follow, until);
    addEventListener("pointerup", () => lifted.abort(), until);
    addEventListener("pointercancel", () => (reach(null), lifted.abort()), until);
    reach(first);
  }

  /** The whole hand is one stop for Tab, and the arrow keys go along it. */
  moveFocus(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = this.cards[this.cards.indexOf(event.target) + step];
    if (!next) return;
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  }

  raise(faces) {
    const wanted = [...faces];
    for (const card of this.cards) {
      const found = wanted.indexOf(card.dataset.face);
      card.ariaPressed = String(found >= 0);
      if (found >= 0) wanted.splice(found, 1);
    }
  }
}
