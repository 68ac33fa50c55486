// The entries of a blackboard, or the letters of a word. Each is a button, and the arrow keys go from one to the next.

import { element } from "../dom.js";
import { withMinus } from "./board.js";
import { cellOf } from "./cell.js";
import { nextTowards } from "./places.js";

/** @import { Setup } from "../protocol.js" */

/** A longer ring is cut open. */
const LONGEST_RING = 24;

export class Written {
  #setup;
  #onTap;
  /** @type {HTMLElement[]} */
  cells = [];

  /**
   * @param {Setup} setup
   * @param {(place: number) => void} [onTap] Without it, this is only a picture.
   */
  constructor(setup, onTap) {
    this.#setup = setup;
    this.#onTap = onTap;
    const name = setup.isRing ? "ring of letters" : setup.pieces;
    this.element = element("div", {
      class: `written ${setup.pieces}`,
      role: "group",
      "aria-label": `${onTap ? "The" : "A picture of the"} ${name}`,
    });
  }

  /** @param {(string | null)[]} position */
  show(position) {
    const { pieces, isRing, labels } = this.#setup;
    const values = position.slice(0, position.length - labels.length);
    const isRound = isRing && values.length > 0 && values.length <= LONGEST_RING;
    this.cells = values.map((value, place) => this.#cell(value ?? "?", place, values.length));
    this.element.classList.toggle("round", isRound);
    this.element.classList.toggle("cut-open", isRing && values.length > LONGEST_RING);
    this.element.style.setProperty("--count", String(values.length));
    const nothing = pieces === "word" ? "The empty word" : "Nothing is on the blackboard";
    this.element.replaceChildren(...(values.length > 0 ? this.cells : [nothing]));
  }

  /**
   * @param {string} value
   * @param {number} place
   * @param {number} count
   */
  #cell(value, place, count) {
    const [{ pieces, nouns }, onTap] = [this.#setup, this.#onTap];
    const isWord = pieces === "word";
    const face = isWord ? value : (nouns.states[Number(value)] ?? withMinus(value));
    const cell = cellOf(this, place, (direction) => this.#next(place, direction), onTap);
    cell.append(
      element("span", { class: "face", "aria-hidden": "true" }, face),
      isWord && onTap ? element("span", { class: "place", "aria-hidden": "true" }, String(place + 1)) : "",
      element("span", { class: "spoken" }, `${nouns.cell} ${place + 1}: ${face}`),
    );
    cell.style.setProperty("--turn", `${place / count}turn`);
    return cell;
  }

  /**
   * Left and right follow the order of reading, wherever the lines break.
   * @param {number} place
   * @param {number[]} direction
   */
  #next(place, [right, down]) {
    const count = this.cells.length;
    if (right) return this.#setup.isRing ? (place + right + count) % count : place + right;
    const boxes = this.cells.map((cell) => cell.getBoundingClientRect());
    const centres = boxes.map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);
    return nextTowards(centres, place, [right, down]);
  }
}
