//! Reads an expression by precedence climbing. An error comes with the byte offset to point at.

use super::calls::{FUNCTIONS, Function, List};
use super::terms::{Call, Expr, Op, Term, Var};
use crate::error::{InputError, quote, suggest};
use crate::limits;

/// Which key an expression is under, which decides the names it may use.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Along,
    Step,
    Holds,
    Where,
    For,
}

/// What a name under `for` stands for.
#[derive(Clone, Copy)]
pub enum Meaning {
    Number(i64),
    /// Another name for `size`.
    Size,
    /// By its place among the names that have several numbers.
    Varying(usize),
}

/// What an expression may name besides the built-in words.
#[derive(Default)]
pub struct Names<'n> {
    pub totals: Vec<&'n str>,
    pub bound: Vec<(&'n str, Meaning)>,
    /// Those of `symbols`.
    pub values: &'n [i64],
    /// Whether they are not as many as the board's.
    pub has_own_size: bool,
}

const ON_CELLS: &[Place] = &[Place::Along, Place::Step, Place::Holds, Place::Where];
const ANYWHERE: &[Place] = &[Place::Along, Place::Step, Place::Holds, Place::Where, Place::For];
const LETTERS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];
const WORDS: [&str; 7] = ["abs", "min", "max", "if", "and", "or", "not"];
const NAMES: [(&str, Var, &[Place]); 10] = [
    ("x", Var::X, &[Place::Step, Place::Where]),
    ("i", Var::I, &[Place::Step, Place::Where]),
    ("last", Var::Last, &[Place::Holds]),
    ("sum", Var::Sum, &[Place::Holds]),
    ("product", Var::Product, &[Place::Holds]),
    ("lowest", Var::Lowest, &[Place::Holds]),
    ("highest", Var::Highest, &[Place::Holds]),
    ("clue", Var::Clue, ON_CELLS),
    ("n", Var::N, ON_CELLS),
    ("size", Var::Size, ANYWHERE),
];

const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const NEGATION: u8 = 7;
const OPERATORS: [(&str, Op, u8); 13] = [
    ("or", Op::Or, 1),
    ("and", Op::And, 2),
    ("==", Op::Equal, COMPARISON),
    ("!=", Op::Unequal, COMPARISON),
    ("<", Op::Less, COMPARISON),
    ("<=", Op::AtMost, COMPARISON),
    (">", Op::Greater, COMPARISON),
    (">=", Op::AtLeast, COMPARISON),
    ("+", Op::Add, 5),
    ("-", Op::Subtract, 5),
    ("*", Op::Multiply, 6),
    ("/", Op::Divide, 6),
    ("%", Op::Remainder, 6),
];

/// Whether a model may give this name to something of its own.
pub fn is_free_name(name: &str) -> bool {
    let is_word = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_word && !is_reserved(name)
}

fn is_reserved(name: &str) -> bool {
    LETTERS.contains(&name) || WORDS.contains(&name) || NAMES.iter().any(|(known, ..)| *known == name)
}

type Parsed<T> = Result<T, (usize, InputError)>;

pub fn parse(text: &str, place: Place, names: &Names) -> Parsed<Expr> {
    let (terms, calls) = (Vec::new(), Vec::new());
    let mut parser =
        Parser { text, at: 0, token: "", place, names, terms, calls, is_mapping: false, depth: 0 };
    parser.advance();
    parser.binary(0)?;
    if !parser.token.is_empty() {
        return Err(parser.unexpected("an operator"));
    }
    Ok(Expr { terms: parser.terms, calls: parser.calls })
}

struct Parser<'t> {
    text: &'t str,
    /// Where the current token starts.
    at: usize,
    /// Empty at the end.
    token: &'t str,
    place: Place,
    names: &'t Names<'t>,
    terms: Vec<Term>,
    calls: Vec<Call>,
    /// Whether this is within the argument of a function that gives `x` and `i` their meaning.
    is_mapping: bool,
    depth: usize,
}

impl<'t> Parser<'t> {
    fn advance(&mut self) {
        let rest = self.rest();
        self.at = self.text.len() - rest.len();
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let paired =
            ["==", "!=", "<=", ">=", "&&", "||", "**", "<>"].iter().any(|pair| rest.starts_with(pair));
        let sign = if paired { 2 } else { rest.chars().next().map_or(0, char::len_utf8) };
        self.token = &rest[..if word > 0 { word } else { sign }];
    }

    fn take(&mut self, token: &str) -> bool {
        let found = self.token == token;
        if found {
            self.advance();
        }
        found
    }

    fn push(&mut self, term: Term) -> usize {
        self.terms.push(term);
        self.terms.len() - 1
    }

    fn error(&self, cause: impl Into<String>, cure: impl Into<String>) -> (usize, InputError) {
        (self.at, InputError::new(cause, cure))
    }

