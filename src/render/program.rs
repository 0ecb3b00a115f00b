//! A rule's logic as the player runs it. The keys of saved progress depend on this text, as `checks` says.

use serde::{Serialize, Serializer};

use crate::model::expr::{Call, Expr, List, Term, Var};
use crate::model::pattern::{Atom, Pattern, Regex};
use crate::model::{Builtin, Logic};

/// It is written as a string, since JSON's numbers are not 64 bits wide.
pub struct Integer(pub i64);

impl Serialize for Integer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

#[derive(Serialize)]
pub struct Program {
    along: Option<Vec<Instruction>>,
    holds: Option<Vec<Instruction>>,
    /// How many cells or parts `along` looks at.
    run: Option<usize>,
    totals: Vec<RunningTotal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pairs: Option<Vec<Instruction>>,
    /// Which of `along` and `pairs` read all the rule's cells, and not only those of their letters.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    whole: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    connects: Option<Vec<Instruction>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<Matcher>,
    #[serde(skip_serializing_if = "Option::is_none")]
    builtin: Option<Implied>,
}

#[derive(Serialize)]
struct RunningTotal {
    start: Integer,
    step: Vec<Instruction>,
}

#[derive(Serialize)]
#[serde(tag = "kind")]
enum Implied {
    Regions { size: Option<usize> },
    Apart,
}

impl Program {
    pub fn new(
        Logic { along, pairs, totals, holds, pattern, connects, bindings: _, builtin }: &Logic,
    ) -> Self {
        let totals = totals.iter();
        let totals =
            totals.map(|total| RunningTotal { start: Integer(total.start), step: instructions(&total.step) });
        let reads_all =
            |test: &Option<Expr>| test.iter().any(|test| test.has_call(|call| call.list == List::Whole));
        let tests = [("along", along), ("pairs", pairs)];
        Self {
            along: along.as_ref().map(instructions),
            holds: holds.as_ref().map(instructions),
            run: along.as_ref().map(Expr::letters),
            totals: totals.collect(),
            pairs: pairs.as_ref().map(instructions),
            whole: tests.into_iter().filter(|(_, test)| reads_all(test)).map(|(key, _)| key).collect(),
            connects: connects.as_ref().map(instructions),
            pattern: pattern.as_deref().map(Matcher::new),
            builtin: builtin.map(|builtin| match builtin {
                Builtin::Regions { size } => Implied::Regions { size },
                Builtin::Apart => Implied::Apart,
            }),
        }
    }
}

/// A term, which is written as a list of its name and its operands.
enum Instruction {
    Term(Term),
    Call(Function),
}

#[derive(Serialize)]
struct Function {
    name: String,
    /// A letter's place, or the name of another list.
    list: serde_json::Value,
    argument: Option<Vec<Instruction>>,
    maps: bool,
}

fn instructions(expression: &Expr) -> Vec<Instruction> {
    let instruction = |&term: &Term| match term {
        Term::Var(Var::Call(call)) => Instruction::Call(Function::new(&expression.calls[call])),
        term => Instruction::Term(term),
    };
    expression.terms.iter().map(instruction).collect()
}

impl Function {
    fn new(Call { function, list, argument, maps }: &Call) -> Self {
        let list = if let List::Letter(place) = *list { place.into() } else { format!("{list:?}").into() };
        Self {
            name: format!("{function:?}"),
            list,
            argument: argument.as_ref().map(instructions),
            maps: *maps,
        }
    }
}

impl Serialize for Instruction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let term = match self {
            Self::Call(function) => return ("Call", function).serialize(serializer),
            Self::Term(term) => *term,
        };
        match term {
            Term::Number(number) => ("Number", Integer(number)).serialize(serializer),
            Term::Var(Var::Letter(place)) => ("Letter", place).serialize(serializer),
            Term::Var(Var::Total(place)) => ("Total", place).serialize(serializer),
            Term::Var(Var::Bound(place)) => ("Bound", place).serialize(serializer),
            Term::Var(var) => ("Var", format!("{var:?}")).serialize(serializer),
            Term::Abs(a) => ("Abs", a).serialize(serializer),
            Term::Binary(op, a, b) => (format!("{op:?}"), a, b).serialize(serializer),
            Term::If(test, a, b) => ("If", test, a, b).serialize(serializer),
        }
    }
}

#[derive(Serialize)]
struct Matcher {
    /// Whether it sees where one part ends and the next starts.
    boundaries: bool,
    root: Node,
}

#[derive(Serialize)]
#[serde(tag = "kind")]
enum Node {
    Values { ranges: Vec<[Integer; 2]>, negated: bool },
    Boundary,
    Sequence { items: Vec<Node> },
    Either { items: Vec<Node> },
    Repeat { inner: Box<Node>, least: usize, most: Option<usize> },
    Machine { starts: Vec<usize>, accepting: Vec<usize>, moves: Vec<(usize, Node, usize)> },
}

impl Matcher {
    fn new(pattern: &Pattern) -> Self {
        let root = match pattern {
            Pattern::Regex(regex) => Node::of_regex(regex),
            Pattern::Machine(machine) => Node::Machine {
                starts: machine.starts.clone(),
                accepting: machine.accepting.clone(),
                moves: machine
                    .moves
                    .iter()
                    .map(|(from, atom, to)| (*from, Node::of_atom(atom), *to))
                    .collect(),
            },
        };
        Self { boundaries: pattern.reads_boundaries(), root }
    }
}

impl Node {
    fn of_atom(atom: &Atom) -> Self {
        let Atom::Values { ranges, is_negated } = atom else { return Self::Boundary };
        let ranges = ranges.iter().map(|range| [*range.start(), *range.end()].map(Integer)).collect();
        Self::Values { ranges, negated: *is_negated }
    }

    fn of_regex(regex: &Regex) -> Self {
        match regex {
            Regex::Atom(atom) => Self::of_atom(atom),
            Regex::Sequence(items) => Self::Sequence { items: items.iter().map(Self::of_regex).collect() },
            Regex::Either(items) => Self::Either { items: items.iter().map(Self::of_regex).collect() },
            &Regex::Repeat { ref inner, least, most } => {
                Self::Repeat { inner: Box::new(Self::of_regex(inner)), least, most }
            }
        }
    }
}
