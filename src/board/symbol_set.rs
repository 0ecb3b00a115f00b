//! Sets of symbols, as bits.

/// A set of symbols: bit `s` stands for symbol `s`.
pub(crate) type SymbolSet = u128;

/// The set of the first `count` symbols, for `count` from 1 to 128.
pub(crate) fn all_symbols(count: usize) -> SymbolSet {
    SymbolSet::MAX >> (SymbolSet::BITS as usize - count)
}

/// The members of a bit set, in rising order.
pub(crate) fn members(set: impl Into<u128>) -> impl Iterator<Item = usize> + Clone {
    let mut rest = set.into();
    std::iter::from_fn(move || {
        let lowest = (rest != 0).then(|| rest.trailing_zeros() as usize);
        rest &= rest.wrapping_sub(1);
        lowest
    })
}

pub(crate) fn set_of(symbols: impl IntoIterator<Item = usize>) -> SymbolSet {
    symbols.into_iter().fold(0, |set, symbol| set | 1 << symbol)
}