    fn unexpected(&self, wanted: &str) -> (usize, InputError) {
        let cure = match self.token {
            "=" => "compare with `==`",
            "&&" | "&" => "write `and`",
            "||" => "write `or`",
            "!" => "write `not`",
            "<>" | "≠" => "write `!=`",
            "**" | "^" => "there are no powers: multiply instead",
            "|" => "write `or`, or `abs(…)` for a distance",
            "" if wanted == "`)`" => {
                "close the bracket; inside `{…}`, put quotes around an expression that has commas"
            }
            _ => "an expression looks like `abs(a - b) != 1 and sum <= clue`",
        };
        let found = if self.token.is_empty() { "the end".to_owned() } else { quote(self.token) };
        self.error(format!("expected {wanted}, found {found}"), cure)
    }

    /// Operands joined by operators that bind at least as tightly as `loosest`.
    fn binary(&mut self, loosest: u8) -> Parsed<usize> {
        let mut left = self.operand(loosest)?;
        let mut compared = false;
        while let Some((op, binding)) = self.operator().filter(|&(_, binding)| binding >= loosest) {
            if std::mem::replace(&mut compared, binding == COMPARISON) && binding == COMPARISON {
                return Err(self.error("comparisons cannot be chained", "write `a < b and b < c`"));
            }
            self.advance();
            left = match op {
                Some(op) => {
                    let right = self.binary(binding + 1)?;
                    self.push(Term::Binary(op, left, right))
                }
                None => self.membership(left)?,
            };
        }
        Ok(left)
    }

    /// The operator that comes next, which is `None` for `in`, and how tightly it binds.
    fn operator(&self) -> Option<(Option<Op>, u8)> {
        let plain = OPERATORS.iter().find(|&&(sign, ..)| sign == self.token);
        plain
            .map(|&(_, op, binding)| (Some(op), binding))
            .or((self.token == "in").then_some((None, COMPARISON)))
    }

    /// The list after `in`, as a comparison with each of its members.
    fn membership(&mut self, value: usize) -> Parsed<usize> {
        let members = if self.place == Place::For && self.take("symbols") {
            self.names.values.iter().map(|&member| self.push(Term::Number(member))).collect()
        } else if self.take("[") {
            let members = self.arguments()?;
            if !self.take("]") {
                return Err(self.unexpected("`]`"));
            }
            members
        } else {
            let cure = "write `v in [1, 4, 7]`; for a part or a clue, write `count(a, v) > 0`";
            return Err(self.error("`in` needs a list of numbers", cure));
        };
        let mut found = self.push(Term::Binary(Op::Equal, value, members[0]));
        for &member in &members[1..] {
            let is_this = self.push(Term::Binary(Op::Equal, value, member));
            found = self.push(Term::Binary(Op::Or, found, is_this));
        }
        Ok(found)
    }

    /// One or more, with commas between.
    fn arguments(&mut self) -> Parsed<Vec<usize>> {
        let mut arguments = vec![self.nested(0)?];
        while self.take(",") {
            arguments.push(self.nested(0)?);
        }
        Ok(arguments)
    }

