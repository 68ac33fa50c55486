// Lays out a puzzle for play.

import { countOut } from "./circle.js";
import { Session } from "./session.js";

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
    reply: (/** @type {string[]} */ position) => prover.ask("reply", { source, position }),
  };
  const first = { position: setup.start, view: await referee.view(setup.start) };
  panel.replaceChildren(new Session(setup, referee, first).element);
}
