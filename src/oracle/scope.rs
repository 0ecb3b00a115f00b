//! Works out a rule's expressions on a filled board.

use crate::board::Cell;
use crate::model::expr::{Call, Expr, Fault, Function, List, Op, Value, Var};
use crate::model::{Model, Rule};

/// Which of a rule's cells or parts the letters stand for.
#[derive(Clone, Copy)]
pub enum Letters {
    /// `a` is this one, and the others follow.
    From(usize),
    Pair(usize, usize),
}

/// What `x` and `i` stand for.
#[derive(Clone, Copy)]
pub enum Current {
    /// The rule's cell or part at this place, from 0.
    Item(usize),
    /// A value of some list, and its place from 0.
    Member(i64, usize),
}

/// All that a name may refer to.
#[derive(Clone, Copy)]
pub struct Scope<'s> {
    pub model: &'s Model,
    pub rule: &'s Rule,
    /// Those that the rule reads.
    pub cells: &'s [Cell],
    pub board: &'s [u8],
    pub clues: &'s [i64],
    /// The numbers of the names under `for`.
    pub bound: &'s [i64],
    pub totals: &'s [i64],
    pub letters: Letters,
    pub current: Current,
}

impl Scope<'_> {
    #[inline(always)]
    pub fn value_of(&self, cell: Cell) -> i64 {
        self.model.values_at(cell)[usize::from(self.board[cell.index()])]
    }

    /// Leaves every term's value in `terms`.
    #[inline]
    pub fn evaluate(&self, expression: &Expr, terms: &mut Vec<Value>) -> Value {
        expression.evaluate(terms, |var| self.read(var, expression))
    }

    fn lettered(&self, letter: usize) -> &[Cell] {
        self.rule.item(match self.letters {
            Letters::From(first) => first + letter,
            Letters::Pair(first, second) => [first, second][letter],
        })
    }

    #[inline(always)]
    fn read(&self, var: Var, expression: &Expr) -> Value {
        match (var, self.current) {
            (Var::Letter(letter), _) => Ok(self.value_of(self.lettered(letter)[0])),
            (Var::Total(total), _) => Ok(self.totals[total]),
            (Var::Bound(name), _) => Ok(self.bound[name]),
            (Var::Call(call), _) => self.call(&expression.calls[call]),
            (Var::X, Current::Item(place)) => Ok(self.value_of(self.rule.item(place)[0])),
            (Var::X, Current::Member(value, _)) => Ok(value),
            (Var::I, Current::Item(place) | Current::Member(_, place)) => Ok(place as i64 + 1),
            (Var::Last, _) => Ok(self.value_of(self.cells[self.cells.len() - 1])),
            (Var::Sum, _) => self.fold_cells(Op::Add),
            (Var::Product, _) => self.fold_cells(Op::Multiply),
            (Var::Lowest, _) => self.fold_cells(Op::Min),
            (Var::Highest, _) => self.fold_cells(Op::Max),
            (Var::Clue, _) => Ok(self.clues.first().copied().unwrap_or(0)),
            (Var::N, _) => Ok(self.cells.len() as i64),
            (Var::Size, _) => Ok(self.model.symbols.len() as i64),
        }
    }

    #[inline(always)]
    fn fold_cells(&self, op: Op) -> Value {
        let mut so_far = self.value_of(self.cells[0]);
        for &cell in &self.cells[1..] {
            so_far = op.apply(Ok(so_far), Ok(self.value_of(cell)))?;
        }
        Ok(so_far)
    }

    fn cells_of(&self, list: List) -> &[Cell] {
        match (list, self.current) {
            (List::Whole, _) => self.cells,
            (List::Letter(letter), _) => self.lettered(letter),
            (List::Current, Current::Item(place)) => self.rule.item(place),
            (List::Current | List::Clue, _) => &[],
        }
    }

    #[inline(never)]
    fn call(&self, call: &Call) -> Value {
        let cells = self.cells_of(call.list);
        let first_point = || cells.first().map(|&cell| self.model.layout.point(cell)).ok_or(Fault::Undefined);
        let mut values: Vec<i64> = match (call.function, call.list) {
            (Function::Row, _) => return Ok(i64::from(first_point()?.row) + 1),
            (Function::Column, _) => return Ok(i64::from(first_point()?.column) + 1),
            (_, List::Clue) => self.clues.to_vec(),
            _ => cells.iter().map(|&cell| self.value_of(cell)).collect(),
        };
        let mut terms = Vec::new();
        let mut argument = None;
        match &call.argument {
            Some(each) if call.maps => {
                for (place, value) in values.iter_mut().enumerate() {
                    *value = Scope { current: Current::Member(*value, place), ..*self }
                        .evaluate(each, &mut terms)?;
                }
            }
            Some(once) => argument = Some(self.evaluate(once, &mut terms)?),
            None => {}
        }
        apply(call.function, values, argument)
    }
}

fn fold(op: Op, mut values: impl Iterator<Item = i64>) -> Value {
    let first = values.next().ok_or(Fault::Undefined)?;
    values.try_fold(first, |so_far, value| op.apply(Ok(so_far), Ok(value)))
}

/// Without an argument, the functions that test have been given the tests' results.
fn apply(function: Function, mut values: Vec<i64>, argument: Option<i64>) -> Value {
    let passes = |value: &&i64| argument.map_or(**value != 0, |wanted| **value == wanted);
    match function {
        Function::Sum => fold(Op::Add, [0].into_iter().chain(values)),
        Function::Product => fold(Op::Multiply, [1].into_iter().chain(values)),
        Function::Lowest => fold(Op::Min, values.into_iter()),
        Function::Highest => fold(Op::Max, values.into_iter()),
        Function::Different => {
            values.sort_unstable();
            values.dedup();
            Ok(values.len() as i64)
        }
        Function::Count => Ok(values.iter().filter(passes).count() as i64),
        Function::All => Ok(values.iter().all(|value| passes(&value)).into()),
        Function::Leading => Ok(values.iter().take_while(passes).count() as i64),
        Function::At => {
            let place = argument.and_then(|place| usize::try_from(place).ok()?.checked_sub(1));
            place.and_then(|place| values.get(place).copied()).ok_or(Fault::Undefined)
        }
        Function::Number => values.into_iter().try_fold(0, |number, digit| {
            Op::Add.apply(Op::Multiply.apply(Ok(number), Ok(argument.unwrap_or(10))), Ok(digit))
        }),
        Function::Length => Ok(values.len() as i64),
        Function::Row | Function::Column => unreachable!("they read no values"),
    }
}
