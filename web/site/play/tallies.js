// One number beside the board: a tracked number, a heap, or how many copies of a tile are used.

import { button, element } from "../dom.js";
import { withMinus } from "./board.js";

/** @import { Setup } from "../protocol.js" */

const MOST_COUNTERS_DRAWN = 40;

/** @param {string} value */
const grouped = (value) =>
  withMinus(value.length > 5 && /^-?\d+$/.test(value) ? value.replace(/\B(?=(\d{3})+$)/g, "\u2009") : value);

/** @param {string} value */
function counters(value) {
  const amount = /^\d+$/.test(value) ? Number(value) : 0;
  return amount > 0 && amount <= MOST_COUNTERS_DRAWN
    ? element("span", { class: "counters" }, ...Array.from({ length: amount }, () => element("i")))
    : "";
}

/**
 * @param {Setup} setup
 * @param {string} size
 * @param {() => void} [onTap]
 */
export function heap({ nouns }, size, onTap) {
  const tally = onTap ? button("", onTap, { class: "tally" }) : element("div", { class: "tally" });
  const name = element("span", { class: "spoken" }, `${nouns.cell} of `);
  tally.append(name, element("strong", {}, grouped(size)), counters(size));
  return tally;
}

/**
 * @param {Setup} setup
 * @param {number} track
 * @param {string | null} value `null` is any value.
 */
export function tracked({ nouns, labels, board, copies }, track, value) {
  const name = element("span", {}, `${labels[(board?.cells.length ?? 0) + track]} `);
  const state = value === null ? "any" : nouns.trackedStates[track]?.[Number(value)];
  const figure = element("strong", {}, state ?? grouped(value ?? ""));
  const rest = copies[track] ? usage(copies[track], value ?? "0") : state ? "" : counters(value ?? "");
  return element("div", { class: "tally" }, name, figure, rest);
}

/**
 * @param {(string | null)[]} bounds
 * @param {string} used
 */
function usage(bounds, used) {
  const [needed, left] = bounds.map((bound) => (bound === null ? undefined : BigInt(bound) - BigInt(used)));
  const remarks = [
    "used",
    ...(left === undefined ? [] : [`${left} left`]),
    ...(needed !== undefined && needed > 0n && needed !== left ? [`at least ${needed} more needed`] : []),
  ];
  return element("span", {}, ` ${remarks.join(", ")}`);
}
