//! `Pair` and `PairX`, whose key has a bit for each two values. A familiar relation is written as people would.

use super::draft::{Draft, Said};
use super::rule::Rule;
use super::text::{self, Item};
use crate::error::one_line;
use crate::spec::{ConditionSpec, Style};

/// An expression in `a` and `b`, in which `K` stands for a number, and what it means.
type Relation = (&'static str, fn(i64, i64, i64) -> bool);

/// The simplest come first.
const FAMILIAR: [Relation; 27] = [
    ("a == b", |a, b, _| a == b),
    ("a != b", |a, b, _| a != b),
    ("a < b", |a, b, _| a < b),
    ("a <= b", |a, b, _| a <= b),
    ("a > b", |a, b, _| a > b),
    ("a >= b", |a, b, _| a >= b),
    ("a % 2 != b % 2", |a, b, _| a % 2 != b % 2),
    ("abs(a - b) >= K", |a, b, k| (a - b).abs() >= k),
    ("abs(a - b) == K", |a, b, k| (a - b).abs() == k),
    ("abs(a - b) != K", |a, b, k| (a - b).abs() != k),
    ("abs(a - b) <= K", |a, b, k| (a - b).abs() <= k),
    ("a + b == K", |a, b, k| a + b == k),
    ("a + b != K", |a, b, k| a + b != k),
    ("a + b <= K", |a, b, k| a + b <= k),
    ("a + b >= K", |a, b, k| a + b >= k),
    ("b == a + K", |a, b, k| b == a + k),
    ("a == b + K", |a, b, k| a == b + k),
    ("b == K * a", |a, b, k| b == k * a),
    ("a == K * b", |a, b, k| a == k * b),
    ("a == K * b or b == K * a", |a, b, k| a == k * b || b == k * a),
    ("a != K * b and b != K * a", |a, b, k| a != k * b && b != k * a),
    ("a % K == b % K", |a, b, k| a % k == b % k),
    ("a % K != b % K", |a, b, k| a % k != b % k),
    ("(a + b) % K == 0", |a, b, k| (a + b) % k == 0),
    ("a * b == K", |a, b, k| a * b == k),
    ("a != b and abs(a - b) <= K", |a, b, k| a != b && (a - b).abs() <= k),
    ("a < b and a % K == b % K", |a, b, k| a < b && a % k == b % k),
];

/// The bundled kinds that say no more than a relation, of neighbours or of all pairs. Dots, X and V are not among
/// them, since a strict puzzle spares only those that ISS calls so.
const BUNDLED: [(&str, bool, &str); 7] = [
    ("a == b", false, "equal"),
    ("a < b", false, "thermo"),
    ("a <= b", false, "slow-thermo"),
    ("a % 2 != b % 2", false, "parity"),
    ("abs(a - b) >= 5", false, "whisper"),
    ("a == b", true, "equal"),
    ("abs(a - b) >= 2", true, "nabner"),
];

/// The first forms of the two types have `-` and `_` exchanged in their keys.
pub fn pair(draft: &mut Draft, item: &Item) -> Said {
    let is_of_all_pairs = item.name.ends_with('X');
    let exchanged = |c| match c {
        '-' => '_',
        '_' => '-',
        _ => c,
    };
    let key: String = if item.name.starts_with("Binary") {
        item.arg(0).chars().map(exchanged).collect()
    } else {
        item.arg(0).into()
    };
    let values = draft.board.values.clone();
    let bits = text::key_bits(item, &key)?;
    if bits.iter().skip(values.len() * values.len()).any(|&bit| bit) {
        return Err(
            item.error("has a key for more values than the puzzle has", "make it again for this `Shape`")
        );
    }
    let place = |value: i64| (value - values[0]) as usize;
    let allows = |a, b| bits.get(place(a) * values.len() + place(b)).is_some_and(|&bit| bit);
    if is_of_all_pairs && !agree(&values, allows, |a, b| allows(b, a)) {
        return Err(
            item.error("has a relation that depends on the order", "use `Pair`, or a symmetric relation")
        );
    }
    let number = draft.kinds.number_of(&key);
    let mut expression = None;
    let mut rules = Vec::new();
    for (name, words) in text::named_lists(item.args_from(1)) {
        let source = format!("Pair {is_of_all_pairs} {number} {name}");
        let kind = draft.kinds.recall(&source).unwrap_or_else(|| {
            let expression = expression.get_or_insert_with(|| in_words(&values, allows));
            kind(draft, source, &name, expression, is_of_all_pairs)
        });
        rules.push(Rule::on(kind, draft.cells(item, words)?));
    }
    Ok(rules)
}

fn kind(
    draft: &mut Draft,
    source: String,
    name: &str,
    expression: &str,
    is_of_all_pairs: bool,
) -> ConditionSpec {
    if let Some((.., kind)) = BUNDLED.iter().find(|known| (known.0, known.1) == (expression, is_of_all_pairs))
    {
        return draft.kinds.named(kind);
    }
    let line = ConditionSpec::new().draw(Style::Line);
    let (condition, pairs) = if is_of_all_pairs {
        (line.pairs(expression), "any two")
    } else {
        (line.along(expression), "neighbours")
    };
    let name = one_line(name);
    let (title, words) = match name.as_str() {
        "" => ("relation", format!("{pairs} a and b have {expression}")),
        name => (name, format!("{name}: {pairs} a and b have {expression}")),
    };
    draft.kinds.make(source, title, condition.description(words))
}

fn agree(values: &[i64], one: impl Fn(i64, i64) -> bool, other: impl Fn(i64, i64) -> bool) -> bool {
    values.iter().all(|&a| values.iter().all(|&b| one(a, b) == other(a, b)))
}

fn in_words(values: &[i64], allows: impl Fn(i64, i64) -> bool + Copy) -> String {
    let highest = values[values.len() - 1];
    for (expression, means) in FAMILIAR {
        let mut numbers = 1..=if expression.contains('K') { highest * highest } else { 1 };
        if let Some(k) = numbers.find(|&k| agree(values, allows, |a, b| means(a, b, k))) {
            return expression.replace('K', &k.to_string());
        }
    }
    // Values of `a` that allow the same values of `b` share a case.
    let mut cases: Vec<(Vec<i64>, Vec<i64>)> = Vec::new();
    for &a in values {
        let seconds: Vec<i64> = values.iter().copied().filter(|&b| allows(a, b)).collect();
        match cases.iter_mut().find(|(_, known)| *known == seconds) {
            Some((firsts, _)) => firsts.push(a),
            None => cases.push((vec![a], seconds)),
        }
    }
    cases.retain(|(_, seconds)| !seconds.is_empty());
    let case = |(firsts, seconds): &(Vec<i64>, Vec<i64>)| {
        format!("{} and {}", among('a', firsts), among('b', seconds))
    };
    if cases.is_empty() {
        "a < b and b < a".to_owned()
    } else {
        cases.iter().map(case).collect::<Vec<_>>().join(" or ")
    }
}

/// The test that a letter has one of some values.
pub fn among(letter: char, values: &[i64]) -> String {
    match values {
        [only] => format!("{letter} == {only}"),
        _ => format!("{letter} in {values:?}"),
    }
}
