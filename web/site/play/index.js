// Lays out a puzzle for play.

import { countOut } from "./circle.js";
import { gaugesFor } from "./readings.js";
import { Session, opening } from "./session.js";

/** @import { Prover } from "../prover.js" */

/**
 * @param {HTMLElement} panel
 * @param {Prover} prover
 * @param {string} source
 */
export async function layOut(panel, prover, source) {
  const setup = await prover.ask("setup", { source });
  if (setup.pieces === "seats") return countOut(panel, setup);
  const referee = {
    view: (/** @type {string[]} */ position) => prover.ask("view", { source, position }),
    movesOn: (/** @type {string[]} */ position, /** @type {number[]} */ picked) =>
      prover.ask("moves", { source, position, picked }),
    reply: (/** @type {string[]} */ position, /** @type {string[] | null} */ provedFrom) =>
      prover.ask("reply", { source, position, provedFrom }),
    gauges: (/** @type {string[]} */ start) =>
      gaugesFor(start, setup.gauges, (position) => prover.ask("gauges", { source, position })),
  };
  const first = await opening(referee, setup.start);
  panel.replaceChildren(new Session(setup, referee, first).element);
}
