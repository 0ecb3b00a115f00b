//! Alternatives, each some constraints, of which at least one must hold in full.

use std::sync::Arc;

use super::domains::{Conflict, Domains, Narrowed, Scratch, Supports};
use super::mask::Mask;
use super::primitive::Primitive;
use crate::board::SymbolSet;

/// A primitive on some of a choice's places.
#[derive(Debug)]
pub struct Member<P> {
    pub places: Vec<usize>,
    pub form: Arc<P>,
}

/// Its variables all differ.
#[derive(Debug)]
pub struct Choice<P> {
    pub alternatives: Vec<Vec<Member<P>>>,
}

impl<P: Primitive> Primitive for Choice<P> {
    /// Keeps what any alternative keeps.
    #[inline(never)]
    fn narrow<D: Domains>(&self, domains: &mut D, scratch: &mut Scratch) -> Narrowed {
        let before: Vec<SymbolSet> = (0..domains.places()).map(|place| domains.get(place).into()).collect();
        let (mut kept, mut trial) = (vec![0; before.len()], before.clone());
        let mut supports = Supports::default();
        for alternative in &self.alternatives {
            trial.copy_from_slice(&before);
            if narrow_all(alternative, &mut trial, &mut supports, scratch).is_err() {
                continue;
            }
            for (kept, left) in kept.iter_mut().zip(&trial) {
                *kept |= left;
            }
            if kept == before {
                return Ok(());
            }
        }
        kept.into_iter()
            .enumerate()
            .try_for_each(|(place, kept)| domains.keep(place, D::Mask::from_set(kept)))
    }

    fn steps(&self, places: usize) -> usize {
        let members = self.alternatives.iter().flatten();
        places * self.alternatives.len()
            + members.map(|member| member.form.steps(member.places.len())).sum::<usize>()
    }
}

/// Narrows with each in turn, until none has more to remove.
fn narrow_all<P: Primitive>(
    members: &[Member<P>],
    candidates: &mut [SymbolSet],
    supports: &mut Supports,
    scratch: &mut Scratch,
) -> Narrowed {
    loop {
        let mut has_changed = false;
        for Member { places, form } in members {
            supports.sets.clear();
            supports.sets.extend(places.iter().map(|&place| candidates[place]));
            form.narrow(supports, scratch)?;
            for (&place, &left) in places.iter().zip(&supports.sets) {
                has_changed |= candidates[place] & !left != 0;
                candidates[place] &= left;
                if candidates[place] == 0 {
                    return Err(Conflict);
                }
            }
        }
        if !has_changed || members.len() == 1 {
            return Ok(());
        }
    }
}
