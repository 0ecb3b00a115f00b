//! Checks the entries whose places are left to the generator, and finds the places that they choose from.

use super::cells::Repeats;
use super::places::Placer;
use super::rules::RuleMaker;
use super::{sides, unless};
use crate::error::InputError;
use crate::limits;
use crate::model::data::Model;
use crate::model::parts::Rule;
use crate::model::random::{Laying, Place, RandomEntry, RandomKind, Sizes};
use crate::spec::{Amount, ClueSpec, Located, Placement, RandomPlaces, RandomSpec, RuleSpec, Spec};

/// The model has all else but its givens.
pub fn all(model: &Model, spec: &Spec) -> Result<Vec<RandomEntry>, InputError> {
    check_regions(model, spec)?;
    let mut entries: Vec<RandomEntry> = Vec::new();
    for (number, entry) in spec.rules.iter().enumerate() {
        let Placement::Random(random) = &entry.placement else { continue };
        let blame = |error| entry.blame_unplaced(error).in_part(&format!("rules[{number}]"));
        let built = build(model, entry, random).map_err(blame)?;
        if built.covers() && entries.iter().any(RandomEntry::covers) {
            let cure = "keep one, and list several kinds in it, as in `kind: [sum, product]`";
            return Err(blame(InputError::new("two rules cover the board with `tiles` or `runs`", cure)));
        } else if matches!(built.laying, Laying::Runs(_)) && spec.groups.iter().any(|group| group.is_open()) {
            return Err(blame(InputError::new(
                "`runs` does not go with `regions: \"?\"`",
                "keep one of the two",
            )));
        }
        entries.push(built);
    }
    Ok(entries)
}

fn check_size(model: &Model) -> Result<(), InputError> {
    if model.layout.len() > limits::INVENTED_CELLS {
        let what = "the cells of a board whose layout is invented";
        return Err(InputError::limit(what, limits::INVENTED_CELLS, "use a smaller board"));
    } else if model.most_symbols() > limits::INVENTED_SYMBOLS {
        let what = "the symbols of a board whose layout is invented";
        return Err(InputError::limit(what, limits::INVENTED_SYMBOLS, "use fewer symbols"));
    }
    Ok(())
}

fn check_regions(model: &Model, spec: &Spec) -> Result<(), InputError> {
    let (cells, symbols) = (model.layout.len(), model.values.len());
    for (earlier, entry) in spec.groups.iter().filter(|entry| entry.is_open()).enumerate() {
        let checked = if earlier > 0 {
            Err(InputError::new("the model has `regions: \"?\"` twice", "remove one"))
        } else if !cells.is_multiple_of(symbols) {
            let cause = format!("{cells} cells do not fall into regions of {symbols}");
            Err(InputError::new(cause, "give the board a multiple of the number of symbols"))
        } else {
            check_size(model)
        };
        checked.map_err(|error| entry.blame(error).in_part("groups"))?;
    }
    Ok(())
}

fn build(model: &Model, entry: &Located<RuleSpec>, random: &RandomSpec) -> Result<RandomEntry, InputError> {
    check_size(model)?;
    let laying = laying(model, entry, random)?;
    let count = random.count.as_ref().map(|count| amount(count, &laying, model.layout.len())).transpose()?;
    let of_kind = |kind| {
        let mut rule = RuleSpec::clone(entry);
        rule.condition.kind = Some(Clone::clone(kind));
        Located::new(rule, entry.origin())
    };
    let choices = if random.kinds.is_empty() {
        vec![entry.clone()]
    } else {
        random.kinds.iter().map(of_kind).collect()
    };
    let kinds: Vec<RandomKind> =
        choices.into_iter().map(|entry| kind(model, entry, &laying)).collect::<Result<_, _>>()?;
    let names = || kinds.iter().flat_map(|kind| &kind.names);
    let is_spared = model.rules.iter().any(|rule| names().any(|name| rule.condition.unless.contains(name)));
    let built = RandomEntry { kinds, laying, count, is_spared };
    if is_spared && !matches!(built.laying, Laying::Among { .. }) {
        let cure = "lay it with `random: {every: orthogonal}`, or take it out of `unless`";
        return Err(InputError::new("`unless` cannot spare random lines, areas, tiles or runs", cure));
    } else if is_spared && count.is_some_and(|count| count != Amount::All) {
        let cause = "another rule spares these marks by `unless`, so every one that holds is laid";
        return Err(InputError::new(cause, "remove `count`"));
    }
    Ok(built)
}

