// Giving a move. Tapped cards are written into the box, and the box is what is sent.

import { action } from "./api.js";
import { Chooser } from "./cards.js";
import { button, html } from "./dom.js";
import { word } from "./words.js";

export const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

export class MoveBar {
  /** `cards` are those to tap, and `send` is given the move's text. */
  constructor(cards, send, { canPass, verb = "web.play_cards", prompt = "web.type_cards" }) {
    this.chooser = new Chooser(cards, (faces) => (this.box.value = faces.join(" ")));
    this.box = html("input", {
      id: "move",
      required: true,
      placeholder: word(prompt),
      "aria-label": word("field.move"),
      oninput: () => this.chooser.raise([]),
      ...VERBATIM,
    });
    const sent = action(send);
    const onsubmit = (event) => {
      event.preventDefault();
      sent(this.box.value);
    };
    this.node = html(
      "form",
      { class: "row move-bar", onsubmit },
      this.box,
      canPass && button(word("move.pass"), () => sent("pass"), { id: "pass" }),
      html("button", { id: "send", class: "primary" }, word(verb)),
    );
  }

  /** Readies a move of the API, without making it. */
  offer({ move, cards }) {
    this.chooser.raise(cards.map((card) => card.face));
    this.box.value = move;
  }
}
