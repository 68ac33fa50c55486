// The list of puzzles: the user's own, then the gallery. Editing an example makes a copy of it.

import { byId, element } from "./dom.js";
import { draft, drafts, forget, noteLatest, store } from "./drafts.js";

/** @import { Example } from "./protocol.js" */

/** @param {string} source */
export const titleOf = (source) => /^\s*title\s+["“](.+?)["”]\s*(?:#.*)?$/im.exec(source)?.[1].slice(0, 80);

export class Shelf {
  #chooser = byId("chooser", HTMLSelectElement);
  /** @type {Example[]} */
  #examples = [];
  /** An example's name or a draft's key, and its text as this tab last knew it. */
  #current = { key: "", source: "" };

  /** @param {(key: string) => void} onChoose */
  constructor(onChoose) {
    this.#chooser.addEventListener("change", () => onChoose(this.#chooser.value));
  }

  /** @param {Example[]} examples */
  stock(examples) {
    this.#examples = [...examples].sort((a, b) => a.title.localeCompare(b.title, "en"));
    this.#draw();
  }

  /** The puzzle in hand, if it is an example that has not been changed. */
  get example() {
    return this.#examples.find(({ name }) => name === this.#current.key);
  }

  /**
   * The text of an example or a draft, which becomes the puzzle in hand.
   * @param {string} key
   */
  take(key) {
    const source = this.#examples.find(({ name }) => name === key)?.source ?? draft(key);
    if (source !== undefined) this.#hold(key, source);
    return source;
  }

  /**
   * The key of a puzzle with this text, which is stored if it is new.
   * @param {string} source
   */
  keyFor(source) {
    const example = this.#examples.find((example) => example.source === source);
    return example?.name ?? drafts().find((draft) => draft.source === source)?.key ?? store(source);
  }

  /**
   * Keeps an edit. If another tab has changed the same draft, both versions are kept.
   * @param {string} edited
   */
  keep(edited) {
    const { key, source } = this.#current;
    this.#hold(draft(key) === source ? store(edited, key) : store(edited), edited);
  }

  forgetCurrent() {
    forget(this.#current.key);
  }

  /**
   * @param {string} key
   * @param {string} source
   */
  #hold(key, source) {
    this.#current = { key, source };
    noteLatest(key);
    this.#draw();
  }

  #draw() {
    const own = drafts().map(
      ({ key, source }) => new Option(`${titleOf(source) ?? "Untitled"} (yours)`, key),
    );
    const gallery = this.#examples.map(({ name, title }) => new Option(title, name));
    this.#chooser.replaceChildren(
      ...(own.length ? [element("optgroup", { label: "Your puzzles" }, ...own)] : []),
      element("optgroup", { label: "Gallery" }, ...gallery),
    );
    this.#chooser.value = this.#current.key;
    byId("forget", HTMLElement).hidden = draft(this.#current.key) === undefined;
  }
}
