//! Works out what a rule says: its own keys, on top of those of its kind.

use std::sync::Arc;

use super::division::Division;
use super::{bindings, look, pattern};
use crate::error::{InputError, one_line, quote};
use crate::model::data::Model;
use crate::model::expr::{self, Expr, List, Meaning, Names, Place, Term, Var};
use crate::model::parts::{Condition, Logic, Look, Total};
use crate::spec::read::kinds::{self, Chain, Kinds};
use crate::spec::{CONDITION_KEYS, ConditionSpec, Located, PLACE_KEYS, PatternSpec, RuleSpec, Text};

/// Each total is a number in every state of the rule's automaton. `docs/rules.md` states the limit.
const MOST_TOTALS: usize = 64;

/// Rules, and whether any one of them will do.
pub type Alternatives<'s> = (&'s [Located<RuleSpec>], bool);

/// What a rule says, and the keys that can be followed only once it has a place.
#[derive(Clone)]
pub struct Resolved<'s> {
    pub condition: Condition,
    pub division: Division<'s>,
    pub alternatives: Option<Alternatives<'s>>,
}

/// Checks a definition, whether or not a rule uses it.
pub fn check_kind(name: &Text, kinds: &Kinds, model: &Model) -> Result<(), InputError> {
    if CONDITION_KEYS.contains(&name.as_str()) || PLACE_KEYS.contains(&name.as_str()) {
        let cause = format!("a kind cannot be called {}, which is a key of rules", quote(name));
        return Err(name.error(cause, "rename it"));
    }
    resolve(&ConditionSpec::of_kind(name.clone()), kinds, model, None).map(drop)
}

/// A bundled kind is sound until some of its keys are replaced. So an error in its text has no place, and the caller
/// blames what replaced them. `size` and `symbols` are those of the layer, if one is given.
pub fn resolve<'s>(
    own: &'s ConditionSpec,
    kinds: &Kinds<'s>,
    model: &Model,
    layer: Option<usize>,
) -> Result<Resolved<'s>, InputError> {
    merge(own, kinds, model, layer).map_err(|error| match &own.kind {
        Some(kind) if error.file() == Some(kinds::FILE) => {
            InputError::new(format!("in the kind {}, {}", quote(kind), error.cause()), error.cure())
        }
        _ => error,
    })
}

fn merge<'s>(
    own: &'s ConditionSpec,
    kinds: &Kinds<'s>,
    model: &Model,
    layer: Option<usize>,
) -> Result<Resolved<'s>, InputError> {
    let chain = Chain::new(own, kinds)?;
    let starts = chain.nearest_list(|link| &link.start);
    let steps = chain.nearest_list(|link| &link.step);
    let along = chain.nearest(|link| &link.along);
    let pairs = chain.nearest(|link| &link.pairs);
    let holds = chain.nearest(|link| &link.holds);
    let matches = chain.nearest(|link| &link.matches);
    let connects = chain.nearest(|link| &link.connects);
    let values = layer.map_or(&model.values, |layer| &model.layers[layer].values);
    let mut names = Names { values, has_own_size: values.len() != model.values.len(), ..Names::default() };
    let bindings = bindings::bind(chain.nearest_list(|link| &link.bindings), &mut names, model)?;
    names.totals = starts.iter().map(|(name, _)| name.as_str()).collect();
    if chain.has_step_nearer_than_bindings() {
        // A rule's own total wins over a name that its kind has under `for`.
        names.bound.retain(|(name, _)| !steps.iter().any(|(total, _)| total.as_str() == *name));
    }
    let logic = Logic {
        totals: totals(starts, steps, &names)?,
        along: along.map(|along| run_test(along, &names)).transpose()?,
        pairs: pairs.map(|pairs| pair_test(pairs, &names)).transpose()?,
        holds: holds.map(|holds| expression(holds, Place::Holds, &names)).transpose()?,
        pattern: matches.map(pattern::pattern).transpose()?.map(Arc::new),
        connects: connects.map(|connects| picking_test(connects, &names)).transpose()?,
        bindings,
        builtin: None,
    };
    let mut written: Vec<String> = along.into_iter().chain(holds).map(Text::to_string).collect();
    written.extend(pairs.map(|pairs| format!("{pairs} for any two")));
    written.extend(matches.map(|pattern| match pattern {
        PatternSpec::Expression(expression) => format!("the values match {expression}"),
        PatternSpec::Automaton { .. } => "an automaton accepts the values".to_owned(),
    }));
    written.extend(connects.map(|connects| format!("the cells where {connects} are connected")));
    let division = Division {
        split: chain.nearest(|link| &link.split).copied(),
        around: chain.nearest(|link| &link.around).map(Vec::as_slice),
        layers: chain.nearest_list(|link| &link.layers),
    };
    let look = Look {
        style: chain.nearest(|link| &link.draw).copied(),
        colour: chain.nearest(|link| &link.colour).map(crate::spec::rgb).transpose()?,
        text: chain.nearest(|link| &link.text).map(|text| one_line(text)),
        description: chain.description().map(|words| with_numbers(one_line(words), &names)),
        totals: totals_in_words(starts, steps),
        bound: look::bound_in_words(chain.nearest_list(|link| &link.bindings)),
        parts: look::parts_in_words(&division),
        layers: look::layers_in_words(division.layers).unwrap_or_default(),
        ..Look::default()
    };
    let clued = chain.clued();
    let clues = clued.and_then(|link| link.clues.clone());
    let condition = Condition {
        kind: own.kind.as_deref().cloned(),
        kinds: chain.kinds().map(Text::to_string).collect(),
        unless: known_kinds(chain.nearest_list(|link| &link.unless), kinds)?,
        says: one_line(&written.join(" and ")),
        distinct: chain.nearest(|link| &link.distinct).is_some_and(|&distinct| distinct),
        logic,
        clue: clued.and_then(|link| link.clue).filter(|_| clues.is_none()),
        clues,
        length: chain.nearest(|link| &link.length).copied(),
        parts: chain.nearest(|link| &link.parts).copied(),
        look,
    };
    Ok(Resolved { condition, division, alternatives: alternatives(&chain)? })
}

