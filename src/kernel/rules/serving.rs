//! Which rule serves which kind of position. A new kind is refused by every rule until it has its line here.

use crate::certificate::Rule;
use crate::puzzle::{Kind, Rules};

/// A rule may still refuse a puzzle for its moves, its values or its query.
pub(super) fn serves(rule: &Rule, rules: &Rules) -> bool {
    use Rule::*;
    let is_general = matches!(
        rule,
        EveryMove {} | Kept(_) | Descent { .. } | Play(_) | AnyPlay { .. } | Foregone(_) | Reply(_)
    );
    is_general
        || match &rules.kind {
            Kind::Slots { .. } if rules.is_endless() => matches!(rule, Breach { .. } | Geometric(_)),
            Kind::Slots { .. } | Kind::Tiling { .. } | Kind::Heaps { .. } => !matches!(rule, Geometric(_)),
            Kind::Blackboard { .. } => matches!(rule, Induction(_) | Pairing(_) | Countdown(_)),
            Kind::Word(_) => matches!(rule, Induction(_)),
        }
}
