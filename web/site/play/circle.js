// A circle, counted out one seat at a time.

import { button, capitalised, element, enable } from "../dom.js";
import { Pieces } from "./pieces.js";

/** @import { Setup } from "../protocol.js" */

/**
 * @param {HTMLElement} panel
 * @param {Setup} setup
 */
export function countOut(panel, setup) {
  const { labels, leaving, nouns } = setup;
  const last = leaving.length - 1;
  const pieces = new Pieces(setup);
  const message = element("p", { class: "commentary", role: "status" });
  const order = element("p", { class: "notice" });
  let turns = 0;
  const next = button("Count one out", () => show(turns + 1), { class: "main" });
  const undo = button("Undo", () => show(turns - 1));
  const finish = button("Count to the end", () => show(last));
  const controls = element(
    "div",
    { class: "row controls" },
    next,
    undo,
    finish,
    button("Start again", () => show(0)),
  );

  /** @param {number} count */
  function show(count) {
    turns = count;
    const gone = leaving.slice(0, turns);
    pieces.show(labels.map((_, seat) => (gone.includes(seat) ? "0" : "1")));
    pieces.mark("changed", gone.slice(-1));
    pieces.mark("chosen", turns === last ? [leaving[last]] : []);
    const latest =
      turns > 0 ? `Turn ${turns}: ${nouns.cell} ${labels[gone[turns - 1]]} leaves.` : "The circle is whole.";
    message.textContent =
      turns === last
        ? `${latest} ${capitalised(nouns.cell)} ${labels[leaving[last]]} is the survivor.`
        : latest;
    order.textContent = turns > 0 ? `Gone, in order: ${gone.map((seat) => labels[seat]).join(", ")}.` : "";
    for (const control of [next, finish]) enable(control, turns < last);
    enable(undo, turns > 0);
  }

  show(0);
  const how = element("p", { class: "notice" }, "Guess who will be left, then count the circle out.");
  panel.replaceChildren(element("div", { class: "session" }, how, pieces.element, message, controls, order));
}
