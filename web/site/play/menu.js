// The legal moves by kind: a few as buttons, and many as a list to choose from.

import { button, capitalised, element } from "../dom.js";

/** @import { Choice } from "../protocol.js" */

const MOST_BUTTONS = 8;

/**
 * @param {Choice[]} choices
 * @param {(choice: Choice) => void} make
 * @param {(slots: number[]) => void} preview
 */
export function menu(choices, make, preview) {
  const kinds = [...new Set(choices.map(({ kind }) => kind))];
  return kinds.map((kind) => {
    const own = choices.filter((choice) => choice.kind === kind);
    const controls =
      own.length <= MOST_BUTTONS
        ? own.map((choice) =>
            previewing(
              button(choice.words, () => make(choice)),
              () => choice,
            ),
          )
        : list(kind, own);
    const name = element("span", { class: "kind" }, capitalised(kind));
    return element(
      "div",
      { class: "moves", role: "group", "aria-label": kind },
      name,
      element("div", { class: "row" }, ...controls),
    );
  });

  /**
   * @param {string} kind
   * @param {Choice[]} own
   */
  function list(kind, own) {
    const select = element(
      "select",
      { "aria-label": `Which move: ${kind}` },
      ...own.map(({ words }) => new Option(words)),
    );
    const chosen = () => own[select.selectedIndex];
    return [select, button("Make this move", () => make(chosen()))].map((control) =>
      previewing(control, chosen),
    );
  }

  /**
   * @param {HTMLElement} control
   * @param {() => Choice} choice
   */
  function previewing(control, choice) {
    for (const event of ["pointermove", "change"])
      control.addEventListener(event, () => preview(choice().touches));
    for (const event of ["pointerleave", "blur"]) control.addEventListener(event, () => preview([]));
    // After a tap or a click, the focus is only where the last move left it.
    control.addEventListener("focus", () => control.matches(":focus-visible") && preview(choice().touches));
    return control;
  }
}
