// Play, through the engine alone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ask, example } from "./engine.js";

/** @import { Setup, View } from "../site/protocol.js" */

/**
 * Where some move leads; which one depends on the number.
 * @param {Setup} setup
 * @param {string[]} position
 * @param {View} view
 * @param {number} number
 */
function wander(setup, position, { choices }, number) {
  const { touches, values } = choices[(number * 7919) % choices.length];
  return setup.pieces === "heaps"
    ? values
    : position.map((value, slot) => values[touches.indexOf(slot)] ?? value);
}

const UNSOLVABLE = [
  "hexagon",
  "chameleons",
  "mutilated-chessboard",
  "french-solitaire",
  "dragon",
  "six-sectors",
  "l-pieces",
  "conways-soldiers",
];
for (const name of UNSOLVABLE) {
  test(`the invariant of ${name} holds through play`, () => {
    const source = example(name);
    const setup = ask("setup", { source });
    let [position, view] = [setup.start, ask("view", { source, position: setup.start })];
    assert.ok(setup.gauges.length > 0 && view.choices.length > 0);
    for (let turn = 1; turn <= 30 && view.choices.length > 0; turn++) {
      const before = view.readings;
      position = wander(setup, position, view, turn);
      view = ask("view", { source, position });
      setup.gauges.forEach(({ law }, index) => {
        const change = BigInt(view.readings[index].value) - BigInt(before[index].value);
        assert.ok(law.kind === "falls" ? change <= 0n : change === 0n);
      });
      assert.equal(view.isGoal, false);
    }
  });
}

const WON = {
  nim: example("nim"),
  wythoff: example("wythoff"),
  partition: example("partition"),
  "misère Nim":
    "heaps 1, 1, 5\nmove for t in 1..heap: leave heap - t\nplay last move loses\nask first player wins",
  "a game with loops": `track x as 0..9\nmove for d in {1, -1, 2} if x != 4 or d < 2: x += d
    start x = 7\ngoal x = 9\nplay goal wins\nask first player wins`,
};
for (const [name, source] of Object.entries(WON)) {
  test(`the prover wins ${name} when it begins`, () => {
    const setup = ask("setup", { source });
    for (let game = 0; game < 4; game++) {
      let [position, turn] = [setup.start, 0];
      for (let view; (view = ask("view", { source, position })).choices.length > 0; turn++) {
        assert.ok(turn < 100);
        const reply = turn % 2 === 0 ? ask("reply", { source, position }) : undefined;
        assert.equal(reply?.outlook ?? "wins", "wins");
        position = reply?.position ?? wander(setup, position, view, game + turn);
      }
      assert.equal(turn % 2, setup.play === "last move loses" ? 0 : 1);
    }
  });
}

test("the prover holds a draw, and admits a loss", () => {
  assert.equal(ask("reply", { source: example("tug-of-war"), position: ["1"] }).outlook, "draws");
  assert.equal(ask("reply", { source: example("nim"), position: ["3", "3"] }).outlook, "loses");
});

test("a large heap lists some of its moves and is still played perfectly, and a huge one is refused", () => {
  const [source, position] = [example("nim"), ["5", "100000"]];
  assert.equal(ask("view", { source, position }).hasMore, true);
  assert.deepEqual(ask("reply", { source, position }).position, ["5", "5"]);
  assert.throws(() => ask("view", { source, position: [String(10n ** 21n)] }), /too many moves/);
});

test("the goal's value is the one that the proof gives", () => {
  /** @param {string} name */
  const gauge = (name) => ask("setup", { source: example(name) }).gauges[0];
  assert.deepEqual([gauge("mu").law.values, gauge("mu").atGoal], [[1, 2], ["0"]]);
  assert.deepEqual(gauge("conways-soldiers").atGoal, ["233"]);
});

test("a circle is counted out in the order of its proof", () => {
  const { labels, leaving } = ask("setup", { source: example("josephus") });
  const order = leaving.map((seat) => labels[seat]);
  assert.deepEqual([...order.slice(0, 2), ...order.slice(-2)], ["3", "6", "16", "31"]);
});

test("what cannot be played is refused with the reason", () => {
  const source = example("hexagon");
  assert.throws(() => ask("view", { source, position: ["2"] }), /no position/);
  assert.throws(
    () => ask("setup", { source: source.replace("ring 6", "ring 1000") }),
    /1000 cells.*at most 900/,
  );
  assert.throws(() => ask("setup", { source: "ask 1 + 1" }), /no moves/);
});
