//! Reads where a rule applies: on cells, on each of some sets, wherever a shape fits, or at random.

use super::groups;
use super::scalars::{self, located};
use crate::error::{InputError, quote};
use crate::spec::parts::{
    ALL, Amount, EACH_GROUP, Every, Located, Placement, RandomPlaces, RandomSpec, SHAPE_WORDS, SIDES, Shape,
    Text,
};
use crate::spec::yaml::{Map, Node};
use crate::text::narrow;

/// `cells` and `random` are the values of those keys, or of what stands for them. `kinds` is a list under `kind`.
pub fn placement(
    rule: &Node,
    keys: &Map,
    [cells, random, kinds]: [Option<&Node>; 3],
) -> Result<Placement, InputError> {
    check_strays(keys)?;
    if let (Some(kinds), None) = (kinds, random) {
        return Err(
            kinds.error("only a rule with `random` can choose among kinds", "name one kind, or use `any`")
        );
    }
    match (cells, keys.get("each"), keys.get("every"), random) {
        (Some(cells), None, None, None) => scalars::cells(cells).map(Placement::Cells),
        (None, Some(each), None, None) if each.as_text() == Some(EACH_GROUP) => Ok(Placement::EachGroup),
        (None, Some(each), None, None) => groups::entry(each).map(Placement::Each),
        (None, None, Some(shapes), None) => every(shapes, keys).map(Placement::Every),
        (None, None, None, Some(random)) => at_random(random, kinds).map(Placement::Random),
        (None, None, None, None) => Ok(Placement::Unplaced),
        _ => Err(rule.error(
            "the rule has more than one place",
            "keep one of the cell list, `each`, `every` and `random`",
        )),
    }
}

fn check_strays(keys: &Map) -> Result<(), InputError> {
    match keys.get("except").or(keys.get("wrap")).filter(|_| keys.get("every").is_none()) {
        Some(stray) => Err(stray.error("`except` and `wrap` go only with `every`", "remove it")),
        None => Ok(()),
    }
}

fn at_random(node: &Node, kinds: Option<&Node>) -> Result<RandomSpec, InputError> {
    const EXAMPLE: &str = "random: {lines: 3-6}";
    const SORTS: [&str; 7] = ["tiles", "areas", "lines", "runs", "outside", "every", "each"];
    let keys = node.map(EXAMPLE)?.only(&[&SORTS[..], &["count", "except", "wrap"]].concat())?;
    check_strays(&keys)?;
    let mut sorts = keys.entries.iter().filter(|entry| SORTS.contains(&entry.name));
    let (Some(sort), None) = (sorts.next(), sorts.next()) else {
        let cure = format!("give just one of {}, as in `{EXAMPLE}`", SORTS.join(", "));
        return Err(node.error("`random` does not say what the places are like", cure));
    };
    let sized = |make: fn(usize, usize) -> RandomPlaces| range(sort.value).map(|(low, high)| make(low, high));
    let places = match sort.name {
        "tiles" => sized(RandomPlaces::Tiles)?,
        "areas" => sized(RandomPlaces::Areas)?,
        "lines" => sized(RandomPlaces::Lines)?,
        "runs" => sized(RandomPlaces::Runs)?,
        "every" => RandomPlaces::Every(every(sort.value, &keys)?),
        "each" if sort.value.as_text() == Some(EACH_GROUP) => RandomPlaces::EachGroup,
        "each" => RandomPlaces::Each(groups::entry(sort.value)?),
        _ => {
            let sides = sort.value.one_or_many("outside: [left, top]")?.iter();
            let sides = sides.map(|side| scalars::choice(side, "side", "outside: left", &SIDES));
            RandomPlaces::Outside(sides.collect::<Result<_, _>>()?)
        }
    };
    let count = keys.get("count").map(amount).transpose()?;
    Ok(RandomSpec {
        places: located(places, sort.value),
        count,
        kinds: kinds.map_or(Ok(Vec::new()), kind_list)?,
    })
}

fn kind_list(node: &Node) -> Result<Vec<Text>, InputError> {
    const EXAMPLE: &str = "kind: [white-dot, black-dot]";
    match node.list(EXAMPLE)? {
        [] => Err(node.error("the list of kinds is empty", format!("write it like `{EXAMPLE}`"))),
        kinds => kinds.iter().map(|kind| scalars::text(kind, EXAMPLE)).collect(),
    }
}

fn amount(node: &Node) -> Result<Located<Amount>, InputError> {
    if node.as_text() == Some(ALL) {
        return Ok(located(Amount::All, node));
    }
    range(node).map(|(low, high)| located(Amount::Between(low, high), node))
}

/// Reads `2-5`, or one number.
fn range(node: &Node) -> Result<(usize, usize), InputError> {
    let text = narrow(node.text("2-5")?);
    let (low, high) = text.split_once(['-', '–']).unwrap_or((&text, &text));
    let ends = low.trim().parse().ok().zip(high.trim().parse().ok());
    ends.ok_or_else(|| {
        node.error(format!("{} is not a number or a range", quote(&text)), "write it like `4` or `2-5`")
    })
}

fn every(node: &Node, keys: &Map) -> Result<Every, InputError> {
    let wrap = keys.get("wrap").map_or(Ok(false), |wrap| wrap.flag("wrap: true"))?;
    let shapes = node.one_or_many("every: [r1c1 r1c2, r1c1 r2c1]")?;
    let shapes = shapes.iter().map(shape).collect::<Result<_, _>>()?;
    let except =
        keys.get("except").map_or(Ok(&[][..]), |lists| lists.list("except: [r1c1 r1c2, r5c5 r6c5]"))?;
    let except = except.iter().map(scalars::cells).collect::<Result<_, _>>()?;
    Ok(Every { shapes: located(shapes, node), wrap, except })
}

fn shape(node: &Node) -> Result<Located<Shape>, InputError> {
    let shape = match scalars::keyword(node, &SHAPE_WORDS) {
        Some(pair) => pair,
        None => Shape::Like(scalars::cells(node)?),
    };
    Ok(located(shape, node))
}
