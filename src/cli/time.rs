//! Shares the time limit among the puzzles of a worksheet, and ends a program that runs far past it.

use std::thread;
use std::time::Duration;

use super::{NOT_PROVED, files};

/// The part of the time that is set aside, in equal shares, so that a hard puzzle cannot starve easy ones.
const SET_ASIDE: f64 = 0.1;

/// After the limit there is as long again for writing the proof, and at least this long.
const LEAST_GRACE_SECONDS: f64 = 10.0;
const GRACE_NAPS: u32 = 50;

/// When one of `count` puzzles must stop, if it starts `now`, after `done` others. All times are in seconds.
pub fn deadline(limit: f64, now: f64, done: usize, count: usize) -> f64 {
    let share = SET_ASIDE / count as f64;
    let later = (count - done - 1) as f64;
    (limit * (1.0 - later * share)).max(now + limit * share)
}

/// Why the `current` question stops, with advice. `hopeless` is the question whose search had no end in sight
/// when time ran out. Both count from 0.
pub fn reached(seconds: f64, current: usize, hopeless: Option<usize>) -> String {
    let advice = match hopeless {
        None => "; raise it with --time-limit".into(),
        Some(place) if place == current => ", with no end of the search in sight".into(),
        Some(other) => {
            format!(" during question {}, which has no end in sight; leave that one out", other + 1)
        }
    };
    format!("the time limit of {seconds} s was reached{advice}")
}

/// The last resort against work that never asks whether to go on, such as writing out a huge proof.
pub fn end_if_far_past(seconds: f64) {
    let grace = seconds.max(LEAST_GRACE_SECONDS);
    let [Ok(limit), Ok(grace)] = [seconds, grace].map(Duration::try_from_secs_f64) else { return };
    // Without the thread, the limit still stops all other work.
    _ = thread::Builder::new().spawn(move || {
        thread::sleep(limit);
        // In naps, so that a program that was suspended has time to finish when it resumes.
        (0..GRACE_NAPS).for_each(|_| thread::sleep(grace / GRACE_NAPS));
        if !files::has_begun_output() {
            files::tell(&format!(
                "error: the result could not be written out within the time limit of {seconds} s\n = hint: raise it with --time-limit"
            ));
            files::exit_between_writes(NOT_PROVED);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_time_is_not_advised_for_a_hopeless_question_nor_for_those_that_wait_behind_it() {
        let [other, running, behind] = [None, Some(2), Some(0)].map(|hopeless| reached(5.0, 2, hopeless));
        assert_eq!(
            [&other, &running, &behind].map(|reason| reason.contains("--time-limit")),
            [true, false, false]
        );
        assert!(behind.contains("question 1") && !running.contains("question"));
    }

    #[test]
    fn each_puzzle_leaves_a_share_for_each_later_one_and_has_its_own_even_if_late() {
        let starts = [(0.0, 0), (37.0, 1), (1.0, 3), (42.0, 3)];
        assert_eq!(starts.map(|(now, done)| deadline(40.0, now, done, 4).round()), [37.0, 38.0, 40.0, 43.0]);
        assert_eq!(deadline(0.0, 2.0, 0, 3), 2.0);
        assert_eq!(deadline(f64::INFINITY, 2.0, 0, 1), f64::INFINITY);
    }
}
