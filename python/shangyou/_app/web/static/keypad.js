// A key for each face, in a row for each suit. It marks how many copies are chosen.

import { rankText, spoken, SUITS } from "./cards.js";
import { button, classes, html } from "./dom.js";

const RANKS = "23456789TJQKA";

const copiesOf = (face, faces) => faces.filter((each) => each === face).length;

export class Keypad {
  /** A tap adds a copy, or takes all back if `most(face)` are chosen. `onchange` gets the faces. */
  constructor(faces, most, onchange) {
    this.faces = [];
    const tap = (face) => {
      const isFull = copiesOf(face, this.faces) >= most(face);
      this.raise(isFull ? this.faces.filter((each) => each !== face) : [...this.faces, face]);
      onchange(this.faces, face);
    };
    const hasSuits = faces.some((face) => face[1]);
    const rows = [...Object.keys(SUITS), undefined].map((suit) => faces.filter((face) => face[1] === suit));
    const keysOf = (row) => (row[0]?.[1] ? row.toSorted((a, b) => RANKS.indexOf(a[0]) - RANKS.indexOf(b[0])) : row);
    const keys = rows.flatMap(keysOf).map((face) =>
      button([rankText(face[0]), html("small", {}, SUITS[face[1]])], () => tap(face), {
        class: classes({ red: /R|[HD]$/.test(face), joker: "BR".includes(face) }),
        "data-face": face,
        "aria-label": spoken({ face }),
        disabled: !most(face),
      }),
    );
    this.keys = keys;
    this.node = html("div", { class: classes({ keys: true, suited: hasSuits }) }, keys);
    this.raise([]);
  }

  raise(faces) {
    this.faces = faces;
    for (const key of this.keys) {
      key.dataset.copies = copiesOf(key.dataset.face, faces);
      key.ariaPressed = String(key.dataset.copies > 0);
    }
  }
}

/** For the cards of `pool` alone. */
export function keypadFor(faces, pool, onchange) {
  const held = pool.map((card) => card.face);
  return new Keypad(faces, (face) => copiesOf(face, held), onchange);
}
