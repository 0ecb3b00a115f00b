//! A variable's candidates, in the narrowest word that holds the problem's symbols.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

use crate::board::SymbolSet;

pub trait Mask:
    Copy
    + Debug
    + Default
    + Eq
    + Send
    + Sync
    + Into<SymbolSet>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + 'static
{
    const NONE: Self;

    /// Drops the symbols that do not fit.
    fn from_set(set: SymbolSet) -> Self;
    fn only(symbol: usize) -> Self;
    /// The symbols from `first` on that `bits` stands for. They must fit.
    fn shifted(bits: u32, first: u8) -> Self;
    fn len(self) -> u32;
    /// The lowest symbol of a mask that is not empty.
    fn first(self) -> usize;
    /// The highest symbol of a mask that is not empty.
    fn last(self) -> usize;
    fn without_first(self) -> Self;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    /// Whether there is more than one symbol.
    #[inline(always)]
    fn is_open(self) -> bool {
        self.without_first().any()
    }

    /// Itself if it has just one symbol, else nothing.
    #[inline(always)]
    fn if_single(self) -> Self {
        if self.is_open() { Self::NONE } else { self }
    }

    #[inline(always)]
    fn symbols(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let first = self.any().then(|| self.first());
            self = self.without_first();
            first
        })
    }
}

macro_rules! masks {
    ($($word:ty),*) => {$(
        impl Mask for $word {
            const NONE: Self = 0;

            #[inline(always)]
            fn from_set(set: SymbolSet) -> Self {
                set as Self
            }
            #[inline(always)]
            fn only(symbol: usize) -> Self {
                1 << symbol
            }
            #[inline(always)]
            fn shifted(bits: u32, first: u8) -> Self {
                Self::from(bits) << first
            }
            #[inline(always)]
            fn len(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn first(self) -> usize {
                self.trailing_zeros() as usize
            }
            #[inline(always)]
            fn last(self) -> usize {
                (Self::BITS - 1 - self.leading_zeros()) as usize
            }

            #[inline(always)]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}

masks!(u32, u64, u128);
