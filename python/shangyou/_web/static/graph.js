// One seat's chance of winning, move by move.

import { classes, svg } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [360, 130, 36, 10];

/** `rows` are a review's, for one round. `open` is given the index of a move. */
export function graphNode(rows, seat, label, { current, open }) {
  const [first, last] = [rows[0].index, rows.at(-1).index];
  const x = (index) => LEFT + ((index - first) / (last - first || 1)) * (WIDTH - LEFT - MARGIN);
  const y = (chance) => MARGIN + (1 - chance) * (HEIGHT - 2 * MARGIN);
  const points = rows.filter((row) => row.seat === seat && row.chance !== null);
  const scale = [0, 0.5, 1].map((chance) => [
    svg("line", { x1: LEFT, x2: WIDTH - MARGIN, y1: y(chance), y2: y(chance) }),
    svg("text", { x: LEFT - 5, y: y(chance) + 4 }, `${100 * chance}%`),
  ]);
  const dots = points.map((row) => {
    const costly = row.costly || row.mistake;
    const place = { cx: x(row.index), cy: y(row.chance), r: costly ? 5 : 3 };
    return svg("circle", { ...place, class: classes({ costly }) });
  });
  // A thumb cannot hit a dot, so a tap opens the nearest.
  const onclick = ({ clientX, currentTarget }) => {
    const box = currentTarget.getBoundingClientRect();
    const distance = (row) => Math.abs(x(row.index) - ((clientX - box.left) / box.width) * WIDTH);
    if (points.length) open(points.reduce((a, b) => (distance(b) < distance(a) ? b : a)).index);
  };
  const cursor = { class: "cursor", x1: x(current), x2: x(current), y1: y(0), y2: y(1) };
  return svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label, onclick },
    scale,
    current >= first && svg("line", cursor),
    svg("polyline", { points: points.map((row) => `${x(row.index)},${y(row.chance)}`).join(" ") }),
    dots,
  );
}