    /// What comes after the current token.
    fn rest(&self) -> &'t str {
        self.text[self.at + self.token.len()..].trim_start()
    }

    fn nested(&mut self, loosest: u8) -> Parsed<usize> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err((
                self.at,
                InputError::limit("nesting", limits::NESTING, "split the expression into several rules"),
            ));
        }
        let inner = self.binary(loosest)?;
        self.depth -= 1;
        Ok(inner)
    }

    fn close(&mut self) -> Parsed<()> {
        if self.take(")") { Ok(()) } else { Err(self.unexpected("`)`")) }
    }

    fn operand(&mut self, loosest: u8) -> Parsed<usize> {
        let token = self.token;
        let term = if loosest <= NOT && self.take("not") {
            let inner = self.nested(NOT)?;
            Term::Binary(Op::Equal, inner, self.push(Term::Number(0)))
        } else if self.take("-") {
            let inner = self.nested(NEGATION)?;
            Term::Binary(Op::Subtract, self.push(Term::Number(0)), inner)
        } else if self.take("(") {
            let inner = self.nested(0)?;
            return self.close().map(|()| inner);
        } else if WORDS[..4].contains(&token) {
            return self.call();
        } else if let Some(&(_, function, usage)) =
            FUNCTIONS.iter().find(|(name, ..)| *name == token && self.rest().starts_with('('))
        {
            self.call_on_list(function, usage)?
        } else if token.starts_with(char::is_numeric) {
            let cure = "write a whole number below 2^63, and `*` to multiply";
            let number = crate::text::narrow(token)
                .parse()
                .map_err(|_| self.error(format!("{} is not a number", quote(token)), cure))?;
            self.advance();
            Term::Number(number)
        } else if token.starts_with(|c: char| c.is_alphabetic() || c == '_') && !WORDS.contains(&token) {
            let term = self.name()?;
            self.advance();
            term
        } else {
            return Err(self.unexpected("a number, a name or `(`"));
        };
        Ok(self.push(term))
    }

    fn call(&mut self) -> Parsed<usize> {
        let (function, at) = (self.token, self.at);
        self.advance();
        if !self.take("(") {
            return Err(self.unexpected("`(`"));
        }
        let arguments = self.arguments()?;
        self.close()?;
        let wrong = |usage| {
            (at, InputError::new(format!("`{function}` cannot take {} value(s)", arguments.len()), usage))
        };
        match (function, arguments.as_slice()) {
            ("abs", &[inner]) => Ok(self.push(Term::Abs(inner))),
            ("abs", _) => Err(wrong("write `abs(v)`")),
            ("if", &[test, a, b]) => Ok(self.push(Term::If(test, a, b))),
            ("if", _) => Err(wrong("write `if(test, v, w)`")),
            _ => {
                let op = if function == "min" { Op::Min } else { Op::Max };
                Ok(arguments[1..]
                    .iter()
                    .fold(arguments[0], |left, &right| self.push(Term::Binary(op, left, right))))
            }
        }
    }

    fn call_on_list(&mut self, function: Function, usage: &str) -> Parsed<Term> {
        let (name, at) = (self.token, self.at);
        let wrong =
            |cause: &str| (at, InputError::new(format!("`{name}` {cause}"), format!("write {usage}")));
        self.advance();
        self.advance();
        let extreme = match function {
            Function::Lowest => self.names.values.iter().min(),
            Function::Highest => self.names.values.iter().max(),
            _ => None,
        };
        if let Some(&value) = extreme.filter(|_| self.token == "symbols" && self.rest().starts_with(')')) {
            self.advance();
            return self.close().map(|()| Term::Number(value));
        } else if self.place == Place::For {
            return Err((
                at,
                InputError::new(format!("`{name}` has no meaning under this key"), "use it in `holds`"),
            ));
        }
        let list = self.list(function);
        let has_argument = if list.is_some() { self.take(",") } else { self.token != ")" };
        let list = list.unwrap_or(List::Whole);
        if has_argument && !function.allows_argument() {
            return Err(wrong("takes only a letter"));
        } else if !has_argument && function.needs_argument() {
            return Err(wrong("needs a value"));
        } else if list == List::Clue && matches!(function, Function::Row | Function::Column) {
            return Err(wrong("needs cells"));
        }
        let has_x = self.is_mapping || matches!(self.place, Place::Step | Place::Where);
        let may_map = !has_x && (function.folds() || function.tests());
        let argument = if has_argument { Some(self.argument(may_map)?) } else { None };
        if self.token == "," {
            return Err(wrong("takes one list, and one value"));
        }
        self.close()?;
        let uses_x = |argument: &Expr| argument.mentions(Var::X) || argument.mentions(Var::I);
        let maps = may_map && argument.as_ref().is_some_and(uses_x);
        let is_misread = |argument: &&Expr| function.folds() || function.tests() && is_test(argument);
        if argument.as_ref().filter(is_misread).is_some() && !maps {
            return Err(match (has_x, function.folds()) {
                (true, _) => wrong("cannot give `x` a meaning here, where it has one"),
                (false, false) => wrong("has a test without `x`"),
                (false, true) => {
                    let cure = format!(
                        "write {usage}; for single values there are `a + b`, `min(a, b)` and `max(a, b)`"
                    );
                    (
                        at,
                        InputError::new(
                            format!("`{name}` takes one list, and perhaps an expression of `x`"),
                            cure,
                        ),
                    )
                }
            });
        } else if function == Function::Number && argument.as_ref().is_some_and(|base| base.letters() > 0) {
            return Err(wrong("takes its digits as one list"));
        }
        self.calls.push(Call { function, list, argument, maps });
        Ok(Term::Var(Var::Call(self.calls.len() - 1)))
    }

    /// Takes the list that a call starts with, if it does. One word alone is the value, where that is needed.
    fn list(&mut self, function: Function) -> Option<List> {
        let letter = LETTERS.iter().position(|&letter| letter == self.token);
        let list = match self.token {
            "clue" => List::Clue,
            "x" if self.place == Place::Step => List::Current,
            _ => List::Letter(letter.filter(|_| self.place != Place::Where)?),
        };
        let is_list =
            self.rest().starts_with(',') || self.rest().starts_with(')') && !function.needs_argument();
        is_list.then(|| {
            self.advance();
            list
        })
    }

    /// An argument is an expression of its own, since it may be worked out many times.
    fn argument(&mut self, may_map: bool) -> Parsed<Expr> {
        let outer = (std::mem::take(&mut self.terms), std::mem::take(&mut self.calls), self.is_mapping);
        self.is_mapping |= may_map;
        self.nested(0)?;
        let terms = std::mem::replace(&mut self.terms, outer.0);
        let calls = std::mem::replace(&mut self.calls, outer.1);
        self.is_mapping = outer.2;
        Ok(Expr { terms, calls })
    }

    fn known(&self) -> impl Iterator<Item = (&'t str, Term)> + '_ {
        let is_in = |places: &[Place]| places.contains(&self.place);
        let has_letters = is_in(&[Place::Along, Place::Step, Place::Holds]);
        let has_totals = is_in(&[Place::Step, Place::Holds]);
        let letters = LETTERS.into_iter().zip((0..).map(Var::Letter)).filter(move |_| has_letters);
        let totals = self.names.totals.iter().copied().zip((0..).map(Var::Total)).filter(move |_| has_totals);
        let is_mapped = |var| self.is_mapping && matches!(var, Var::X | Var::I);
        let built_in = NAMES.iter().filter(move |&&(_, var, places)| is_in(places) || is_mapped(var));
        let vars = letters.chain(totals).chain(built_in.map(|&(name, var, _)| (name, var)));
        let bound = self.names.bound.iter().filter_map(|&(name, meaning)| match meaning {
            Meaning::Number(number) => Some((name, Term::Number(number))),
            Meaning::Size => Some((name, Term::Var(Var::Size))),
            Meaning::Varying(place) => {
                (self.place != Place::For).then_some((name, Term::Var(Var::Bound(place))))
            }
        });
        let term = |var| match var {
            Var::Size if self.names.has_own_size => Term::Number(self.names.values.len() as i64),
            _ => Term::Var(var),
        };
        vars.map(move |(name, var)| (name, term(var))).chain(bound)
    }

    fn name(&self) -> Parsed<Term> {
        self.known().find(|&(name, _)| name == self.token).map(|(_, term)| term).ok_or_else(|| {
            let names = self.known().map(|(name, _)| name);
            let is_bound = self.names.bound.iter().any(|&(name, _)| name == self.token);
            if is_reserved(self.token) || is_bound || self.names.totals.contains(&self.token) {
                return self.error(
                    format!("{} has no meaning under this key", quote(self.token)),
                    suggest("", names),
                );
            }
            let is_called = self.rest().starts_with('(');
            let functions = FUNCTIONS.iter().filter(|_| is_called).map(|&(name, ..)| name);
            let cure = match FUNCTIONS.iter().find(|(name, ..)| *name == self.token) {
                Some((.., usage)) => format!("write {usage}"),
                None => suggest(self.token, names.chain(WORDS[..4].iter().copied()).chain(functions)),
            };
            self.error(format!("unknown name {}", quote(self.token)), cure)
        })
    }
}

