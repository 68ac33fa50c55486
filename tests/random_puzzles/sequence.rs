//! A long table of values, carried further by the pattern that it ends in.

/// From `first` on, the value `length` places later is greater by `rise`.
#[derive(Clone, Copy, Debug)]
pub struct Period {
    pub first: usize,
    pub length: usize,
    pub rise: i64,
}

#[derive(Debug)]
pub struct Sequence {
    pub values: Vec<i64>,
    /// One that holds in at least two thirds of the table, and comes round at least five times. It is
    /// observed, not proved.
    pub period: Option<Period>,
}

impl Sequence {
    pub fn new(values: Vec<i64>) -> Sequence {
        let last = values.len() - 1;
        let with_length = |length: usize| {
            let rise = values[last] - values[last - length];
            let exception =
                (0..=last - length).rev().find(|place| values[place + length] - values[*place] != rise);
            Period { first: exception.map_or(0, |place| place + 1), length, rise }
        };
        let period = (1..=last / 8).map(with_length).find(|period| period.first <= last / 3);
        Sequence { values, period }
    }

    pub fn at(&self, place: i64) -> Option<i64> {
        self.values.get(place as usize).copied().or_else(|| {
            let Period { first, length, rise } = self.period?;
            let (rounds, rest) = ((place as usize - first) / length, (place as usize - first) % length);
            Some(self.values[first + rest] + rounds as i64 * rise)
        })
    }

    /// Whether the table repeats with this length from `first` on, as far as it goes.
    pub fn repeats(&self, length: usize, first: usize) -> bool {
        self.values.iter().zip(self.values.iter().skip(length)).skip(first).all(|(a, b)| a == b)
    }
}
