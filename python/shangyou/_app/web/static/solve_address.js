// The address of an analysis: the rules, a position, a line of moves from it, and how far along.

import { word } from "./words.js";

export const EXAMPLE = {
  game: "doudizhu",
  options: { players: 2 },
  position: { hands: ["KK5543", "225543"] },
  moves: [],
  at: 0,
};

const JSON_KEYS = ["options", "position", "moves", "at", "seat"];
const TEXT_KEYS = ["game", "objective"];

export function solveAddress(analysis) {
  const given = (key) => analysis[key] != null;
  const query = [
    ...TEXT_KEYS.filter(given).map((key) => [key, analysis[key]]),
    ...JSON_KEYS.filter(given).map((key) => [key, JSON.stringify(analysis[key])]),
  ];
  return `#/solve?${new URLSearchParams(query)}`;
}

export function analysisIn(query) {
  const analysis = { options: {}, moves: [] };
  try {
    for (const [key, text] of query) {
      if (JSON_KEYS.includes(key)) analysis[key] = JSON.parse(text);
      if (TEXT_KEYS.includes(key)) analysis[key] = text;
    }
  } catch {
    throw new Error(word("web.bad_address"));
  }
  if (!analysis.game || !analysis.position?.hands || !Array.isArray(analysis.moves)) {
    throw new Error(word("web.bad_address"));
  }
  return { ...analysis, at: Math.min(analysis.at ?? Infinity, analysis.moves.length) };
}

/** The body of a request about the position that the analysis has reached. */
export function positionBody({ game, options, position, moves, at }) {
  return { position: { kind: "record", game, options, position, moves: moves.slice(0, at) } };
}
