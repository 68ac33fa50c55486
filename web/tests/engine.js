// The built engine, run in Node.js without the page.

import { readFileSync } from "node:fs";

/** @import { Answers, Choice, Details } from "../site/protocol.js" */

export const SITE = new URL("../../target/site/", import.meta.url);

const { initSync, Engine } = await import(new URL("engine/invarium.js", SITE).href);
initSync({ module: readFileSync(new URL("engine/invarium_bg.wasm", SITE)) });
let engine = new Engine();

/** As Cancel does. */
export function restart() {
  engine.free();
  engine = new Engine();
}

/**
 * @template {keyof Answers} Task
 * @param {Task} task
 * @param {Details} details
 * @returns {Answers[Task]}
 */
export function ask(task, { file = new Uint8Array(), ...details } = {}) {
  const { value, failure } = JSON.parse(engine.handle(JSON.stringify({ task, ...details }), file));
  if (failure) throw new Error(failure.message);
  return value;
}

/**
 * The position that a move leads to.
 * @param {boolean} isWhole The move gives all the position, as on heaps, a blackboard or a word.
 * @param {string[]} position
 * @param {Choice} choice
 */
export const after = (isWhole, position, { touches, values }) =>
  isWhole ? values : position.map((value, slot) => values[touches.indexOf(slot)] ?? value);

/** @param {string} name */
export const example = (name) =>
  readFileSync(new URL(`../../proofs/${name}.puzzle`, import.meta.url), "utf8");
