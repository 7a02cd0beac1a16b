// A form that begins with the game and its house rules. The server says what they can be.

import { about, action, post, report, tell } from "./api.js";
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

/** Only options that were changed are sent, since the defaults of others may depend on them. */
function withChange(options, control, values) {
  const [name, member] = control.name.split(".");
  if (!member) return { ...options, [name]: values[control.name] };
  const ticked = Object.keys(values).filter((key) => key.startsWith(`${name}.`) && values[key]);
  return { ...options, [name]: ticked.map((key) => key.split(".")[1]) };
}

/**
 * `fields(rules, values)` gives the rest of the form, again after each change of the rules, with
 * the values typed so far. `submit({game, options}, values, rules)` is its action.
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
    const { players, ...others } = rules.options;
    const games = about.games.map((name) => [name, nameOf(name, "game")]);
    fill(
      head,
      fieldGrid(choiceField("game", word("field.game"), games, game), optionField("players", players)),
      html(
        "details",
        { open: head.querySelector("details")?.open },
        html("summary", { id: "house-rules" }, word("web.house_rules")),
        fieldGrid(Object.entries(others).map(([name, option]) => optionField(name, option))),
      ),
    );
  }

  head.addEventListener("change", async ({ target }) => {
    const values = valuesOf(head);
    tell("");
    const changed = target.name === "game" ? {} : withChange(options, target, values);
    await adopt(values.game, changed).catch(report);
    showHead();
  });
  await adopt(game, options);
  showHead();
  const onsubmit = action(() => submit({ game, options }, valuesOf(rest), rules));
  return html("form", { onsubmit }, head, rest);
}
