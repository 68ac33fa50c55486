//! Forged tables and strategies, which go through a game's positions one by one.

use serde_json::{Value as Json, json};

use crate::harness::{assert_all_rejected, assert_games_rejected, assert_proved, entry, remainders};

const LOST: &str = "track x as counts; move for t in 1..2: x -= t; start x = 6; play last move wins";
const DRAWN: &str = "track x as lamps; move: flip x; start x = on; play last move wins";

#[test]
fn a_description_must_fit_every_position_that_can_arise() {
    let table = |losing: Json| json!({"game_table": {"losing": losing}});
    let rows = [
        (LOST, json!({"game_table": {}}), "the evidence gives the value false"),
        (LOST, table(remainders(&[1], 3, &[1])), "who wins from the position (6)"),
        (LOST, table(remainders(&[1], 6, &[0])), "who wins from the position (3)"),
        (LOST, table(remainders(&[1, 1], 3, &[0])), "does not exist"),
        (LOST, table(json!({"nim_sum": [[]]})), "does not exist"),
        (LOST, json!({"game_table": {"up_to": 9}}), "cannot settle"),
        (DRAWN, json!({"game_table": {}}), "the evidence gives the value false"),
        (DRAWN, table(remainders(&[1], 2, &[0])), "who wins from the position (1)"),
    ];
    assert_all_rejected("first player wins", true, &rows);
}

#[test]
fn a_game_with_a_loop_has_no_grundy_value() {
    let won = "track x as 0..1; move if x = 1: x += 0; move: x -= 1; start x = 1; play last move wins";
    let passing = "heaps 1, 2; move: leave heap; move: leave 0; play last move wins";
    let rows = [
        (DRAWN, json!({"game_table": {}}), "play can go on for ever"),
        (won, json!({"game_table": {}}), "play can go on for ever"),
        (passing, json!({"heap_by_heap": {}}), "play can go on for ever"),
    ];
    assert_all_rejected("grundy", 1, &rows);
}

#[test]
fn a_table_of_the_small_positions_proves_nothing() {
    let late = "track x as counts; move for t in 1..2: x -= t; move if x > 20: x -= 3; play last move wins";
    let table = |up_to: Json| json!({"game_table": {"losing": remainders(&[1], 3, &[0]), "up_to": up_to}});
    let rows = [
        (late, table(json!(9)), "the bound"),
        (late, table(json!(-1)), "the bound"),
        (late, table(Json::Null), "the bound"),
        (late, table(json!(30)), "who wins from the position (21)"),
    ];
    assert_games_rejected("losing positions", Json::Null, &rows);
    assert_games_rejected("first player wins", false, &[(LOST, table(json!(9)), "cannot settle")]);
}

#[test]
fn a_strategy_answers_every_move_with_one_to_an_earlier_position() {
    let strategy = |lost: Json| json!({"strategy": lost});
    let misere = LOST.replace("wins", "loses");
    let heaps = "heaps 1, 2; move for t in 1..heap: leave heap - t; play last move wins";
    let rows = [
        (LOST, strategy(json!([[0], [3], [6]])), "the evidence gives the value false"),
        (LOST, strategy(json!([])), "who wins from the position (6)"),
        (LOST, strategy(json!([[0], [3]])), "who wins from the position (6)"),
        (LOST, strategy(json!([[3], [0]])), "who wins from the position (3)"),
        (LOST, strategy(json!([[0], [3], [4]])), "who wins from the position (4)"),
        (LOST, strategy(json!([[-1]])), "does not exist"),
        (LOST, strategy(json!([[]])), "does not exist"),
        (&misere, strategy(json!([[0], [3], [6]])), "who wins from the position (0)"),
        (DRAWN, strategy(json!([[0]])), "who wins from the position (0)"),
        (heaps, strategy(json!([[0]])), "does not exist"),
        (heaps, strategy(json!([[2, 1]])), "does not exist"),
    ];
    assert_all_rejected("first player wins", true, &rows);
    assert_all_rejected("grundy", 0, &[(LOST, strategy(json!([[0], [3], [6]])), "cannot settle")]);
}

#[test]
fn a_strategy_need_not_cover_what_the_winner_avoids() {
    let text = "track x as counts; move if x = 1: x -= 1; move if x > 0: x += 1; start x = 1; \
                play last move wins; ask first player wins";
    assert_proved(text, &entry("first player wins", true, json!({"strategy": [[0]]})));
}
