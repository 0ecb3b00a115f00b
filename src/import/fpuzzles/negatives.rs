//! The rules for the neighbours that have no mark between them.

use std::collections::BTreeSet;

use super::field::Field;
use crate::error::InputError;
use crate::spec::{ClueSpec, ConditionSpec, RuleSpec, Shape, Text};

/// A dot of any colour and value spares its pair from the negative forms of both colours.
const PLAIN_DOTS: [&str; 2] = ["white-dot", "black-dot"];
const VALUED_DOTS: [&str; 2] = ["difference-dot", "ratio-dot"];

/// Fog is switched on in the same list, and changes no solution.
const FOG: [&str; 2] = ["foglight", "fogofwar"];

/// The rules that `negative` and `nonconsecutive` add to these.
pub fn rules(
    negative: Field,
    is_nonconsecutive: bool,
    marks: &[RuleSpec],
) -> Result<Vec<RuleSpec>, InputError> {
    let names = negative.list()?;
    let is_known = |name| ["ratio", "xv"].contains(&name) || FOG.contains(&name);
    if let Some(unknown) = names.iter().find(|name| !is_known(name.text())) {
        return Err(unknown.is_not("`ratio` or `xv`"));
    }
    let has = |wanted| names.iter().any(|name| name.text() == wanted);
    let of_kind = |kind| {
        let conditions = marks.iter().map(|rule| &rule.condition);
        conditions.filter(move |condition| condition.kind.as_deref().is_some_and(|own| own == kind))
    };

    // Each ratio that a dot shows is barred elsewhere, and that of the plain dot if no dot shows any.
    let number =
        |dot: &ConditionSpec| if let Some(ClueSpec::Number(ratio)) = dot.clue { Some(ratio) } else { None };
    let ratios: BTreeSet<i64> = of_kind("ratio-dot").filter_map(number).filter(|_| has("ratio")).collect();
    let bars_doubles = has("ratio") && (ratios.is_empty() || of_kind("black-dot").next().is_some());
    let plain = match (is_nonconsecutive, bars_doubles) {
        (true, true) => Some("no-dot"),
        (true, false) => Some("no-white-dot"),
        (false, true) => Some("no-black-dot"),
        (false, false) => None,
    };
    let valued = ratios.into_iter().map(|ratio| ConditionSpec::of_kind("no-ratio-dot").clue(ratio));
    let mut conditions: Vec<_> = plain.map(ConditionSpec::of_kind).into_iter().chain(valued).collect();

    let more_dots: Vec<&str> =
        VALUED_DOTS.into_iter().filter(|kind| of_kind(kind).next().is_some()).collect();
    for condition in conditions.iter_mut().filter(|_| !more_dots.is_empty()) {
        condition.unless = Some(PLAIN_DOTS.iter().chain(&more_dots).map(|&kind| Text::from(kind)).collect());
    }
    conditions.extend(has("xv").then(|| ConditionSpec::of_kind("no-xv")));
    Ok(conditions.into_iter().map(|condition| condition.on_every(Shape::Orthogonal)).collect())
}
