//! Whether more time is likely to end a search. It chooses the advice that is given at a limit, and when to give up.

use super::budget::{Budget, Limit};

/// Before it has met so many positions, a search says nothing about its end.
const FEWEST_TO_JUDGE: usize = 10_000;

/// A search in depth has no end in sight if the choices near its root leave 2 to this power of ways.
const HOPELESS_BITS: f64 = 48.0;
const LEVELS_NEAR_THE_ROOT: usize = 1000;
const POSITIONS_BETWEEN_LOOKS: usize = 1024;

/// One search's outlook, which the budget reports to its watcher for as long as this lives.
pub struct Outlook<'b> {
    budget: &'b Budget<'b>,
    /// The steps that had been spent when it began.
    began: u64,
    is_hopeless: bool,
    most_waiting: usize,
    is_vast: Option<bool>,
}

impl<'b> Outlook<'b> {
    /// For a search that has just begun.
    pub fn new(budget: &'b Budget<'b>) -> Outlook<'b> {
        Outlook { budget, began: budget.spent(), is_hopeless: false, most_waiting: 0, is_vast: None }
    }

    /// Tells the budget whether this search has no end in sight.
    pub fn set_hopeless(&mut self, is_hopeless: bool) {
        let others = self.budget.hopeless.get() - usize::from(self.is_hopeless);
        self.budget.hopeless.set(others + usize::from(is_hopeless));
        self.is_hopeless = is_hopeless;
    }

    /// No end is in sight while the work that is waiting does not shrink, in a space too large to go through.
    pub fn note(&mut self, met: usize, waiting: usize, is_vast: impl FnOnce() -> bool) {
        self.most_waiting = self.most_waiting.max(waiting);
        let is_not_shrinking = met >= FEWEST_TO_JUDGE && waiting >= self.most_waiting - self.most_waiting / 4;
        let is_hopeless = is_not_shrinking && *self.is_vast.get_or_insert_with(is_vast);
        self.set_hopeless(is_hopeless);
    }

    /// Fails if no end is in sight, and the search has used up the budget's patience.
    pub fn require_hope(&self) -> Result<(), Limit> {
        match self.is_hopeless && self.budget.spent() - self.began > self.budget.patience {
            true => Err(Limit::Size(
                "the search was given up, with no end in sight (a higher limit lets it go on longer)".into(),
            )),
            false => Ok(()),
        }
    }

    /// The same for a search in depth, which has so many choices `untried` at each level, and is going back a lot.
    pub fn note_choices(&mut self, met: usize, untried: impl ExactSizeIterator<Item = usize>) {
        if met >= FEWEST_TO_JUDGE && met.is_multiple_of(POSITIONS_BETWEEN_LOOKS) {
            let goes_back = met / 8 > untried.len();
            let bits = untried.take(LEVELS_NEAR_THE_ROOT).map(|count| (1.0 + count as f64).log2());
            self.set_hopeless(goes_back && bits.sum::<f64>() >= HOPELESS_BITS);
        }
    }
}

impl Drop for Outlook<'_> {
    fn drop(&mut self) {
        self.set_hopeless(false);
    }
}
