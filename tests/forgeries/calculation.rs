//! Each step of the calculation, on a claim that needs it and on a twin that is false by a hair. The certificate
//! of the first must not pass for the second, and the prover must refute it.

use invarium::{Options, Status, Value};
use serde_json::json;

use crate::harness::{assert_proved, assert_rejected, check, honest, puzzle};

const RING: &str = "let n = 6; board ring n of integers";
const ROW: &str = "let n = 6; board row n of counts";
const LAMPS: &str = "let n = 6; board grid n x n of lamps";

/// `«this|that»` is the first in the true claim, and the second in the false one.
pub fn twin(text: &str, side: usize) -> String {
    let choose = |(place, part): (usize, &str)| {
        if place % 2 == 0 { part } else { part.split('|').nth(side).unwrap() }.to_owned()
    };
    text.split(['«', '»']).enumerate().map(choose).collect()
}

/// The prover's argument for the first twin is no argument for the second.
#[track_caller]
pub fn assert_only_the_first_holds(text: &str) {
    let [right, wrong] = [0, 1].map(|side| twin(text, side));
    let entry = honest(&right).remove(0);
    assert!(entry.to_string().contains("\"rule\""), "{right}\n{entry}");
    assert_proved(&right, &entry);
    assert_rejected(&wrong, &entry, "");
}

#[track_caller]
fn assert_twins(board: &str, rest: &str) {
    let [right, wrong] = [0, 1].map(|side| twin(&format!("{board}; {rest}"), side));
    let entry = honest(&right).remove(0);
    assert!(entry["branches"].is_array(), "{right}\n{entry}");
    assert_proved(&right, &entry);
    assert_rejected(&wrong, &entry, "");
    let answer = puzzle(&wrong).prove(&Options::new()).unwrap().answers()[0].clone();
    assert_eq!((answer.status, answer.value), (Status::Proved, Value::Truth(false)), "{wrong}");
}

#[test]
fn untouched_terms_cancel_and_touched_ones_do_not() {
    assert_twins(
        ROW,
        "move for i in 2..n-1: [i] -= 2, [i-1] += 1, [i+1] += 1; claim for n in 1..: sum(«i|i^2» * [i] for i in board) never changes",
    );
    assert_twins(
        ROW,
        "move for i in 1..n-1: [i] -= «2|3», [i+1] += 1; claim for n in 1..: sum(2^i * [i] for i in board) never changes",
    );
}

#[test]
fn a_ring_is_split_at_its_seam() {
    assert_twins(
        RING,
        "move for i in board: [i] += 1, [i+1] += 1; claim for n in 3..: n mod 2 = «0|1» implies sum((-1)^i * [i] for i in board) never changes",
    );
    assert_twins(
        RING,
        "move for i in board: [i] -= 1, [i+2] += 1; claim for n in 3..: n mod «2|3» = 0 implies sum([i] for i in board if i mod 2 = 0) never changes",
    );
}

#[test]
fn two_binders_may_name_one_cell() {
    assert_twins(
        RING,
        "move for i in board, j in board if «i != j|i <= j»: [i] = [i] + 1, [j] = [j] - 1; claim for n in 1..: total never changes",
    );
}

#[test]
fn two_offsets_may_name_one_cell_of_a_small_ring() {
    assert_twins(
        RING,
        "move for i in board: [i] = [i] + 1, [i+3] = [i+3] - 1; claim for n in «4|3»..: total never changes",
    );
}

#[test]
fn a_cell_at_the_edge_has_fewer_neighbours() {
    assert_twins(
        LAMPS,
        "move for r in «2|1»..n-1, c in 2..n-1: flip [a, b] for a, b in neighbours(r, c); claim for n in 1..: (total mod 2) never changes",
    );
    assert_twins(
        ROW,
        "move «inside|clipped» for i in board: [i] -= 1, [i+1] += 1; claim for n in 1..: total never changes",
    );
}

#[test]
fn a_whole_row_changes_by_a_count_of_its_own() {
    assert_twins(
        LAMPS,
        "move for r in 1..n: flip [r, c] for c in «1|2»..n; claim for n in 2..: n mod 2 = 0 implies (total mod 2) never changes",
    );
}

#[test]
fn one_bystander_stands_for_all_in_each_order() {
    let swap = "move for i in board, j in board if i < j and [i] «>|>=» [j]: [i] = [j], [j] = [i]";
    assert_twins(
        RING,
        &format!(
            "{swap}; claim for n in 1..: count([i] > [j] for i in board, j in board if i < j) always falls"
        ),
    );
}

