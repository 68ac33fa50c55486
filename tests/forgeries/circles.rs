//! Forged evidence about counting-out circles.

use serde_json::json;

use crate::harness::{assert_all_rejected, assert_proved, assert_rejected, entry, fact, honest};

#[test]
fn a_circle_is_counted_out_for_the_turn_that_is_asked() {
    let text = "circle 5 remove every 2 counting from 1; ask removed(2)";
    let rows = [
        (json!({"argument": 2}), "the evidence gives the value 4"),
        (json!({"argument": 1}), "no fact settles `removed`"),
        (json!({}), "no fact settles `removed`"),
        (json!({"argument": 0}), "does not exist"),
        (json!({"argument": 6}), "does not exist"),
    ];
    for (case, reason) in rows {
        let forged = json!({"value": 2, "facts": [fact("removed", case, json!({"recurrence": {}}))]});
        assert_rejected(text, &forged, reason);
    }
}

#[test]
fn an_earlier_turn_does_not_pass_for_the_survivor() {
    let second = fact("survivor", json!({"argument": 2}), json!({"recurrence": {}}));
    let text = "circle 5 remove every 2 counting from 1; ask survivor";
    assert_rejected(text, &json!({"value": 4, "facts": [second]}), "no fact settles `survivor`");
}

#[test]
fn the_closed_form_serves_only_the_survivor_with_step_two() {
    let (five, power) = ("circle 5 remove every 2 counting from 1", json!({"power_of_two": 2}));
    let rows = [
        ("circle 8 remove every 2 counting from 1", power.clone(), "the evidence gives the value 1"),
        ("circle 5 remove every 3 counting from 1", power.clone(), "the evidence gives the value 4"),
        ("circle 5 remove every 2 starting with 1", power.clone(), "the evidence gives the value 2"),
    ];
    assert_all_rejected("survivor", 3, &rows);
    let forged = json!({"value": 3, "facts": [fact("removed", json!({"argument": 2}), power)]});
    assert_rejected(&format!("{five}; ask removed(2)"), &forged, "the evidence gives the value 4");
}

#[test]
fn the_recurrence_agrees_with_counting_out() {
    for (seats, step) in (1..=20).flat_map(|seats| [1, 2, 3, 7, 25].map(|step| (seats, step))) {
        let mut circle: Vec<usize> = (1..=seats).collect();
        while circle.len() > 1 {
            let passed = (step - 1) % circle.len();
            circle.rotate_left(passed);
            circle.remove(0);
        }
        let text = format!("circle {seats} remove every {step} counting from 1; ask survivor");
        assert_proved(&text, &entry("survivor", circle[0], json!({"recurrence": {}})));
    }
}

#[test]
fn one_count_serves_all_first_seats_only_if_nothing_else_reads_the_first_seat() {
    let ask = |circle: &str, wanted: &str| {
        format!(
            "let s = 1; let k = s + 1; circle {circle} counting from s; \
             ask which s in 1..5: survivor = {wanted}"
        )
    };
    let one_count = honest(&ask("5 remove every 2", "4")).remove(0);
    assert_eq!(one_count["value"], json!([2]));
    for text in [
        ask("5 remove every k", "4"),
        ask("s + 4 remove every 2", "4"),
        ask("5 remove every 2", "k + 2"),
        ask("5 remove every 2", "3 + sum(1 for j in 1..s)"),
    ] {
        assert_rejected(&text, &one_count, "no fact settles `survivor` for s = 2");
    }
}
