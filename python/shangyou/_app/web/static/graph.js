// One seat's chance of winning or expected place, move by move.

import { classes, html, svg } from "./dom.js";
import { word } from "./words.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [360, 130, 36, 10];

/** The field of a row that a review judges by, and the marks of its scale from the best down. */
export function scaleOf({ rows, names }) {
  if (rows.some((row) => row.place !== null)) {
    return { measure: "place", marks: names.map((_, seat) => seat + 1), text: String };
  }
  return { measure: "chance", marks: [1, 0.5, 0], text: (chance) => `${100 * chance}%` };
}

/** `rows` are a review's, for one round. `open` is given the index of a move. */
export function graphNode(rows, seat, { measure, marks, text }, label, { current, open }) {
  const points = rows.filter((row) => row.seat === seat && row[measure] !== null);
  if (!points.length) return html("p", { id: "no-graph" }, word("web.no_graph"));
  const [best, worst] = [marks[0], marks.at(-1)];
  const [first, last] = [rows[0].index, rows.at(-1).index];
  const x = (index) => LEFT + ((index - first) / (last - first || 1)) * (WIDTH - LEFT - MARGIN);
  const y = (value) => MARGIN + ((value - best) / (worst - best)) * (HEIGHT - 2 * MARGIN);
  const scale = marks.map((mark) => [
    svg("line", { x1: LEFT, x2: WIDTH - MARGIN, y1: y(mark), y2: y(mark) }),
    svg("text", { x: LEFT - 5, y: y(mark) + 4 }, text(mark)),
  ]);
  const dots = points.map((row) => {
    const costly = row.costly || row.mistake;
    const place = { cx: x(row.index), cy: y(row[measure]), r: costly ? 5 : 3 };
    return svg("circle", { ...place, class: classes({ costly }) });
  });
  // A thumb cannot hit a dot, so a tap opens the nearest.
  const onclick = ({ clientX, currentTarget }) => {
    const box = currentTarget.getBoundingClientRect();
    const distance = (row) => Math.abs(x(row.index) - ((clientX - box.left) / box.width) * WIDTH);
    open(points.reduce((a, b) => (distance(b) < distance(a) ? b : a)).index);
  };
  const cursor = { class: "cursor", x1: x(current), x2: x(current), y1: y(best), y2: y(worst) };
  return svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label, onclick },
    scale,
    current >= first && svg("line", cursor),
    svg("polyline", { points: points.map((row) => `${x(row.index)},${y(row[measure])}`).join(" ") }),
    dots,
  );
}
