//! Checks the entries whose places are left to the generator, and finds the places that they choose from.

use super::cells::Repeats;
use super::places::Placer;
use super::rules::RuleMaker;
use super::sides;
use crate::error::InputError;
use crate::limits;
use crate::model::data::Model;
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
    let count = random.count.as_ref().map(|count| amount(count, &laying)).transpose()?;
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
    let kinds = choices.into_iter().map(|entry| kind(model, entry, &laying)).collect::<Result<_, _>>()?;
    Ok(RandomEntry { kinds, laying, count })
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
        &RandomPlaces::Tiles(low, high) => return sizes(low, high, 1).map(Laying::Tiles),
        &RandomPlaces::Areas(low, high) => return sizes(low, high, 1).map(Laying::Areas),
        &RandomPlaces::Lines(low, high) => return sizes(low, high, 2).map(Laying::Lines),
        &RandomPlaces::Runs(low, high) => return sizes(low, high, 2).map(Laying::Runs),
        RandomPlaces::Every(every) => (among(Placement::Every(every.clone()))?, false),
        RandomPlaces::Each(sets) => (among(Placement::Each(sets.clone()))?, false),
        RandomPlaces::Outside(seen_from) => (sides::lines(&model.layout, seen_from), true),
    };
    if places.is_empty() {
        return Err(random
            .places
            .error("the rule has no place to choose from", "name some that the board has"));
    }
    Ok(Laying::Among { places, is_outside })
}

fn amount(count: &Located<Amount>, laying: &Laying) -> Result<Amount, InputError> {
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
    // Without its regions yet, the board cannot tell whether a rule that reads them fits.
    if !model.has_open_regions() {
        check_fit(model, &mut maker, &entry, laying)?;
    }
    Ok(RandomKind {
        names: condition.kinds.clone(),
        is_distinct: condition.distinct,
        is_open: condition.clue == Some(ClueSpec::Open),
        has_length: condition.length.is_some(),
        entry,
    })
}

/// The error of the first place, unless the rule can be put on some.
fn check_fit<'m>(
    model: &Model,
    maker: &mut RuleMaker<'m>,
    entry: &'m Located<RuleSpec>,
    laying: &Laying,
) -> Result<(), InputError> {
    let samples: Vec<Place> = match laying {
        Laying::Among { places, .. } => places.clone(),
        Laying::Tiles(sizes) | Laying::Areas(sizes) | Laying::Lines(sizes) | Laying::Runs(sizes) => {
            sizes.clone().map(|size| model.layout.cells().take(size).collect::<Vec<_>>().into()).collect()
        }
    };
    let mut first_error = None;
    for place in samples {
        match maker.rules(entry, &place) {
            Ok(_) => return Ok(()),
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    first_error.map_or(Ok(()), Err)
}
