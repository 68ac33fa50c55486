//! The rule `residues`: a set of remainders that holds the start, that no move leaves, and that the goal is
//! outside of. Doubling and taking 3 never lead out of {1, 2} modulo 3, so from 1 they never reach 0.

use std::collections::HashSet;
use std::rc::Rc;

use super::rejection::{Checked, Rejection, require};
use crate::base::gather::Gather;
use crate::certificate::ClosedSet;
use crate::model::{Instance, Residues};

pub fn residues(instance: &Rc<Instance<'_>>, evidence: &ClosedSet) -> Checked<()> {
    let (residues, slots) = (Residues::new(instance, evidence.modulus)?, instance.layout()?.slots());
    let is_state =
        |member: &Vec<u8>| member.len() == slots && member.iter().all(|value| *value < evidence.modulus);
    require(evidence.members.iter().all(is_state), Rejection::OutOfRange)?;
    let members: HashSet<&Vec<u8>> = evidence.members.iter().gather();
    require(members.contains(&residues.of(instance.start()?)), Rejection::NotClosed)?;
    for member in &evidence.members {
        instance.budget().spend(16 + 4 * slots)?;
        require(!residues.may_be_goal(member), Rejection::NotClosed)?;
        for index in 0..residues.moves.len() {
            let outcomes = residues.after(index, member)?;
            instance.budget().spend(outcomes.len() * (16 + slots))?;
            require(outcomes.iter().all(|next| members.contains(next)), Rejection::NotClosed)?;
        }
    }
    Ok(())
}
