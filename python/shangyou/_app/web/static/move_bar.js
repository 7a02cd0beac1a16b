// Giving a move. Chosen cards are written into the box, and the box is what is sent.

import { about, action } from "./api.js";
import { typed } from "./cards.js";
import { Chooser } from "./chooser.js";
import { button, fill, html } from "./dom.js";
import { word } from "./words.js";

export const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

export class MoveBar {
  /**
   * `cards` are those to tap, unless `chooserFor(onchange)` makes something else to tap on. `send`
   * is given the move's text. `owed` is a number of cards to count up to.
   */
  constructor(cards, send, options) {
    const { canPass, mustPass, isWaiting, owed, verb = "web.play_cards", prompt = word("web.type_cards") } = options;
    const { chooserFor = (onchange) => new Chooser(cards, onchange) } = options;
    this.owed = owed;
    this.chooser = chooserFor((faces) => this.write(faces));
    this.count = html("output", { class: "count" });
    this.box = html("input", {
      id: "move",
      required: true,
      placeholder: prompt,
      "aria-label": word("field.move"),
      oninput: () => (this.chooser.raise([]), fill(this.count)),
      ...VERBATIM,
    });
    const sent = action(send);
    const onsubmit = (event) => {
      event.preventDefault();
      if (!isWaiting) sent(this.box.value === this.offered?.shown ? this.offered.move : this.box.value);
    };
    const pass = (label, primary) => button(word(label), () => sent("pass"), { id: "pass", class: primary });
    this.node = html(
      "form",
      { class: "move-bar", onsubmit },
      this.box,
      this.count,
      canPass && !mustPass && pass("move.pass"),
      mustPass
        ? pass("web.cannot_beat", "primary")
        : html("button", { id: "send", class: "primary", disabled: Boolean(isWaiting) }, word(verb)),
    );
    this.write([]);
  }

  write(faces) {
    this.box.value = faces.map(typed).join(" ");
    this.offered = null;
    fill(this.count, this.owed ? `${faces.length} / ${this.owed}` : faces.length > 1 && word("cards", { count: faces.length }));
  }

  choose(faces) {
    this.chooser.raise(faces);
    this.write(faces);
  }

  /** Readies a move of the API, without making it. */
  offer({ move, cards, text }) {
    this.choose(cards.map((card) => card.face));
    this.box.value = about.lang === "zh" ? `${this.box.value} ${text}`.trim() : move;
    this.offered = { shown: this.box.value, move };
  }
}
