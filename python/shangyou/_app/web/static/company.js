// The other people at a shared table: inviting them, and asking their consent.

import { action, post, url } from "./api.js";
import { button, html, panel, row } from "./dom.js";
import { textField, valuesOf } from "./fields.js";
import { seatAddress } from "./kept_game.js";
import { recall, remember } from "./storage.js";
import { word } from "./words.js";

const nameAt = (game, seat) => game.table.seats[seat].name;

function invitation(game, { seat, key }) {
  const link = location.origin + seatAddress(game.id, key);
  const label = word("web.link_for", { who: nameAt(game, seat) });
  return html(
    "div",
    { class: "invitation", "data-seat": seat },
    html("img", { src: url(`games/${game.id}/qr`, { seat }), alt: label }),
    html("label", { class: "field" }, html("span", {}, label), html("input", { readonly: true, value: link })),
  );
}

/** Sitting down turns the invitation into a link that only this person has. */
export function joinForm(id) {
  const onsubmit = action(async () => {
    const { name } = valuesOf(form);
    remember("name", name);
    const { seat, company } = await post(`games/${id}/seat`, { name });
    const { key } = company.people.find((person) => person.seat === seat);
    remember(`key-${id}`, key);
    location.replace(seatAddress(id, key));
  });
  const field = textField("name", word("field.name"), recall("name"), { maxlength: 30 });
  const form = html("form", { onsubmit }, row(field, html("button", { id: "join", class: "primary" }, word("web.join"))));
  return html("div", { class: "single" }, panel(null, form));
}

/** For the host, the links of the guests who have not sat down. */
export function invitationsNode(game) {
  const invited = game.company.people.filter((person) => person.key && !person.joined && !person.away);
  const isLocal = /^(localhost|127\..*|\[::1\])$/.test(location.hostname);
  const help = html("small", {}, word(isLocal ? "web.only_local" : "web.invite"));
  return invited.length > 0 && panel(null, invited.map((person) => invitation(game, person)), help);
}

/** A wish that waits for this person's answer, or for the others'. */
export function askingNode(game, change) {
  const { asking, refused, awaited } = game.company;
  if (refused?.seat === game.seat) return panel(null, html("p", { id: "refused", role: "status" }, word("web.refused")));
  if (!asking) return null;
  if (asking.agreed.includes(game.seat)) {
    const who = awaited.map((seat) => nameAt(game, seat)).join(word("list.comma"));
    return panel(null, html("p", { id: "waiting", role: "status" }, word("web.waiting_for", { who })));
  }
  const answer = (agrees) => action(() => change("consent", { agrees }));
  const asked = html("p", { role: "alert" }, word(`web.asks.${asking.wish}`, { who: nameAt(game, asking.seat) }));
  const agree = button(word("web.agree"), answer(true), { id: "agree", class: "primary" });
  const isReady = ["next", "again"].includes(asking.wish); // the usual button is the answer
  return panel(null, row(asked, !isReady && [button(word("web.refuse"), answer(false), { id: "refuse" }), agree]));
}

export function isAway(game) {
  return game.company?.people.find((person) => person.seat === game.seat).away;
}

export function peopleNode(game, change) {
  const { people } = game.company;
  const rows = people.map(({ seat, away, joined, key }) => {
    const mayHandOver = !away && [seat, people[0].seat].includes(game.seat);
    const handOver = action(() => change("seat", { seat, away: true }));
    return row(
      away && key && !joined && invitation(game, { seat, key }),
      html("span", {}, nameAt(game, seat), away && word("play.notes", { notes: word("web.away") })),
      mayHandOver && button(word("web.hand_over"), handOver, { id: `hand-over-${seat}` }),
    );
  });
  const own = invitation(game, people.find((person) => person.seat === game.seat));
  own.firstChild.loading = "lazy";
  const link = html("details", {}, html("summary", {}, word("web.own_link")), own);
  return panel(word("web.people"), html("div", { class: "kept" }, rows), link);
}
