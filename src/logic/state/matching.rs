//! Whether cells that must differ can each have a symbol of their own.

use crate::board::{SymbolSet, members};

/// Some of the sets that are more than their members, and those members. It matches each set with a member of its own.
pub fn too_few_symbols(sets: &[SymbolSet]) -> Option<(u128, SymbolSet)> {
    type Owners = [Option<u8>; SymbolSet::BITS as usize];
    fn settle(sets: &[SymbolSet], place: usize, owners: &mut Owners, tried: &mut SymbolSet) -> bool {
        let free = members(sets[place]).find(|&symbol| owners[symbol].is_none());
        let untried = sets[place] & !*tried;
        *tried |= untried;
        let vacated = || {
            members(untried)
                .find(|&symbol| owners[symbol].is_some_and(|owner| settle(sets, owner.into(), owners, tried)))
        };
        let Some(symbol) = free.or_else(vacated) else { return false };
        owners[symbol] = Some(place as u8);
        true
    }
    let mut owners: Owners = [None; _];
    (0..sets.len()).find_map(|place| {
        let mut tried = 0;
        let is_settled = settle(sets, place, &mut owners, &mut tried);
        let others = members(tried).filter_map(|symbol| owners[symbol]);
        (!is_settled).then(|| (others.fold(1 << place, |places, owner| places | 1 << owner), tried))
    })
}
