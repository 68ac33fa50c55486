// One of a group of cells. It is a button, and the arrow keys go from one to the next.

import { element } from "../dom.js";
import { ARROWS } from "./places.js";

/**
 * @param {{ cells: HTMLElement[] }} group Only one of its cells is a tab stop.
 * @param {number} place
 * @param {(direction: number[]) => number} next The place to which an arrow key leads.
 * @param {(place: number) => void} [onTap] Without it, the cell is only a picture.
 * @returns {HTMLElement}
 */
export function cellOf(group, place, next, onTap) {
  const cell = onTap
    ? element("button", { type: "button", class: "cell", tabindex: place === 0 ? "0" : "-1" })
    : element("span", { class: "cell" });
  cell.addEventListener("click", () => onTap?.(place));
  cell.addEventListener("focus", () =>
    group.cells.forEach((other) => (other.tabIndex = other === cell ? 0 : -1)),
  );
  cell.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent && event.key in ARROWS)) return;
    event.preventDefault();
    group.cells[next(ARROWS[event.key])]?.focus();
  });
  return cell;
}
