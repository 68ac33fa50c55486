// Choosing a move: from the list, or by taps that narrow the list down until one move is left.

import { counted, element } from "../dom.js";
import { menu } from "./menu.js";
import { Pieces } from "./pieces.js";

/** @import { Choice, Setup } from "../protocol.js" */

export class Picker {
  element = element("div", { class: "menu" });
  #make;
  #say;
  /** @type {Choice[]} */
  #choices = [];
  #hasMore = false;
  /** The slots tapped so far. @type {number[]} */
  #tapped = [];

  /**
   * @param {Setup} setup
   * @param {(choice: Choice) => void} make
   * @param {(words: string) => void} say
   */
  constructor(setup, make, say) {
    this.#make = make;
    this.#say = say;
    this.pieces = new Pieces(setup, (slot) => this.#tap(slot));
  }

  /** @param {{ choices: Choice[], hasMore: boolean }} moves */
  offer({ choices, hasMore }) {
    this.#choices = choices;
    this.#hasMore = hasMore;
    this.#narrow([]);
  }

  /** @param {number[]} slots */
  #touching(slots) {
    return this.#choices.filter(({ touches }) => slots.every((slot) => touches.includes(slot)));
  }

  /** @param {number} slot */
  #tap(slot) {
    if (this.#choices.length === 0) return;
    const own = this.#choices.find(({ button }) => button === slot);
    if (own) return this.#make(own);
    const isRelease = this.#tapped.includes(slot);
    const slots = isRelease ? this.#tapped.filter((other) => other !== slot) : [...this.#tapped, slot];
    const fitting = this.#touching(slots);
    if (fitting.length === 1 && !isRelease) return this.#make(fitting[0]);
    // A tap that fits no move together with the earlier ones begins afresh.
    const tapped = [slots, [slot]].find((tapped) => this.#touching(tapped).length > 0);
    this.#narrow(tapped ?? []);
    this.#say(
      tapped
        ? `That leaves ${counted(this.#touching(tapped).length, "move")} to choose from.`
        : "None of the listed moves changes that.",
    );
  }

  /** @param {number[]} tapped */
  #narrow(tapped) {
    const fitting = this.#touching(tapped);
    const tooMany = `There are too many moves to list, so only the first ${counted(this.#choices.length, "move")} can be chosen. Smaller numbers would play better.`;
    this.#tapped = tapped;
    this.pieces.mark("chosen", tapped);
    this.pieces.mark("possible", tapped.length > 0 ? fitting.flatMap(({ touches }) => touches) : []);
    this.pieces.mark("previewed", []);
    this.element.replaceChildren(
      this.#hasMore ? element("p", { class: "notice" }, tooMany) : "",
      ...menu(fitting, this.#make, (slots) => this.pieces.mark("previewed", slots)),
    );
  }
}