/// Whether its result is only true or false.
fn is_test(expression: &Expr) -> bool {
    let is_testing = |op| OPERATORS.iter().any(|&(_, known, binding)| known == op && binding <= COMPARISON);
    matches!(expression.terms[expression.root()], Term::Binary(op, ..) if is_testing(op))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::expr::terms::{Fault, Value};

    fn value(text: &str) -> Value {
        parse(text, Place::Holds, &Names::default()).unwrap().evaluate(&mut Vec::new(), |_| Ok(3))
    }

    #[test]
    fn operators_bind_and_round_as_documented() {
        for (text, expected) in [
            ("1 + 2 * 3 - 4", 3),
            ("10 - 3 - 2", 5),
            ("-7 / 2", -4),
            ("7 / -2", -4),
            ("-7 / -2", 3),
            ("-7 % 3", 2),
            ("7 % -3", -2),
            ("not 1 == 2", 1),
            ("not 0 and 0", 0),
            ("1 or 0 and 0", 1),
            ("5 and 7", 1),
            ("min(4, a, 5) + max(1) + abs(- -2 - 4)", 6),
            ("(a > 2) + (a >= 4) + (a != 3) + (a <= 3)", 2),
            ("0 and 1 / 0", 0),
            ("1 or 9223372036854775807 + 1", 1),
            ("if(a, 8, 1 % 0)", 8),
            ("a + 1 in [2, 2 * 2] and not a in [1]", 1),
        ] {
            assert_eq!(value(text), Ok(expected), "{text}");
        }
        assert_eq!(value("1 / 0 or 1"), Err(Fault::Undefined));
        assert_eq!(value("(-9223372036854775807 - 1) / -1"), Err(Fault::Overflow));
        assert_eq!(value(&["1"; 200_000].join("+")), Ok(200_000));
    }
}
