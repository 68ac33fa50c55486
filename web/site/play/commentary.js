// What is said about a puzzle or a game as it is played.

import { counted } from "../dom.js";

/** @import { Setup } from "../protocol.js" */
/** @import { Step } from "./session.js" */

const RULES = {
  "last move wins": "Whoever makes the last move wins.",
  "last move loses": "Whoever makes the last move loses.",
  "goal wins": "Whoever reaches the goal wins.",
};
const OUTLOOKS = {
  wins: "It has proved that it can win from here.",
  draws: "It has proved that neither of you can force a win.",
  loses: "You can win from here, if you find the way.",
  unknown: "It could not work out a best move here, and made the first that it saw.",
};

/** @param {Setup} setup */
export function instructions({ play, pieces, board, hasButtons, nouns }) {
  const task = play
    ? `You play against the prover. ${RULES[play]}`
    : pieces === "squares"
      ? "Try to cover the board."
      : "";
  if (pieces === "heaps") return `${task} Tap ${nouns.aCell} to see its moves, and choose one.`;
  if (!board) return `${task} Choose a move from the list.`;
  const how = hasButtons
    ? `${nouns.aCell} to make its move`
    : pieces === "squares"
      ? `the ${nouns.cells} that a tile should cover`
      : pieces === "pegs"
        ? `the ${nouns.cells} that a move should change (for a jump, just the ${nouns.piece} and where it lands)`
        : `all the ${nouns.cells} that a move should change`;
  return `${task} Tap ${how}, or choose from the list.`;
}

/**
 * @param {Setup} setup
 * @param {Step[]} steps The start, then one for each move.
 * @param {boolean} isProversTurn
 */
export function commentary({ play, pieces }, steps, isProversTurn) {
  const { view, outlook } = steps[steps.length - 1];
  const words = steps[steps.length - 1].words?.replace(/(\(-?\d+,) /g, "$1\u00A0");
  const isStuck = view.choices.length === 0;
  if (play) {
    const last = words ? `${outlook ? "The prover’s" : "Your"} move: ${words}. ` : "";
    if (isStuck)
      return last + (isProversTurn === (play === "last move loses") ? "The prover wins." : "You win!");
    return (
      last +
      (isProversTurn ? "The prover is thinking…" : `${outlook ? `${OUTLOOKS[outlook]} ` : ""}Your turn.`)
    );
  }
  const last = words ? `Move ${steps.length - 1}: ${words}. ` : "No move has been made yet. ";
  if (view.isGoal && !words) return `${last}This is the goal already.`;
  if (view.isGoal)
    return `${last}${pieces === "squares" ? "The board is covered" : "You have reached the goal"}, in ${counted(steps.length - 1, "move")}!`;
  return isStuck ? `${last}${pieces === "squares" ? "No more tiles fit" : "No move is possible"}.` : last;
}
