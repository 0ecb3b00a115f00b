//! The terms of an expression, and their values.
//!
//! An expression is a flat list of terms, each after its operands, so nothing recurses on it. Every term
//! is worked out, but a fault counts only if it reaches the result, which is the same as lazy evaluation.

use super::calls::{Function, List};

/// A name's meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Var {
    /// `a` to `h`, from 0.
    Letter(usize),
    /// A running total, by its place in `start`.
    Total(usize),
    /// A name under `for` that has several numbers, by its place among those.
    Bound(usize),
    /// The result of a function, by its place among the expression's calls.
    Call(usize),
    X,
    I,
    Last,
    Sum,
    Product,
    Lowest,
    Highest,
    Clue,
    N,
    Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

/// Operands are the places of earlier terms. `-v` is `0 - v`, and `not v` is `v == 0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Number(i64),
    Var(Var),
    Abs(usize),
    Binary(Op, usize, usize),
    If(usize, usize, usize),
}

impl Term {
    pub fn operands(self) -> impl Iterator<Item = usize> {
        let (all, count) = match self {
            Self::Number(_) | Self::Var(_) => ([0; 3], 0),
            Self::Abs(a) => ([a, 0, 0], 1),
            Self::Binary(_, a, b) => ([a, b, 0], 2),
            Self::If(a, b, c) => ([a, b, c], 3),
        };
        all.into_iter().take(count)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A division by zero, or a place that is not in its list. The rule fails for these values.
    Undefined,
    /// The model is in error.
    Overflow,
}

pub type Value = Result<i64, Fault>;

impl Op {
    #[inline(always)]
    pub fn apply(self, left: Value, right: Value) -> Value {
        let a = left?;
        match self {
            Self::Or if a != 0 => return Ok(1),
            Self::And if a == 0 => return Ok(0),
            _ => {}
        }
        let b = right?;
        let rounds_up = || a.wrapping_rem(b) != 0 && (a < 0) != (b < 0);
        Ok(match self {
            Self::Or | Self::And => (b != 0).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::AtLeast => (a >= b).into(),
            Self::Add => a.checked_add(b).ok_or(Fault::Overflow)?,
            Self::Subtract => a.checked_sub(b).ok_or(Fault::Overflow)?,
            Self::Multiply => a.checked_mul(b).ok_or(Fault::Overflow)?,
            Self::Divide | Self::Remainder if b == 0 => return Err(Fault::Undefined),
            Self::Divide => a.checked_div(b).ok_or(Fault::Overflow)? - i64::from(rounds_up()),
            Self::Remainder => a.wrapping_rem(b) + if rounds_up() { b } else { 0 },
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        })
    }
}

/// A function on a list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub function: Function,
    pub list: List,
    pub argument: Option<Expr>,
    /// Whether the argument is worked out for each value of the list, as `x`, with its place as `i`.
    pub maps: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Expr {
    /// Never empty; the last is the result.
    pub terms: Vec<Term>,
    pub calls: Vec<Call>,
}

impl Expr {
    pub fn root(&self) -> usize {
        self.terms.len() - 1
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> + '_ {
        self.terms.iter().filter_map(|term| if let Term::Var(var) = term { Some(*var) } else { None })
    }

    fn arguments(&self) -> impl Iterator<Item = &Self> {
        self.calls.iter().filter_map(|call| call.argument.as_ref())
    }

    /// Whether it has the name as a value, also within an argument.
    pub fn mentions(&self, var: Var) -> bool {
        self.vars().any(|own| own == var) || self.arguments().any(|argument| argument.mentions(var))
    }

    /// Whether some call passes a test, also within an argument.
    pub fn has_call(&self, test: impl Fn(&Call) -> bool + Copy) -> bool {
        self.calls.iter().any(test) || self.arguments().any(|argument| argument.has_call(test))
    }

    /// Whether it reads a list of this sort for more than where it is.
    pub fn reads_values_of(&self, is_sort: impl Fn(List) -> bool + Copy) -> bool {
        self.has_call(|call| is_sort(call.list) && !matches!(call.function, Function::Row | Function::Column))
    }

    pub fn uses_clue(&self) -> bool {
        self.mentions(Var::Clue) || self.has_call(|call| call.list == List::Clue)
    }

    /// How many cells or parts the letters reach.
    pub fn letters(&self) -> usize {
        let bare = self.vars().map(|var| if let Var::Letter(letter) = var { letter + 1 } else { 0 });
        let listed =
            self.calls.iter().map(|call| if let List::Letter(letter) = call.list { letter + 1 } else { 0 });
        bare.chain(listed).chain(self.arguments().map(Self::letters)).max().unwrap_or(0)
    }

    /// Leaves every term's value in `values`.
    #[inline]
    pub fn evaluate(&self, values: &mut Vec<Value>, read: impl Fn(Var) -> Value) -> Value {
        values.clear();
        for &term in &self.terms {
            let value = match term {
                Term::Number(number) => Ok(number),
                Term::Var(var) => read(var),
                Term::Abs(a) => values[a].and_then(|a: i64| a.checked_abs().ok_or(Fault::Overflow)),
                Term::Binary(op, a, b) => op.apply(values[a], values[b]),
                Term::If(test, a, b) => values[test].and_then(|test| values[if test != 0 { a } else { b }]),
            };
            values.push(value);
        }
        values[self.root()]
    }
}
