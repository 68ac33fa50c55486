// The engine calls `poll` many times a second while it proves.

/** @import { Progress } from "./protocol.js" */

const MILLISECONDS_BETWEEN_REPORTS = 150;

/** @type {{ seconds: number, began: number, reported: number, report: (progress: Progress) => void }} */
let watched = { seconds: Infinity, began: 0, reported: 0, report: () => {} };

/**
 * Starts the clock for one request.
 * @param {number} seconds
 * @param {(progress: Progress) => void} report
 */
export function watch(seconds, report) {
  watched = { seconds, began: performance.now(), reported: performance.now(), report };
}

/**
 * @param {number} current
 * @param {number} answered
 * @param {number} questions
 * @param {number} positions
 * @returns {string | undefined} The reason to stop.
 */
export function poll(current, answered, questions, positions) {
  const now = performance.now();
  if (now - watched.reported > MILLISECONDS_BETWEEN_REPORTS) {
    watched.reported = now;
    watched.report({ current, answered, questions, positions });
  }
  const isLate = now - watched.began > 1000 * watched.seconds;
  return isLate ? `the time limit of ${watched.seconds} seconds was reached` : undefined;
}