fn known_kinds(names: &[Text], kinds: &Kinds) -> Result<Vec<String>, InputError> {
    let known =
        |name: &Text| kinds.find(name).map(|_| name.to_string()).ok_or_else(|| kinds.no_such_kind(name));
    names.iter().map(known).collect()
}

/// The words with `{NAME}` filled in, for each name under `for` that has one number.
fn with_numbers(mut words: String, names: &Names) -> String {
    for (name, meaning) in &names.bound {
        let number = match *meaning {
            Meaning::Number(number) => number,
            Meaning::Size => names.values.len() as i64,
            Meaning::Varying(_) => continue,
        };
        words = words.replace(&format!("{{{name}}}"), &number.to_string());
    }
    if names.has_own_size { words.replace("{size}", &names.values.len().to_string()) } else { words }
}

fn alternatives<'s>(chain: &Chain<'s>) -> Result<Option<Alternatives<'s>>, InputError> {
    match (chain.nearest(|link| &link.any), chain.nearest(|link| &link.all)) {
        (Some(_), Some(_)) => Err(InputError::new(
            "the rule has both `any` and `all`",
            "make the `any` one of the rules under `all`",
        )),
        (any, all) => Ok(any.or(all).map(|rules| (rules.as_slice(), any.is_some()))),
    }
}

fn expression(text: &Text, place: Place, names: &Names) -> Result<Expr, InputError> {
    expr::parse(text, place, names).map_err(|(offset, error)| text.blame_at(offset, error))
}

/// The expression of `along`.
fn run_test(text: &Text, names: &Names) -> Result<Expr, InputError> {
    let test = expression(text, Place::Along, names)?;
    if test.letters() == 0 {
        return Err(text.error("`along` mentions no cell", "call the cells of a run `a`, `b`, `c`…"));
    }
    Ok(test)
}

fn pair_test(text: &Text, names: &Names) -> Result<Expr, InputError> {
    let test = expression(text, Place::Along, names)?;
    if test.letters() != 2 {
        return Err(text.error("`pairs` is not about two cells", "call them `a` and `b`"));
    }
    Ok(test)
}

/// The expression of `where`.
fn picking_test(text: &Text, names: &Names) -> Result<Expr, InputError> {
    let test = expression(text, Place::Where, names)?;
    if test.reads_values_of(|list| list != List::Clue) {
        return Err(text.error("`where` looks at other cells", "pick each cell by its own value, `x`"));
    }
    Ok(test)
}

/// `names` has those of `starts`.
fn totals(starts: &[(Text, i64)], steps: &[(Text, Text)], names: &Names) -> Result<Vec<Total>, InputError> {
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
        if names.bound.iter().any(|(bound, _)| *bound == name.as_str()) {
            return Err(name.error(format!("{} is a name under `for` too", quote(name)), "rename the total"));
        }
        let step = match step_of(name, steps) {
            Some(step) => expression(step, Place::Step, names)?,
            None => Expr { terms: vec![Term::Var(Var::Total(place))], calls: Vec::new() },
        };
        totals.push(Total { start: *start, step });
    }
    for (place, (name, _)) in steps.iter().enumerate() {
        if !names.totals.contains(&name.as_str()) {
            let cause = format!("the total {} has no `start`", quote(name));
            return Err(name.error(cause, "give it one, as in `start: {seen: 0}`"));
        }
        check_new(name, &steps[..place])?;
    }
    Ok(totals)
}

fn check_total_name(name: &Text) -> Result<(), InputError> {
    if !expr::is_free_name(name) {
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
