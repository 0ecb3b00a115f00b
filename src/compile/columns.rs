//! Evaluates an expression for many states and every symbol at once, one term at a time. A term that does not depend on
//! the state, or on the symbol, is worked out only once for all of those.

use crate::model::expr::{Expr, Fault, Op, Term, Value, Var};

/// A term's value for each state and symbol.
#[derive(Clone, Default)]
pub struct Column {
    /// How many it tells apart: 1, or all.
    states: usize,
    symbols: usize,
    /// Symbol by symbol.
    values: Vec<i64>,
    /// Likewise. It is empty if there are none.
    faults: Vec<Option<Fault>>,
}

/// A column for one symbol. Its one value, if it has just one, is that of every state.
#[derive(Clone, Copy)]
struct Stripe<'c> {
    values: &'c [i64],
    mask: usize,
}

impl Stripe<'_> {
    #[inline(always)]
    fn get(self, state: usize) -> Value {
        Ok(self.values[state & self.mask])
    }
}

impl Column {
    pub fn set_constant(&mut self, value: i64) {
        self.set_by_state([value].into_iter());
    }

    pub fn set_by_state(&mut self, values: impl Iterator<Item = i64>) {
        self.values.clear();
        self.values.extend(values);
        self.faults.clear();
        (self.states, self.symbols) = (self.values.len(), 1);
    }

    pub fn set_by_symbol(&mut self, values: &[i64]) {
        self.set_by_state(values.iter().copied());
        (self.states, self.symbols) = (1, values.len());
    }

    /// As `clone_from` would, in the same memory.
    pub fn set(&mut self, other: &Self) {
        (self.states, self.symbols) = (other.states, other.symbols);
        self.values.clone_from(&other.values);
        self.faults.clone_from(&other.faults);
    }

    #[inline(always)]
    fn place(&self, state: usize, symbol: usize) -> usize {
        symbol.min(self.symbols - 1) * self.states + state.min(self.states - 1)
    }

    #[inline(always)]
    pub fn get(&self, state: usize, symbol: usize) -> Value {
        let place = self.place(state, symbol);
        self.faults.get(place).copied().flatten().map_or(Ok(self.values[place]), Err)
    }

    #[inline(always)]
    fn stripe(&self, symbol: usize) -> Stripe<'_> {
        let mask = if self.states == 1 { 0 } else { usize::MAX };
        Stripe { values: &self.values[self.place(0, symbol)..][..self.states], mask }
    }

    /// Becomes a function of some columns.
    #[inline(always)]
    fn compute<const N: usize>(&mut self, operands: [&Self; N], function: impl Fn([Value; N]) -> Value) {
        self.states = operands.iter().fold(1, |most, operand| most.max(operand.states));
        self.symbols = operands.iter().fold(1, |most, operand| most.max(operand.symbols));
        self.values.resize(self.states * self.symbols, 0);
        self.faults.clear();
        let mut has_faults = operands.iter().any(|operand| !operand.faults.is_empty());
        for (symbol, results) in self.values.chunks_exact_mut(self.states).enumerate() {
            let stripes = operands.map(|operand| operand.stripe(symbol));
            for (state, result) in results.iter_mut().enumerate() {
                let value = function(stripes.map(|stripe| stripe.get(state)));
                has_faults |= value.is_err();
                *result = value.unwrap_or(0);
            }
        }
        if has_faults {
            self.compute_with_faults(operands, &function);
        }
    }

    #[cold]
    fn compute_with_faults<const N: usize>(
        &mut self,
        operands: [&Self; N],
        function: &dyn Fn([Value; N]) -> Value,
    ) {
        for (place, result) in self.values.iter_mut().enumerate() {
            let value =
                function(operands.map(|operand| operand.get(place % self.states, place / self.states)));
            *result = value.unwrap_or(0);
            self.faults.push(value.err());
        }
    }

    pub fn apply(&mut self, op: Op, left: &Self, right: &Self) {
        // Each operator gets a loop of its own.
        macro_rules! dispatch {
            ($($op:ident),*) => {
                match op { $(Op::$op => self.compute([left, right], |[a, b]| Op::$op.apply(a, b))),* }
            };
        }
        dispatch!(
            Or, And, Equal, Unequal, Less, AtMost, Greater, AtLeast, Add, Subtract, Multiply, Divide,
            Remainder, Min, Max
        );
    }
}

/// Leaves every term's column in `columns`. `read` sets a column to that of a name.
pub fn evaluate(expr: &Expr, columns: &mut Vec<Column>, read: impl Fn(Var, &mut Column)) {
    columns.resize_with(columns.len().max(expr.terms.len()), Column::default);
    for (number, &term) in expr.terms.iter().enumerate() {
        let (earlier, [own, ..]) = columns.split_at_mut(number) else { continue };
        match term {
            Term::Number(number) => own.set_constant(number),
            Term::Var(var) => read(var, own),
            Term::Abs(a) => own.compute([&earlier[a]], |[a]| a?.checked_abs().ok_or(Fault::Overflow)),
            Term::Binary(op, a, b) => own.apply(op, &earlier[a], &earlier[b]),
            Term::If(test, yes, no) => {
                let operands = [test, yes, no].map(|operand| &earlier[operand]);
                own.compute(operands, |[test, yes, no]| if test? != 0 { yes } else { no });
            }
        }
    }
}
