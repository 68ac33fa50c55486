// A position on the page: the board, the blackboard or the word, and the tracked numbers or the heaps.

import { element } from "../dom.js";
import { Board, withMinus } from "./board.js";
import { heap, tracked } from "./tallies.js";
import { Written } from "./written.js";

/** @import { Setup } from "../protocol.js" */

/** @param {Setup} setup */
const isWritten = ({ pieces }) => pieces === "blackboard" || pieces === "word";

/**
 * Whether each value keeps its place from move to move.
 * @param {Setup} setup
 */
export const hasSlots = (setup) => !isWritten(setup) && setup.pieces !== "heaps";

export class Pieces {
  #setup;
  #onTap;
  #written;
  #numbers = element("div", { class: "tallies" });
  /** By slot, or by place in the position. @type {HTMLElement[]} */
  #parts = [];

  /**
   * @param {Setup} setup
   * @param {(slot: number) => void} [onTap]
   */
  constructor(setup, onTap) {
    this.#setup = setup;
    this.#onTap = onTap;
    this.board = setup.board && new Board(setup, setup.board, onTap);
    this.#written = isWritten(setup) ? new Written(setup, onTap) : undefined;
    const main = (this.board ?? this.#written)?.element ?? "";
    this.element = element("div", { class: "pieces" }, main, this.#numbers);
  }

  /**
   * @param {(string | null)[]} position
   * @param {string[]} [weights]
   */
  show(position, weights) {
    const [setup, onTap] = [this.#setup, this.#onTap];
    const isHeaps = setup.pieces === "heaps";
    this.board?.show(position, weights);
    this.#written?.show(position);
    const cells = (this.board ?? this.#written)?.cells ?? [];
    const tallies = position.slice(cells.length).map((value, index) => {
      const slot = cells.length + index;
      const tally = isHeaps
        ? heap(setup, value ?? "", onTap && (() => onTap(slot)))
        : tracked(setup, index, value);
      if (weights && weights[slot] !== "0" && String(weights) !== "1")
        tally.append(element("span", { class: "weight" }, ` weight ${withMinus(weights[slot])}`));
      return tally;
    });
    const none = `No ${setup.nouns.cells} are left.`;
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
