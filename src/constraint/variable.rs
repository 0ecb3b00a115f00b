//! Variables, and the symbols that they range over.

use std::sync::Arc;

use super::mask::Mask;
use crate::board::{Cell, SymbolSet, all_symbols};

/// A variable's number in a problem. A model's cells are its first variables, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable(u16);

impl Variable {
    pub fn new(index: usize) -> Self {
        debug_assert!(u16::try_from(index).is_ok());
        Self(index as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// For a variable that stands for a cell.
    pub fn cell(self) -> Cell {
        Cell::new(self.index())
    }
}

impl From<Cell> for Variable {
    fn from(cell: Cell) -> Self {
        Self::new(cell.index())
    }
}

/// From 1 to 128 symbols, numbered from 0, each with the value that sums see.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Domain {
    values: Arc<[i64]>,
    shape: Shape,
}

/// What makes the least and the greatest value of some symbols quick to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Shape {
    Rising,
    Falling,
    /// Every symbol but this one has the first's value.
    OddOneOut(u8),
    Other,
}

impl Shape {
    fn of(values: &[i64]) -> Self {
        if values.is_sorted() {
            return Self::Rising;
        } else if values.iter().rev().is_sorted() {
            return Self::Falling;
        }
        // An odd one at either end would have made them sorted.
        let mut odd = (0..values.len()).filter(|&symbol| values[symbol] != values[0]);
        match (odd.next(), odd.next()) {
            (Some(symbol), None) => Self::OddOneOut(symbol as u8),
            _ => Self::Other,
        }
    }
}

impl Domain {
    pub fn new(values: &[i64]) -> Self {
        Self::sharing(values.into())
    }

    pub fn sharing(values: Arc<[i64]>) -> Self {
        assert!((1..=SymbolSet::BITS as usize).contains(&values.len()));
        Self { shape: Shape::of(&values), values }
    }

    #[inline(always)]
    pub fn values(&self) -> &[i64] {
        &self.values
    }

    pub fn shared_values(&self) -> Arc<[i64]> {
        Arc::clone(&self.values)
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn all(&self) -> SymbolSet {
        all_symbols(self.len())
    }

    /// Whether no symbol has a lower value than an earlier one.
    pub fn is_rising(&self) -> bool {
        self.shape == Shape::Rising
    }

    /// The least and the greatest value of one symbol or more.
    #[inline(always)]
    pub fn extremes<M: Mask>(&self, symbols: M) -> (i64, i64) {
        let values = self.values();
        match self.shape {
            Shape::Rising => (values[symbols.first()], values[symbols.last()]),
            Shape::Falling => (values[symbols.last()], values[symbols.first()]),
            Shape::OddOneOut(odd) => {
                let (own, only) = (values[usize::from(odd)], M::only(odd.into()));
                let one = if (symbols & only).any() { own } else { values[0] };
                let other = if symbols == only { own } else { values[0] };
                (one.min(other), one.max(other))
            }
            Shape::Other => {
                let each = symbols.symbols().map(|symbol| values[symbol]);
                each.fold((i64::MAX, i64::MIN), |(least, most), value| (least.min(value), most.max(value)))
            }
        }
    }

    /// The factor and the offset that turn each value into its image, if there are any.
    pub fn line_to(&self, images: &[i64]) -> Option<(i64, i64)> {
        let values = self.values();
        let other = values.iter().position(|&value| value != values[0])?;
        let factor = (images[other] - images[0]).checked_div(values[other].checked_sub(values[0])?)?;
        let offset = images[0].checked_sub(factor.checked_mul(values[0])?)?;
        let fits = |(&value, &image): (&i64, &i64)| {
            factor.checked_mul(value).and_then(|own| own.checked_add(offset)) == Some(image)
        };
        values.iter().zip(images).all(fits).then_some((factor, offset))
    }
}