#[test]
fn signs_of_factors_give_the_sign_of_a_product() {
    assert_twins(
        RING,
        "move for i in board, j in board if i «<|!=» j and [i] > [j]: [i] = [j], [j] = [i]; claim for n in 1..: sum(i * [i] for i in board) always rises",
    );
    assert_twins(
        RING,
        "move for i in board if [i] >= [i+1] + «2|1»: [i] -= 1, [i+1] += 1; claim for n in 2..: sum([i]^2 for i in board) always falls",
    );
}

#[test]
fn a_greatest_value_is_taken_somewhere() {
    assert_twins(
        ROW,
        "move for i in 1..n-1 if [i] «>|>=» [i+1]: [i+1] += 1; claim for n in 1..: max([i] for i in board) never changes",
    );
}

#[test]
fn euclid_keeps_the_greatest_common_divisor() {
    assert_twins(
        "let n = 2; track a, b as integers",
        "move for k in 1..n: a = «a|2 * a» - 3 * b; claim for n in 1..: gcd(a, b) never changes",
    );
}

#[test]
fn polynomial_periodic_and_geometric_sums_are_closed() {
    let claim = |start: &str, value: &str| {
        format!(
            "move for i in 2..n: [i] -= 1, [i-1] += 1; start all 0, [i] = {start} for i in board; claim for n in 1..: always({value})"
        )
    };
    assert_twins(ROW, &claim("i^2", "6 * total = n * (n + 1) * (2 * n + «1|2»)"));
    assert_twins(ROW, &claim("i mod 2", "total = (n + «1|0») div 2"));
    assert_twins(ROW, &claim("2^i", "total = 2^(n + 1) - «2|1»"));
    assert_twins(ROW, &claim("min(i, 2)", "total = 2 * n - «1|2»"));
}

#[test]
fn a_sum_is_bounded_term_by_term() {
    assert_twins(
        ROW,
        "move for i in 1..n-1: [i] -= 2, [i+1] += 1; start all 0, [1] = 2^(n-1) - «1|0»; claim for n in 2..: not reachable([n] >= 1)",
    );
}

#[test]
fn a_total_that_one_cell_holds_leaves_the_others_empty() {
    let birds = "move for i in board, j in board: [i] -= 1, [j] -= 1, [i+1] += 1, [j-1] += 1; start all 1";
    assert_twins(
        "let n = 6; board ring n of counts",
        &format!(
            "{birds}; claim for n in 2..: n mod 2 = «0|1» implies not reachable(any([i] = n for i in board))"
        ),
    );
}

#[test]
fn steps_between_neighbours_add_up() {
    let sorting = "move for i in 1..n-1 if [i] > [i+1] + «0|1»: [i] = [i+1], [i+1] = [i]";
    assert_twins(
        ROW,
        &format!("{sorting}; claim for n in 1.., every start: always(stuck implies [1] <= [n])"),
    );
}

#[test]
fn a_bound_holds_after_each_change_of_a_move() {
    assert_twins(
        "let n = 1; track x as counts",
        "move: «x -= 3, x += 3 + n|x += 3 + n, x -= 3»; claim for n in 1..: min(x, 3) never changes",
    );
}

#[test]
fn a_hole_holds_nothing() {
    let board = "let n = 6; board grid n x n without [1, 1], [n, «n|1»] of 0..1";
    let dominoes =
        "move rotated:\n | 1 1\nstart all 0; quantity S = sum((-1)^(r + c) * [r, c] for r, c in board)";
    assert_twins(
        board,
        &format!("{dominoes}; claim for n in 2..: not reachable(all([r, c] = 1 for r, c in board))"),
    );
}

/// Past a limit the calculation drops terms, so that these false claims would seem to follow.
#[test]
fn a_limit_that_was_met_is_never_forgotten() {
    let powers = "let n = 1; blackboard 1; track u, x as counts; move if u = 1: write 2^x, x += 1; start x = 0, u = 1; \
                  claim for n in 1..: not reachable(x = 5000 and u = 1 and total >= 1)";
    let halves = "let n = 2; blackboard 1/2 for i in 1..n of fractions; move take a: write a; claim for n in 1..: not reachable(size = 2)";
    for (text, quantities) in
        [(powers, &["u * total - 2^x"][..]), (halves, &["total", "(1/2)^(3000 * size)"])]
    {
        let kept: Vec<_> = quantities
            .iter()
            .map(|quantity| json!({"quantity": quantity, "trend": "never changes"}))
            .collect();
        let answer = json!({"value": true, "facts": [], "branches": [{"holds": true, "arguments": [{"rule": {"kept": kept}}]}]});
        let answer = check(text, &answer);
        assert_ne!(answer.status, Status::Proved, "{text}");
        assert!(answer.reason.as_ref().is_some_and(|reason| reason.contains("too large")), "{answer:?}");
    }
}
