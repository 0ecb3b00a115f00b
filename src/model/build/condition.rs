//! Works out what a rule says: its own keys, on top of those of its kind.

use crate::error::{InputError, one_line, quote, suggest};
use crate::limits;
use crate::model::expr::{self, Expr, Place, Term, Var};
use crate::model::parts::{Condition, Logic, Look, Total};
use crate::spec::read::kinds::{self, Kinds};
use crate::spec::{CONDITION_KEYS, ConditionSpec, PLACE_KEYS, Text};

/// Each total is a number in every state of the rule's automaton. `docs/rules.md` states the limit.
const MOST_TOTALS: usize = 64;

/// Checks a definition, whether or not a rule uses it.
pub fn check_kind(name: &Text, kinds: &Kinds) -> Result<(), InputError> {
    if CONDITION_KEYS.contains(&name.as_str()) || PLACE_KEYS.contains(&name.as_str()) {
        let cause = format!("a kind cannot be called {}, which is a key of rules", quote(name));
        return Err(name.error(cause, "rename it"));
    }
    resolve(&ConditionSpec::of_kind(name.clone()), kinds).map(drop)
}

/// A bundled kind is sound until some of its keys are replaced. So an error in its text has no place, and the caller
/// blames what replaced them.
pub fn resolve(own: &ConditionSpec, kinds: &Kinds) -> Result<Condition, InputError> {
    merge(own, kinds).map_err(|error| match &own.kind {
        Some(kind) if error.file() == Some(kinds::FILE) => {
            InputError::new(format!("in the kind {}, {}", quote(kind), error.cause()), error.cure())
        }
        _ => error,
    })
}

fn merge(own: &ConditionSpec, kinds: &Kinds) -> Result<Condition, InputError> {
    let chain = Chain::new(own, kinds)?;
    let starts = chain.nearest(|link| &link.start).map_or(&[][..], Vec::as_slice);
    let steps = chain.nearest(|link| &link.step).map_or(&[][..], Vec::as_slice);
    let along = chain.nearest(|link| &link.along);
    let holds = chain.nearest(|link| &link.holds);

    let names: Vec<&str> = starts.iter().map(|(name, _)| name.as_str()).collect();
    let logic = Logic {
        totals: totals(starts, steps, &names)?,
        along: along.map(|along| run_test(along, &names)).transpose()?,
        holds: holds.map(|holds| expression(holds, Place::Holds, &names)).transpose()?,
    };
    let written: Vec<&str> = along.into_iter().chain(holds).map(|text| text.as_str()).collect();
    let look = Look {
        style: chain.nearest(|link| &link.draw).copied(),
        text: chain.nearest(|link| &link.text).map(|text| one_line(text)),
        description: chain.description().map(one_line),
        totals: totals_in_words(starts, steps),
        ..Look::default()
    };
    Ok(Condition {
        kind: own.kind.as_deref().cloned(),
        says: one_line(&written.join(" and ")),
        distinct: chain.nearest(|link| &link.distinct).is_some_and(|&distinct| distinct),
        logic,
        clue: chain.nearest(|link| &link.clue).copied(),
        length: chain.nearest(|link| &link.length).copied(),
        look,
    })
}

/// A condition, then its kind, then the kind that this builds on, and so on.
struct Chain<'s>(Vec<&'s ConditionSpec>);

impl<'s> Chain<'s> {
    fn new(own: &'s ConditionSpec, kinds: &Kinds<'s>) -> Result<Self, InputError> {
        let mut links = vec![own];
        let mut followed = Vec::new();
        while let Some(name) = &links[links.len() - 1].kind {
            // A definition that names itself builds on the bundled kind that it replaces.
            let definition = match followed.iter().filter(|&&earlier| earlier == name).count() {
                _ if followed.len() > limits::NESTING => None,
                0 => kinds.find(name),
                1 => kinds::bundled(name),
                _ => None,
            };
            links.push(definition.ok_or_else(|| no_such_kind(name, kinds))?);
            followed.push(name);
        }
        Ok(Self(links))
    }

