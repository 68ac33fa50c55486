// The goal, as a condition, in a few words or as a picture.

import { element } from "../dom.js";
import { withMinus } from "./board.js";
import { Pieces } from "./pieces.js";

/** @import { Setup } from "../protocol.js" */

/** @param {Setup} setup */
export function goal(setup) {
  const shown = setup.condition
    ? element("span", {}, `Any position in which ${setup.condition}`)
    : setup.goal && position(setup, setup.goal);
  return shown
    ? element("div", { class: "moves goal" }, element("span", { class: "kind" }, "The goal"), shown)
    : "";
}

/**
 * @param {Setup} setup
 * @param {(string | null)[]} values
 */
function position(setup, values) {
  const [first] = values;
  if (first && setup.board?.cells.length === values.length && values.every((value) => value === first)) {
    const { cell, states } = setup.nouns;
    const where = setup.board.open ? " in the window" : "";
    return element("span", {}, `Every ${cell}${where}: ${states[Number(first)] ?? withMinus(first)}`);
  }
  const picture = new Pieces(setup);
  picture.show(values);
  return picture.element;
}
