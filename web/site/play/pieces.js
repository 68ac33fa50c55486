// A position on the page: the board, the tracked numbers or the heaps.

import { button, element } from "../dom.js";
import { Board, withMinus } from "./board.js";

/** @import { Setup } from "../protocol.js" */

const MOST_COUNTERS_DRAWN = 40;

/** @param {string} number */
const grouped = (number) =>
  withMinus(number.length > 5 ? number.replace(/\B(?=(\d{3})+$)/g, "\u2009") : number);

export class Pieces {
  #setup;
  #onTap;
  #numbers = element("div", { class: "tallies" });
  /** By slot, or by heap. @type {HTMLElement[]} */
  #parts = [];

  /**
   * @param {Setup} setup
   * @param {(slot: number) => void} [onTap]
   */
  constructor(setup, onTap) {
    this.#setup = setup;
    this.#onTap = onTap;
    this.board = setup.board && new Board(setup, setup.board, onTap);
    this.element = element("div", { class: "pieces" }, this.board?.element ?? "", this.#numbers);
  }

  /**
   * @param {(string | null)[]} position
   * @param {string[]} [weights]
   */
  show(position, weights) {
    const cells = this.board?.cells ?? [];
    const isHeaps = this.#setup.pieces === "heaps";
    const { nouns } = this.#setup;
    const tallies = position.slice(cells.length).map((value, index) => {
      const slot = cells.length + index;
      const onTap = this.#onTap;
      const tally = isHeaps && onTap ? button("", () => onTap(slot)) : element("div");
      const state = value === null ? undefined : nouns.trackedStates[index]?.[Number(value)];
      const amount = state ? 0 : Number(value);
      tally.className = "tally";
      tally.append(
        element(
          "span",
          isHeaps ? { class: "spoken" } : {},
          `${isHeaps ? `${nouns.cell} of` : this.#setup.labels[slot]} `,
        ),
        element("strong", {}, state ?? grouped(value ?? "any")),
        amount > 0 && amount <= MOST_COUNTERS_DRAWN
          ? element("span", { class: "counters" }, ...Array.from({ length: amount }, () => element("i")))
          : "",
        weights && weights[slot] !== "0" && String(weights) !== "1"
          ? element("span", { class: "weight" }, ` weight ${withMinus(weights[slot])}`)
          : "",
      );
      return tally;
    });
    this.board?.show(position, weights);
    const none = `No ${nouns.cells} are left.`;
    this.#numbers.replaceChildren(...(isHeaps && tallies.length === 0 ? [none] : tallies));
    this.#parts = [...cells, ...tallies];
  }

  /** @param {number} slot */
  focus(slot) {
    this.#parts[slot].focus({ preventScroll: true });
  }

  /**
   * Gives a class to just these slots.
   * @param {"chosen" | "possible" | "previewed" | "changed"} name
   * @param {Iterable<number>} slots
   */
  mark(name, slots) {
    const marked = new Set(slots);
    this.#parts.forEach((part, slot) => {
      part.classList.toggle(name, marked.has(slot));
      if (name !== "chosen" || !(part instanceof HTMLButtonElement)) return;
      if (marked.has(slot)) part.setAttribute("aria-pressed", "true");
      else part.removeAttribute("aria-pressed");
    });
  }
}
