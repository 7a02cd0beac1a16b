// A form that begins with the game and its house rules. The server says what they can be.

import { about, action, post, report, tell } from "./api.js";
import { chip } from "./cards.js";
import { fill, html } from "./dom.js";
import { checkField, choiceField, fieldGrid, valuesOf } from "./fields.js";
import { nameOf, word } from "./words.js";

function optionField(name, { value, choices }) {
  const label = nameOf(name, "option");
  if (Array.isArray(value)) {
    const boxes = choices.map((choice) =>
      checkField(`${name}.${choice}`, nameOf(choice, `choice.${name}`, "pattern"), value.includes(choice)),
    );
    return html("fieldset", {}, html("legend", {}, label), boxes);
  }
  const named = choices.map((choice) => [choice, nameOf(choice, `choice.${name}`, "choice")]);
  return choiceField(`${name}.`, label, named, value);
}

/** One box for each pattern, ticked if it may be played now, in place of `allow` and `ban`. */
function patternsField({ options, patterns }) {
  const boxes = options.ban.choices.map((name) => checkField(`patterns.${name}`, nameOf(name, "pattern"), name in patterns));
  return html("fieldset", {}, html("legend", {}, word("web.patterns")), boxes);
}

function withPattern(options, rules, name, isAllowed) {
  const [undone, done] = isAllowed ? ["ban", "allow"] : ["allow", "ban"];
  const listed = (option) => rules.options[option].value;
  if (listed(undone).includes(name)) return { ...options, [undone]: listed(undone).filter((each) => each !== name) };
  return { ...options, [done]: [...listed(done), name] };
}

export function howToPlay(rules, open) {
  const examples = Object.entries(rules.patterns).map(([name, cards]) =>
    html("div", { class: "entry" }, html("span", { class: "who" }, nameOf(name, "pattern")), html("span", {}, cards.map(chip))),
  );
  const usual = rules.preset !== "usual" && html("small", {}, word("web.usual_rules"));
  const summary = html("summary", { id: "how-to-play" }, word("web.how_to_play"));
  return html("details", { class: "how", open }, summary, rules.how_to_play.map((text) => html("p", {}, text)), usual, examples);
}

/** Only options that were changed are sent, since the defaults of others may depend on them. */
function withChange(options, rules, control, values) {
  const [name, member] = control.name.split(".");
  if (name === "game") return {};
  if (name === "preset") return rules.presets[values.preset] ?? options;
  if (name === "patterns") return withPattern(options, rules, member, control.checked);
  if (!member) return { ...options, [name]: values[control.name] };
  const ticked = Object.keys(values).filter((key) => key.startsWith(`${name}.`) && values[key]);
  return { ...options, [name]: ticked.map((key) => key.split(".")[1]) };
}

/**
 * `fields(rules, values)` gives the rest of the form, again after each change of the rules or
 * the seat, with the values typed so far. `submit({game, options}, values, rules)` is its action.
 */
export async function rulesForm({ game, options = {} }, fields, submit) {
  const [head, rest] = [html("div"), html("div")];
  let rules;

  async function adopt(newGame, newOptions) {
    const values = rules && newGame === game ? valuesOf(rest) : rules && {};
    rules = await post("rules", { game: newGame, options: newOptions });
    [game, options] = [newGame, newOptions];
    fill(rest, fields(rules, values));
  }

  function showHead() {
    const { players, allow, ban, ...others } = rules.options;
    const games = about.games.map((name) => [name, nameOf(name, "game")]);
    const presets = [...new Set([...Object.keys(rules.presets), rules.preset])].map((name) => [name, word(`preset.${name}`)]);
    const isOpen = (id) => head.querySelector(id)?.parentNode.open;
    const boxes = [ban && patternsField(rules), Object.entries(others).map(([name, option]) => optionField(name, option))];
    fill(
      head,
      fieldGrid(
        choiceField("game", word("field.game"), games, game),
        choiceField("preset", word("field.preset"), presets, rules.preset),
        players && optionField("players", players),
      ),
      html("details", { open: isOpen("#house-rules") }, html("summary", { id: "house-rules" }, word("web.house_rules")), fieldGrid(boxes)),
      howToPlay(rules, isOpen("#how-to-play")),
    );
  }

  // The other seats are named from the person's own.
  rest.addEventListener("change", ({ target }) => target.name === "seat" && fill(rest, fields(rules, valuesOf(rest))));
  head.addEventListener("change", async ({ target }) => {
    const values = valuesOf(head);
    tell("");
    const changed = withChange(options, rules, target, values);
    await adopt(values.game, changed).catch(report);
    showHead();
  });
  await adopt(game, options);
  showHead();
  const onsubmit = action(() => submit({ game, options }, valuesOf(rest), rules));
  return html("form", { onsubmit }, head, rest);
}
