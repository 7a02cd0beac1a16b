// The catalogue, as the server sends it.

let catalogue = {};

export function learn(words) {
  catalogue = words;
}

export function word(key, facts = {}) {
  const template = (facts.count === 1 && catalogue[`${key}.one`]) || catalogue[key];
  return template.replace(/\{(\w+)\}/g, (_, name) => facts[name]);
}

/** The wording of one of the engine's names under the first kind that has it, or else the name. */
export function nameOf(name, ...kinds) {
  return kinds.map((kind) => catalogue[`${kind}.${name}`]).find(Boolean) ?? String(name);
}
