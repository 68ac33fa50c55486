// The proof's invariant, with its value after each move. It gives the answer away, so it is hidden until asked for.

import { element } from "../dom.js";
import { withMinus } from "./board.js";

/** @import { Gauge, Reading, Setup } from "../protocol.js" */

const MOST_IN_TRAIL = 12;
/** @type {Record<string, string>} */
const SUMS = {
  lamps: "the weights of the lamps that are on",
  signs: "the weights of the minus signs",
  pegs: "the weights of the holes that have a peg",
  squares: "the weights of the covered squares",
};

export class Gauges {
  #setup;
  #chooser;
  #shows = element("input", { type: "checkbox" });
  #text = element("div");

  /**
   * @param {Setup} setup
   * @param {() => void} onChange
   */
  constructor(setup, onChange) {
    this.#setup = setup;
    const options = setup.gauges.map(
      (_, index) => new Option(`Number ${index + 1} of ${setup.gauges.length}`),
    );
    this.#chooser = element("select", { "aria-label": "Which invariant" }, ...options);
    const toggle = element(
      "label",
      {},
      this.#shows,
      element("strong", {}, "Watch the invariant"),
      " (a spoiler)",
    );
    const controls = element("div", { class: "row" }, toggle, this.#chooser);
    this.element = element("div", { class: "gauge" }, controls, this.#text);
    this.element.hidden = options.length === 0;
    this.element.addEventListener("change", onChange);
  }

  /** @returns {Gauge | undefined} */
  get watched() {
    return this.#shows.checked ? this.#setup.gauges[this.#chooser.selectedIndex] : undefined;
  }

  /** @param {Reading[][]} history The readings of each position so far. */
  show(history) {
    const gauge = this.watched;
    this.#chooser.hidden = !gauge || this.#setup.gauges.length === 1;
    if (!gauge) return this.#text.replaceChildren();
    const readings = history.map((readings) => readings[this.#chooser.selectedIndex]);
    const { sum, value } = readings[readings.length - 1];
    const isExact = gauge.modulus === "0";
    const hasTracks = this.#setup.labels.length > (this.#setup.board?.cells.length ?? 0);
    const terms = (!hasTracks && SUMS[this.#setup.pieces]) || "each number times its weight";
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
    const trail = readings.slice(-MOST_IN_TRAIL).map(({ value }) => withMinus(value));
    this.#text.replaceChildren(
      element("p", {}, opening, ...now, "."),
      element("p", {}, `${rule} ${aboutTheGoal(gauge, value)}`),
      readings.length > 1
        ? element(
            "p",
            { class: "trail" },
            `So far: ${readings.length > MOST_IN_TRAIL ? "… " : ""}${trail.join(" → ")}`,
          )
        : "",
    );
  }
}

/**
 * @param {Gauge} gauge
 * @param {string} value
 */
function aboutTheGoal({ atGoal, coversGoal, law }, value) {
  if (atGoal.length === 0) return "";
  const held = law.values?.map(String) ?? [value];
  const isBarred =
    law.kind === "falls"
      ? BigInt(atGoal[0]) > BigInt(value)
      : !atGoal.some((wanted) => held.includes(wanted));
  const wanted =
    law.kind === "falls" ? `at least ${withMinus(atGoal[0])}` : atGoal.map(withMinus).join(" or ");
  if (!coversGoal) return isBarred ? `That rules out the forms of the goal in which it is ${wanted}.` : "";
  return `At the goal it would be ${wanted}, so ${isBarred ? "the goal is out of reach" : "this does not rule the goal out"}.`;
}
