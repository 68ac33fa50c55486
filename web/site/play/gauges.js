// The proof's invariant, with its value after each move. It gives the answer away, so it is hidden until asked for.

import { element } from "../dom.js";
import { withMinus } from "./board.js";
import { bars, reading } from "./readings.js";

/** @import { Gauge, Setup } from "../protocol.js" */

const MOST_IN_TRAIL = 12;

/**
 * @param {Setup} setup
 * @returns {Record<string, string>}
 */
const sums = ({ nouns }) => ({
  lamps: `the weights of the ${nouns.cells} that are on`,
  signs: "the weights of the minus signs",
  pegs: `the weights of the ${nouns.cells} that have ${nouns.aPiece}`,
  squares: `the weights of the covered ${nouns.cells}`,
});

export class Gauges {
  #setup;
  /** @type {Gauge[]} */
  #offered = [];
  #chooser = element("select", { "aria-label": "Which invariant" });
  #shows = element("input", { type: "checkbox" });
  #text = element("div");

  /**
   * @param {Setup} setup
   * @param {() => void} onChange
   */
  constructor(setup, onChange) {
    this.#setup = setup;
    const toggle = element(
      "label",
      {},
      this.#shows,
      element("strong", {}, "Watch the invariant"),
      " (a spoiler)",
    );
    const controls = element("div", { class: "row" }, toggle, this.#chooser);
    this.element = element("div", { class: "gauge" }, controls, this.#text);
    this.element.addEventListener("change", onChange);
  }

  /** @returns {Gauge | undefined} */
  get watched() {
    return this.#shows.checked ? this.#offered[this.#chooser.selectedIndex] : undefined;
  }

  /**
   * @param {Gauge[]} gauges Those for the start that is played.
   * @param {string[][]} positions The start, and each position since.
   */
  show(gauges, positions) {
    if (gauges !== this.#offered) {
      this.#offered = gauges;
      this.#chooser.replaceChildren(
        ...gauges.map((_, index) => new Option(`Number ${index + 1} of ${gauges.length}`)),
      );
    }
    const gauge = this.watched;
    this.element.hidden = gauges.length === 0;
    this.#chooser.hidden = !gauge || gauges.length === 1;
    if (!gauge) return this.#text.replaceChildren();
    const position = positions[positions.length - 1];
    const { sum, value } = reading(gauge, position);
    const isExact = gauge.modulus === "0";
    const hasTracks = this.#setup.labels.length > (this.#setup.board?.cells.length ?? 0);
    const terms = (!hasTracks && sums(this.#setup)[this.#setup.pieces]) || "each number times its weight";
    const opening =
      String(gauge.weights) === "1"
        ? "The number is "
        : `Add up ${terms}${this.#setup.board ? " (the weights are the blue tags)" : ""}. The sum is `;
    const figure = element("strong", { class: "reading" }, withMinus(value));
    const now = isExact
      ? [figure]
      : [`${withMinus(sum)}, which leaves `, figure, ` on division by ${gauge.modulus}`];
    const rule = {
      stays: `No move changes ${isExact ? "it" : "that remainder"}.`,
      falls: "No move raises it.",
      among: `From this start, that remainder is always ${gauge.law.values?.join(" or ")}.`,
    }[gauge.law.kind];
    const trail = positions.slice(-MOST_IN_TRAIL).map((earlier) => withMinus(reading(gauge, earlier).value));
    this.#text.replaceChildren(
      element("p", {}, opening, ...now, "."),
      element("p", {}, `${rule} ${aboutTheGoal(gauge, position)}`),
      positions.length > 1
        ? element(
            "p",
            { class: "trail" },
            `So far: ${positions.length > MOST_IN_TRAIL ? "… " : ""}${trail.join(" → ")}`,
          )
        : "",
    );
  }
}

/**
 * @param {Gauge} gauge
 * @param {string[]} position
 */
function aboutTheGoal(gauge, position) {
  const [{ atGoal, coversGoal, law }, isBarred] = [gauge, bars(gauge, position)];
  if (atGoal.length === 0) return "";
  const wanted =
    law.kind === "falls" ? `at least ${withMinus(atGoal[0])}` : atGoal.map(withMinus).join(" or ");
  if (!coversGoal) return isBarred ? `That rules out the forms of the goal in which it is ${wanted}.` : "";
  return `At the goal it would be ${wanted}, so ${isBarred ? "the goal is out of reach" : "this does not rule the goal out"}.`;
}
