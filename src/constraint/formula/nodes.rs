//! The operations of a formula, and the values that each can give.

use std::sync::Arc;

use crate::constraint::mask::Mask;

/// The whole numbers from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub low: i64,
    pub high: i64,
}

impl Span {
    pub const EMPTY: Self = Self { low: i64::MAX, high: i64::MIN };

    pub fn only(value: i64) -> Self {
        Self { low: value, high: value }
    }

    pub fn around(values: impl IntoIterator<Item = i64>) -> Self {
        values.into_iter().map(Self::only).fold(Self::EMPTY, Self::or)
    }

    pub fn value(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn contains(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn and(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn or(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { low: self.low.saturating_add(other.low), high: self.high.saturating_add(other.high) }
    }

    pub fn times(self, factor: i64) -> Self {
        Self::around([self.low, self.high].map(|end| end.saturating_mul(factor)))
    }

    /// The farthest that it reaches from 0.
    pub fn magnitude(self) -> i64 {
        self.low.saturating_abs().max(self.high.saturating_abs())
    }

    /// Whether a value of this span lies in `range`, if that is the same for all of them.
    pub fn lies_in(self, range: Self) -> Option<bool> {
        let shared = self.and(range);
        (shared == self || shared.is_empty()).then_some(shared == self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Multiply,
    /// It rounds down. By zero, it gives 0.
    Divide,
    /// It matches that division.
    Remainder,
}

/// Rounds down. The divisor is not 0.
pub(super) fn quotient(dividend: i64, divisor: i64) -> i64 {
    if divisor > 0 { dividend.div_euclid(divisor) } else { (-dividend).div_euclid(-divisor) }
}

impl Arithmetic {
    pub fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Multiply => a.saturating_mul(b),
            Self::Divide | Self::Remainder if b == 0 => 0,
            Self::Divide => quotient(a, b),
            Self::Remainder => a - b * quotient(a, b),
        }
    }

    fn span(self, a: Span, b: Span) -> Span {
        let at_ends = |op: Self, b| Span::around([op.apply(a.low, b), op.apply(a.high, b)]);
        match (self, b.value()) {
            (Self::Multiply, _) => a.times(b.low).or(a.times(b.high)),
            (Self::Divide, Some(b)) => at_ends(self, b),
            (Self::Divide, None) => Span { low: -a.magnitude(), high: a.magnitude() },
            (Self::Remainder, Some(b)) if at_ends(Self::Divide, b).value().is_some() => at_ends(self, b),
            (Self::Remainder, _) => Span { low: 0.min(b.low + 1), high: 0.max(b.high - 1) },
        }
    }
}

/// Operands are the numbers of earlier nodes. True is 1 and false 0, so `Min` is also "and", and `Max` "or".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Number(i64),
    /// Anything that depends on one variable alone, with its value for each symbol.
    Leaf {
        place: usize,
        values: Arc<[i64]>,
    },
    /// Each term is a weight and an operand.
    Sum {
        constant: i64,
        terms: Vec<(i64, usize)>,
    },
    /// Whether the operand lies in the range or, unless `is_inside`, does not.
    Within {
        operand: usize,
        range: Span,
        is_inside: bool,
    },
    Min(Vec<usize>),
    Max(Vec<usize>),
    Binary(Arithmetic, [usize; 2]),
    /// The option with that index, from 0. An index that is out of range gives the nearest.
    Pick {
        index: usize,
        options: Vec<usize>,
    },
}

impl Node {
    pub fn operands(&self) -> impl Iterator<Item = usize> {
        let (first, list, terms): (_, &[usize], &[(i64, usize)]) = match self {
            Self::Number(_) | Self::Leaf { .. } => (None, &[], &[]),
            Self::Sum { terms, .. } => (None, &[], terms),
            Self::Within { operand, .. } => (Some(*operand), &[], &[]),
            Self::Min(operands) | Self::Max(operands) => (None, operands, &[]),
            Self::Binary(_, operands) => (None, operands, &[]),
            Self::Pick { index, options } => (Some(*index), options, &[]),
        };
        first.into_iter().chain(list.iter().copied()).chain(terms.iter().map(|term| term.1))
    }

    /// The same operation on other operands.
    pub fn with_operands(&self, renamed: impl Fn(usize) -> usize) -> Self {
        let all = |operands: &[usize]| operands.iter().map(|&operand| renamed(operand)).collect();
        match self {
            Self::Number(_) | Self::Leaf { .. } => self.clone(),
            Self::Sum { constant, terms } => {
                let terms = terms.iter().map(|&(weight, operand)| (weight, renamed(operand))).collect();
                Self::Sum { constant: *constant, terms }
            }
            &Self::Within { operand, range, is_inside } => {
                Self::Within { operand: renamed(operand), range, is_inside }
            }
            Self::Min(operands) => Self::Min(all(operands)),
            Self::Max(operands) => Self::Max(all(operands)),
            Self::Binary(op, operands) => Self::Binary(*op, operands.map(&renamed)),
            Self::Pick { index, options } => Self::Pick { index: renamed(*index), options: all(options) },
        }
    }

    /// All that it can give, and maybe more, if `of` has that of each operand. It is exact if they are single values.
    pub fn span(&self, of: impl Fn(usize) -> Span) -> Span {
        let extreme = |operands: &[usize], pick: fn(i64, i64) -> i64| {
            let spans = operands.iter().map(|&operand| of(operand));
            spans
                .reduce(|a, b| Span { low: pick(a.low, b.low), high: pick(a.high, b.high) })
                .unwrap_or(Span::EMPTY)
        };
        match self {
            Self::Number(number) => Span::only(*number),
            Self::Leaf { values, .. } => Span::around(values.iter().copied()),
            Self::Sum { constant, terms } => terms
                .iter()
                .map(|&(weight, operand)| of(operand).times(weight))
                .fold(Span::only(*constant), Span::plus),
            Self::Within { operand, range, is_inside } => match of(*operand).lies_in(*range) {
                Some(lies_inside) => Span::only((lies_inside == *is_inside).into()),
                None => Span { low: 0, high: 1 },
            },
            Self::Min(operands) => extreme(operands, i64::min),
            Self::Max(operands) => extreme(operands, i64::max),
            Self::Binary(op, [a, b]) => op.span(of(*a), of(*b)),
            Self::Pick { index, options } => Self::pickable(options, of(*index))
                .iter()
                .map(|&option| of(option))
                .fold(Span::EMPTY, Span::or),
        }
    }

    /// The options of a pick that these indices can give.
    pub fn pickable<T>(options: &[T], indices: Span) -> &[T] {
        let nearest = |index: i64| index.clamp(0, options.len() as i64 - 1) as usize;
        &options[nearest(indices.low)..=nearest(indices.high)]
    }
}

/// A test of different variables. No value in it may come near overflowing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Formula {
    /// The last must be true.
    pub nodes: Vec<Node>,
    /// How many symbols each place has.
    pub sizes: Vec<usize>,
}

impl Formula {
    /// Its nodes and their operands.
    pub fn size(&self) -> usize {
        self.nodes.iter().map(|node| 1 + node.operands().count()).sum()
    }

    /// Writes the span of every node for some candidates, and gives the last.
    pub fn spans<M: Mask>(&self, candidates: impl Fn(usize) -> M, spans: &mut Vec<Span>) -> Span {
        spans.clear();
        for node in &self.nodes {
            let span = match node {
                Node::Leaf { place, values } => {
                    Span::around(candidates(*place).symbols().map(|symbol| values[symbol]))
                }
                _ => node.span(|operand| spans[operand]),
            };
            spans.push(span);
        }
        spans[spans.len() - 1]
    }
}
