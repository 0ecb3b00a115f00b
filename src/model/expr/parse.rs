//! Reads an expression by precedence climbing. An error comes with the byte offset to point at.

use super::terms::{Expr, Op, Term, Var};
use crate::error::{InputError, quote, suggest};
use crate::limits;

/// Which key an expression is under, which decides the names it may use.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Along,
    Step,
    Holds,
}

const ANYWHERE: &[Place] = &[Place::Along, Place::Step, Place::Holds];
const LETTERS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];
const WORDS: [&str; 7] = ["abs", "min", "max", "if", "and", "or", "not"];
const NAMES: [(&str, Var, &[Place]); 10] = [
    ("x", Var::X, &[Place::Step]),
    ("i", Var::I, &[Place::Step]),
    ("last", Var::Last, &[Place::Holds]),
    ("sum", Var::Sum, &[Place::Holds]),
    ("product", Var::Product, &[Place::Holds]),
    ("lowest", Var::Lowest, &[Place::Holds]),
    ("highest", Var::Highest, &[Place::Holds]),
    ("clue", Var::Clue, ANYWHERE),
    ("n", Var::N, ANYWHERE),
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

pub fn is_reserved(name: &str) -> bool {
    LETTERS.contains(&name) || WORDS.contains(&name) || NAMES.iter().any(|(known, ..)| *known == name)
}

type Parsed<T> = Result<T, (usize, InputError)>;

pub fn parse(text: &str, place: Place, totals: &[&str]) -> Parsed<Expr> {
    let mut parser = Parser { text, at: 0, token: "", place, totals, terms: Vec::new(), depth: 0 };
    parser.advance();
    parser.binary(0)?;
    if !parser.token.is_empty() {
        return Err(parser.unexpected("an operator"));
    }
    Ok(Expr { terms: parser.terms })
}

struct Parser<'t> {
    text: &'t str,
    /// Where the current token starts.
    at: usize,
    /// Empty at the end.
    token: &'t str,
    place: Place,
    totals: &'t [&'t str],
    terms: Vec<Term>,
    depth: usize,
}

impl<'t> Parser<'t> {
    fn advance(&mut self) {
        let rest = self.text[self.at + self.token.len()..].trim_start();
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
        while let Some(&(_, op, binding)) =
            OPERATORS.iter().find(|&&(sign, _, binding)| sign == self.token && binding >= loosest)
        {
            if std::mem::replace(&mut compared, binding == COMPARISON) && binding == COMPARISON {
                return Err(self.error("comparisons cannot be chained", "write `a < b and b < c`"));
            }
            self.advance();
            let right = self.binary(binding + 1)?;
            left = self.push(Term::Binary(op, left, right));
        }
        Ok(left)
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
        } else if token.starts_with(char::is_numeric) {
            let cure = "write a whole number below 2^63, and `*` to multiply";
            let number = crate::text::narrow(token)
                .parse()
                .map_err(|_| self.error(format!("{} is not a number", quote(token)), cure))?;
            self.advance();
            Term::Number(number)
        } else if token.starts_with(|c: char| c.is_alphabetic() || c == '_') && !WORDS.contains(&token) {
            let var = self.name()?;
            self.advance();
            Term::Var(var)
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
        let mut arguments = vec![self.nested(0)?];
        while self.take(",") {
            arguments.push(self.nested(0)?);
        }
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

    fn known(&self) -> impl Iterator<Item = (&'t str, Var)> + '_ {
        let letters = LETTERS.into_iter().zip((0..).map(Var::Letter)).filter(|_| self.place != Place::Step);
        let totals =
            self.totals.iter().copied().zip((0..).map(Var::Total)).filter(|_| self.place != Place::Along);
        let names = NAMES
            .iter()
            .filter(|(.., places)| places.contains(&self.place))
            .map(|&(name, var, _)| (name, var));
        letters.chain(totals).chain(names)
    }

    fn name(&self) -> Parsed<Var> {
        self.known().find(|&(name, _)| name == self.token).map(|(_, var)| var).ok_or_else(|| {
            let names = self.known().map(|(name, _)| name);
            if is_reserved(self.token) || self.totals.contains(&self.token) {
                self.error(format!("{} has no meaning under this key", quote(self.token)), suggest("", names))
            } else {
                self.error(
                    format!("unknown name {}", quote(self.token)),
                    suggest(self.token, names.chain(WORDS[..4].iter().copied())),
                )
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::expr::terms::{Fault, Value};

    fn value(text: &str) -> Value {
        parse(text, Place::Holds, &[]).unwrap().evaluate(&mut Vec::new(), |_| Ok(3))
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
        ] {
            assert_eq!(value(text), Ok(expected), "{text}");
        }
        assert_eq!(value("1 / 0 or 1"), Err(Fault::DivisionByZero));
        assert_eq!(value("(-9223372036854775807 - 1) / -1"), Err(Fault::Overflow));
        assert_eq!(value(&["1"; 200_000].join("+")), Ok(200_000));
    }
}
