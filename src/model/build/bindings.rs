//! Works out the names under a rule's `for`.

use crate::error::{InputError, quote};
use crate::limits;
use crate::model::data::Model;
use crate::model::expr::{self, Meaning, Names, Place, Term, Var};
use crate::model::parts::Source;
use crate::spec::Text;

/// With more, the combinations would be past the limit unless nearly all had one number.
const MOST_NAMES: usize = 64;

/// The words for lists that depend on where a rule is.
const SOURCES: [(&str, Source); 3] =
    [("clue", Source::Clue), ("symbols", Source::Symbols), ("places", Source::Places)];

/// Adds each name to `names`, as a number if it has just one. Gives the list of each of the others.
pub fn bind<'s>(
    bindings: &'s [(Text, Vec<Text>)],
    names: &mut Names<'s>,
    model: &Model,
) -> Result<Vec<Vec<Source>>, InputError> {
    if let Some((name, _)) = bindings.get(MOST_NAMES) {
        return Err(name.blame(InputError::limit(
            "names under `for`",
            MOST_NAMES,
            "split the rule into several",
        )));
    }
    let mut lists = Vec::new();
    for (name, words) in bindings {
        if !expr::is_free_name(name) || names.bound.iter().any(|(earlier, _)| earlier == &name.as_str()) {
            let cure =
                "use letters, digits and `_`, and not an earlier name or a built-in one such as `x` or `a`";
            return Err(name.error(format!("a name under `for` cannot be {}", quote(name)), cure));
        }
        let mut list = Vec::new();
        for word in words {
            match model
                .layout
                .layer_named(word.trim())
                .filter(|_| !SOURCES.iter().any(|(known, _)| *known == word.trim()))
            {
                Some(layer) => list
                    .extend(model.layers[layer].values.iter().map(|&value| Source::Numbers(value..=value))),
                None => list.push(source(word, names)?),
            }
        }
        let meaning = match list.as_slice() {
            [_] if !names.has_own_size && comes_to_size(&words[0], names) => Meaning::Size,
            [Source::Numbers(range)] if range.start() == range.end() => Meaning::Number(*range.start()),
            _ => {
                lists.push(list);
                Meaning::Varying(lists.len() - 1)
            }
        };
        names.bound.push((name, meaning));
    }
    Ok(lists)
}

/// Whether the word is `size`, or an `if` that chooses it. A rule is then the very same as if it said `size`, so a
/// player's saved progress, which is found by its rules, outlasts a kind's gaining such a name.
fn comes_to_size(word: &Text, names: &Names) -> bool {
    let Ok(expression) = expr::parse(word, Place::For, names) else { return false };
    let (mut values, mut term) = (Vec::new(), expression.root());
    let _ = expression.evaluate(&mut values, |_| Ok(names.values.len() as i64));
    while let Term::If(test, then, otherwise) = expression.terms[term] {
        term = if values[test] == Ok(0) { otherwise } else { then };
    }
    expression.terms[term] == Term::Var(Var::Size)
}

fn source(word: &Text, names: &Names) -> Result<Source, InputError> {
    if let Some((_, source)) = SOURCES.iter().find(|(known, _)| *known == word.trim()) {
        return Ok(source.clone());
    }
    let Some((low, high)) = word.split_once("..") else {
        let number = constant(word, word, names)?;
        let is_range = word.split_once('-').is_some_and(|ends| {
            [ends.0, ends.1]
                .iter()
                .all(|end| !end.is_empty() && end.bytes().all(|byte| byte.is_ascii_digit()))
        });
        if is_range {
            return Err(word.error(format!("{} is a subtraction", quote(word)), "write a range as `1..4`"));
        }
        return Ok(Source::Numbers(number..=number));
    };
    let (low, high) = (constant(word, low, names)?, constant(word, high, names)?);
    if low > high {
        return Err(word.error(format!("the range {} is empty", quote(word)), "put the smaller number first"));
    } else if high.abs_diff(low) >= limits::COMBINATIONS as u64 {
        return Err(word.blame(limits::too_many_combinations()));
    }
    Ok(Source::Numbers(low..=high))
}

/// `text` is a slice of `word`.
fn constant(word: &Text, text: &str, names: &Names) -> Result<i64, InputError> {
    let parsed = expr::parse(text, Place::For, names);
    let expression = parsed.map_err(|(offset, error)| word.blame_word(&text[offset..], error))?;
    let value = expression.evaluate(&mut Vec::new(), |_| Ok(names.values.len() as i64));
    value
        .map_err(|_| word.error(format!("{} has no value", quote(text)), "do not divide by zero or overflow"))
}