    fn nearest<T>(&self, key: impl Fn(&'s ConditionSpec) -> &'s Option<T>) -> Option<&'s T> {
        self.0.iter().find_map(|link| key(link).as_ref())
    }

    /// Words for what a kind said no longer hold once something nearer says otherwise.
    fn description(&self) -> Option<&'s str> {
        let link = self.0.iter().find(|link| link.description.is_some() || has_logic(link))?;
        link.description.as_deref()
    }
}

fn has_logic(ConditionSpec { distinct, along, start, step, holds, .. }: &ConditionSpec) -> bool {
    distinct.is_some() || along.is_some() || start.is_some() || step.is_some() || holds.is_some()
}

fn no_such_kind(name: &Text, kinds: &Kinds) -> InputError {
    if kinds.find(name).is_some() {
        let cause = format!("the kind {} builds on itself, or on too many others", quote(name));
        name.error(cause, "write its keys out")
    } else {
        name.error(format!("unknown kind {}", quote(name)), suggest(name, kinds.names()))
    }
}

fn expression(text: &Text, place: Place, totals: &[&str]) -> Result<Expr, InputError> {
    expr::parse(text, place, totals).map_err(|(offset, error)| text.blame_at(offset, error))
}

/// The expression of `along`.
fn run_test(text: &Text, totals: &[&str]) -> Result<Expr, InputError> {
    let test = expression(text, Place::Along, totals)?;
    if test.letters() == 0 {
        return Err(text.error("`along` mentions no cell", "call the cells of a run `a`, `b`, `c`…"));
    }
    Ok(test)
}

/// `names` are those of `starts`.
fn totals(starts: &[(Text, i64)], steps: &[(Text, Text)], names: &[&str]) -> Result<Vec<Total>, InputError> {
    if let Some((name, _)) = starts.get(MOST_TOTALS) {
        return Err(name.blame(InputError::limit(
            "a rule's totals",
            MOST_TOTALS,
            "split the rule into several",
        )));
    }
    let mut totals = Vec::new();
    for (place, (name, start)) in starts.iter().enumerate() {
        check_total_name(name)?;
        check_new(name, &starts[..place])?;
        let step = match step_of(name, steps) {
            Some(step) => expression(step, Place::Step, names)?,
            None => Expr { terms: vec![Term::Var(Var::Total(place))] },
        };
        totals.push(Total { start: *start, step });
    }
    for (place, (name, _)) in steps.iter().enumerate() {
        if !names.contains(&name.as_str()) {
            let cause = format!("the total {} has no `start`", quote(name));
            return Err(name.error(cause, "give it one, as in `start: {seen: 0}`"));
        }
        check_new(name, &steps[..place])?;
    }
    Ok(totals)
}

fn check_total_name(name: &Text) -> Result<(), InputError> {
    let is_word = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if expr::is_reserved(name) || !is_word {
        let cure = "use letters, digits and `_`, and not a built-in name such as `sum`, `x` or `a`";
        return Err(name.error(format!("a total cannot be called {}", quote(name)), cure));
    }
    Ok(())
}

fn check_new<T>(name: &Text, earlier: &[(Text, T)]) -> Result<(), InputError> {
    if earlier.iter().any(|(other, _)| other == name) {
        return Err(name.error(format!("the total {} appears twice", quote(name)), "give each its own name"));
    }
    Ok(())
}

fn step_of<'s>(name: &Text, steps: &'s [(Text, Text)]) -> Option<&'s Text> {
    steps.iter().find(|(other, _)| other == name).map(|(_, step)| step)
}

fn totals_in_words(starts: &[(Text, i64)], steps: &[(Text, Text)]) -> String {
    let in_words = |(name, start): &(Text, i64)| {
        let step = step_of(name, steps)?;
        Some(format!("{name} starts at {start} and at each cell becomes {}", step.trim()))
    };
    let totals: Vec<String> = starts.iter().filter_map(in_words).collect();
    one_line(&totals.join("; "))
}