fn laying(model: &Model, entry: &Located<RuleSpec>, random: &RandomSpec) -> Result<Laying, InputError> {
    let sizes = |low: usize, high: usize, least: usize| -> Result<Sizes, InputError> {
        let cells = model.layout.len();
        let (cause, cure) = if low > high {
            (format!("the range {low}-{high} is empty"), "put the smaller number first")
        } else if low < least {
            (format!("such a place cannot have {low} cell(s)"), "start the range higher, as in `2-5`")
        } else if low > cells {
            (format!("the board has no room for {low} cells"), "start the range lower")
        } else {
            return Ok(low..=high.min(cells));
        };
        Err(random.places.error(cause, cure))
    };
    let among = |placement: Placement| {
        let placed = Located::new(RuleSpec { placement, ..RuleSpec::clone(entry) }, entry.origin());
        let listed = Placer::new(model, false).place(&placed, Repeats::Allowed)?.taken;
        let places =
            listed.into_iter().map(|listed| Place { cells: listed.cells, ends: listed.ends }).collect();
        Ok::<_, InputError>(places)
    };
    let (places, is_outside): (Vec<Place>, bool) = match &*random.places {
        &RandomPlaces::Tiles(low, high) => {
            let (sizes, cells) = (sizes(low, high, 1)?, model.layout.len());
            if model.cages().next().is_none() && cells.div_ceil(*sizes.end()) > cells / low {
                return Err(random
                    .places
                    .error(format!("no tiles of that size add up to {cells} cells"), "widen the range"));
            }
            return Ok(Laying::Tiles(sizes));
        }
        &RandomPlaces::Areas(low, high) => return sizes(low, high, 1).map(Laying::Areas),
        &RandomPlaces::Lines(low, high) => return sizes(low, high, 2).map(Laying::Lines),
        &RandomPlaces::Runs(low, high) => return sizes(low, high, 2).map(Laying::Runs),
        RandomPlaces::Every(every) => (among(Placement::Every(every.clone()))?, false),
        RandomPlaces::Each(sets) => (among(Placement::Each(sets.clone()))?, false),
        RandomPlaces::EachGroup => (among(Placement::EachGroup)?, false),
        RandomPlaces::Outside(seen_from) => (sides::lines(&model.layout, seen_from), true),
    };
    if places.is_empty() {
        return Err(random
            .places
            .error("the rule has no place to choose from", "name some that the board has"));
    }
    Ok(Laying::Among { places, is_outside })
}

fn amount(count: &Located<Amount>, laying: &Laying, cells: usize) -> Result<Amount, InputError> {
    let (cause, cure) = match (**count, laying) {
        (_, Laying::Tiles(_) | Laying::Runs(_)) => (
            "`tiles` and `runs` cover the board, so they take no `count`".to_owned(),
            "remove it, or use `areas`",
        ),
        (Amount::All, Laying::Areas(_) | Laying::Lines(_)) => (
            "there is no end to `lines` or `areas`".to_owned(),
            "give a number or a range, as in `count: 6-9`",
        ),
        (Amount::Between(low, high), _) if low > high => {
            (format!("the range {low}-{high} is empty"), "put the smaller number first")
        }
        (Amount::Between(low, _), Laying::Among { places, .. }) if low > places.len() => {
            (format!("there are only {} such places", places.len()), "ask for fewer, or for `all`")
        }
        (Amount::Between(low, _), Laying::Areas(sizes) | Laying::Lines(sizes))
            if low > cells / sizes.start() =>
        {
            (format!("the board has no room for {low} places of {} cells", sizes.start()), "ask for fewer")
        }
        (amount, _) => return Ok(amount),
    };
    Err(count.error(cause, cure))
}

fn kind(model: &Model, entry: Located<RuleSpec>, laying: &Laying) -> Result<RandomKind, InputError> {
    let mut maker = RuleMaker::new(model);
    let condition = maker.condition(&entry)?;
    if !condition.unless.is_empty() {
        return Err(InputError::new(
            "a rule with `unless` cannot be laid at random",
            "place it with `every`",
        ));
    }
    let sample = match sample(model, &mut maker, &entry, laying) {
        Ok(rules) => rules,
        // Without its regions yet, the board cannot tell whether a rule that reads them fits.
        Err(_) if model.has_open_regions() => Vec::new(),
        Err(_) if condition.parts.is_some() && !matches!(laying, Laying::Among { .. }) => {
            let cure =
                "derive them with `split`, or choose among shapes that have a `|`, with `random: {every: …}`";
            return Err(InputError::new(
                format!("the {} needs parts, which such places lack", condition.name()),
                cure,
            ));
        }
        Err(error) => return Err(error),
    };
    let rules = unless::with_alternatives(&sample);
    let names =
        condition.kinds.iter().chain(rules.iter().flat_map(|rule| &rule.condition.kinds)).cloned().collect();
    let has_use_for_clue = sample.is_empty() || rules.iter().any(|rule| rule.condition.logic.uses_clue());
    let is_open = condition.clue == Some(ClueSpec::Open);
    if is_open && !has_use_for_clue && entry.condition.clue.is_some() {
        let mut rule = RuleSpec::clone(&entry);
        rule.condition.clue = None;
        return kind(model, Located::new(rule, entry.origin()), laying);
    }
    Ok(RandomKind {
        names,
        is_distinct: condition.distinct,
        is_open,
        has_length: condition.length.is_some(),
        entry,
    })
}

/// The rule in the first place that it can be put on; or else the error of the first.
fn sample<'m>(
    model: &Model,
    maker: &mut RuleMaker<'m>,
    entry: &'m Located<RuleSpec>,
    laying: &Laying,
) -> Result<Vec<Rule>, InputError> {
    let places: Vec<Place> = match laying {
        Laying::Among { places, .. } => places.clone(),
        Laying::Tiles(sizes) | Laying::Areas(sizes) | Laying::Lines(sizes) | Laying::Runs(sizes) => {
            sizes.clone().map(|size| model.layout.cells().take(size).collect::<Vec<_>>().into()).collect()
        }
    };
    let first = maker.rules(entry, &places[0]);
    first.or_else(|error| places[1..].iter().find_map(|place| maker.rules(entry, place).ok()).ok_or(error))
}
