// Another try at a move of a review, from what its player could see.

import { post } from "./api.js";
import { button, classes, fill, html, panel } from "./dom.js";
import { stage } from "./stage.js";
import { tableNode } from "./table.js";
import { turnControls } from "./turn.js";
import { word } from "./words.js";

/** `place` names the position before the move. `exact` is the objective, if it was solved. */
export async function retryNode(place, exact, leave) {
  const turn = await post("retry", place);
  const said = html("p", { id: "judgement", role: "status" }, word("web.retry_task"));
  const bar = turnControls(turn, async (move) => {
    const { judgement, is_good: isGood } = await post("retry", { ...place, move, exact });
    fill(said, judgement).className = classes({ right: isGood, wrong: !isGood });
  });
  return stage({
    sheet: panel(null, said),
    table: tableNode(turn.table, { [turn.seat]: bar.chooser?.node }),
    bar: bar.node,
    tools: button(word("web.back_to_review"), leave, { id: "back-to-review" }),
  });
}
