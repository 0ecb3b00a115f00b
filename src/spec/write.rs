//! Writes a spec as one YAML file that needs no other.

use std::collections::BTreeMap;
use std::fmt::Write;

use indexmap::IndexMap;

use super::parts::{
    ALIKE, ALL, Amount, Area, Cells, ClueSpec, ConditionSpec, Definition, EACH_GROUP, Every, GROUP_WORDS,
    GroupSpec, KeyOrder, LATTICES, LAYER_STYLES, LayerSpec, LayoutSpec, Located, Move, OPEN, PartsSpec,
    PatternSpec, Placement, RANDOM_KEY, RandomPlaces, RandomSpec, RuleSpec, SHAPE_WORDS, SIDES, SPLIT_WORDS,
    STYLES, Shape, Spec, Split, SymbolsSpec, Text, VIEWS, default_values,
};
use super::yaml::write::{Output, entry, item, scalar};
use crate::board::{Lattice, Point};

/// The indentation of the entries of `groups`, `define` and `rules`.
const MARGIN: &str = "  ";

/// A rule's or a kind's keys, with their values.
type Keys<'s> = Vec<(&'s str, Output)>;

/// The spec is one that a model was built from. `rules` stand in for its own, and `givens` has each filled cell's place
/// and symbol. `on_layers` has the word and the spelling of each filled cell of a layer.
pub fn yaml<'r>(
    spec: &Spec,
    rules: impl Iterator<Item = &'r RuleSpec>,
    givens: impl Iterator<Item = (Point, usize)>,
    on_layers: impl Iterator<Item = (String, &'r str)>,
) -> String {
    let spellings = spec.symbols.spellings();
    let mut out = String::new();
    for (key, value) in heading(spec, &spellings) {
        out += &entry("", key, &value);
    }
    out += &section("layers", spec.layers.iter().map(|one| entry(MARGIN, &one.name, &layer(one))));
    out += &section("groups", spec.groups.iter().map(|sets| item(MARGIN, &group(sets))));
    out += &section("define", definitions(&spec.definitions));
    out += &section("rules", rules.map(|placed| item(MARGIN, &rule(placed))));
    put_givens(&mut out, &spellings, givens, on_layers);
    out
}

/// Leaves out what goes without saying, and what the spec shares with a bundled `parent` that has its layout and its
/// first groups. A `picture` takes the place of its givens.
pub fn brief(spec: &Spec, parent: Option<(&str, &Spec)>, picture: Option<&str>) -> String {
    let spellings = spec.symbols.spellings();
    let mut out = entry("", "name", &Output::exact(&spec.name));
    if !spec.description.is_empty() {
        out += &entry("", "description", &Output::wrapped(&spec.description));
    }
    out.extend(parent.map(|(name, _)| entry("", "extends", &Output::exact(name))));
    let is_own = |key: &str| match key {
        "symbols" => parent.is_none_or(|(_, parent)| parent.symbols.spellings() != spellings),
        "grid" | "layout" | "lattice" => parent.is_none(),
        _ => key == "values",
    };
    for (key, value) in heading(spec, &spellings).into_iter().filter(|(key, _)| is_own(key)) {
        out += &entry("", key, &value);
    }
    out += &section("layers", spec.layers.iter().map(|one| entry(MARGIN, &one.name, &layer(one))));
    let groups = &spec.groups[parent.map_or(0, |(_, parent)| parent.groups.len())..];
    if !groups.is_empty() {
        out += &entry("", "groups", &Output::list(groups.iter().map(|sets| group(sets))));
    }
    out += &section("define", definitions(&spec.definitions));
    out += &section("rules", spec.rules.iter().map(|placed| item(MARGIN, &rule(placed))));
    let givens = spec.givens.iter().map(|given| (given.cells.to_string(), Output::exact(&given.symbol)));
    let listed = (!spec.givens.is_empty()).then(|| Output::Map(givens.collect()).spread_if_long());
    out.extend(picture.map(Output::lines).or(listed).map(|givens| entry("", "givens", &givens)));
    out
}

/// An entry of `rules`, on one line. It fits into a list of either style.
pub fn rule_line(placed: &RuleSpec) -> String {
    let written = rule(placed);
    let is_one_pair = matches!(&written, Output::Map(keys) if keys.len() == 1);
    let line = written.line();
    if is_one_pair { line["{".len()..line.len() - "}".len()].to_owned() } else { line }
}

/// An entry of `groups`, on one line.
pub fn group_line(sets: &GroupSpec) -> String {
    group(sets).line()
}

/// A scalar, in quotes if it needs them.
pub fn text_line(text: &str) -> String {
    scalar(text).into_owned()
}

/// They are most of what the generator writes, so they go straight into the text.
fn put_givens<'s>(
    out: &mut String,
    spellings: &[String],
    givens: impl Iterator<Item = (Point, usize)>,
    on_layers: impl Iterator<Item = (String, &'s str)>,
) {
    let symbols: Vec<_> = spellings.iter().map(|spelling| scalar(spelling)).collect();
    *out += "givens: {";
    let mut separator = "";
    for (point, symbol) in givens {
        // Writing to a `String` cannot fail.
        let _ = write!(out, "{separator}{point}: {}", symbols[symbol]);
        separator = ", ";
    }
    for (cell, symbol) in on_layers {
        out.extend([separator, &scalar(&cell), ": ", &scalar(symbol)]);
        separator = ", ";
    }
    *out += "}\n";
}

/// Nothing, if there are no entries.
fn section(key: &str, entries: impl Iterator<Item = String>) -> String {
    let lines: String = entries.collect();
    if lines.is_empty() { lines } else { format!("{key}:\n{lines}") }
}

/// The keys up to the groups.
fn heading(spec: &Spec, spellings: &[String]) -> Keys<'static> {
    let mut keys = vec![("format", Output::Number(1)), ("name", Output::exact(&spec.name))];
    if !spec.description.is_empty() {
        keys.push(("description", Output::exact(&spec.description)));
    }
    keys.push(("symbols", symbols(spellings)));
    if let Some(values) = spec.values.as_deref()
        && *values != default_values(spellings)
    {
        keys.push(("values", numbers(values)));
    }
    keys.push(layout(&spec.layout));
    if spec.lattice != Lattice::default() {
        keys.push(("lattice", word_for(&spec.lattice, &LATTICES)));
    }
    keys
}

fn symbols(spellings: &[String]) -> Output {
    let counts_from_one = spellings.iter().zip(1..).all(|(spelling, number)| *spelling == number.to_string());
    if counts_from_one {
        Output::Number(spellings.len() as i64)
    } else {
        Output::List(spellings.iter().map(|spelling| Output::exact(spelling)).collect())
    }
}

fn numbers(numbers: &[i64]) -> Output {
    Output::List(numbers.iter().copied().map(Output::Number).collect())
}

fn layer(layer: &LayerSpec) -> Output {
    let LayerSpec { name: _, symbols, values, cells, regions, equal, draw, description } = layer;
    let symbols = symbols.as_deref().map(|symbols| match symbols {
        SymbolsSpec::Numbers(range) => Output::Exact(format!("{}-{}", range.start(), range.end())),
        SymbolsSpec::Names(_) => self::symbols(&symbols.spellings()),
    });
    let cells = cells.as_deref().map(|&(rows, columns)| match rows {
        1 => Output::Number(columns as i64),
        _ => size(rows, columns),
    });
    Output::map(present([
        ("symbols", symbols),
        ("values", values.as_deref().map(|values| numbers(values))),
        ("cells", cells),
        ("regions", regions.as_deref().copied().map(Output::Number)),
        ("equal", equal.map(flag)),
        ("draw", draw.map(|style| word_for(&style, &LAYER_STYLES))),
        ("description", description.as_deref().map(Output::lines)),
    ]))
}

/// The keys that have a value.
fn present<const N: usize>(
    keys: [(&'static str, Option<Output>); N],
) -> impl Iterator<Item = (&'static str, Output)> {
    keys.into_iter().filter_map(|(key, value)| Some((key, value?)))
}

fn layout(layout: &LayoutSpec) -> (&'static str, Output) {
    match layout {
        LayoutSpec::Picture(picture) => ("layout", Output::lines(picture)),
        LayoutSpec::Grid(areas) => match areas.as_slice() {
            [area] if area.top_left == (0, 0) => ("grid", size(area.rows, area.columns)),
            _ => ("grid", Output::List(areas.iter().map(|area| corners(area)).collect())),
        },
    }
}

fn size(rows: usize, columns: usize) -> Output {
    Output::Exact(format!("{rows}x{columns}"))
}

fn corners(&Area { top_left: (top, left), rows, columns }: &Area) -> Output {
    Output::Exact(format!("r{}c{}-r{}c{}", top + 1, left + 1, top + rows, left + columns))
}

/// The word that stands for `meaning`, which must have one.
fn word_for<T: PartialEq>(meaning: &T, words: &[(&str, T)]) -> Output {
    let (word, _) = words.iter().find(|(_, known)| known == meaning).expect("each has its word");
    Output::exact(word)
}

fn cell_list(cells: &Cells) -> Output {
    match cells.as_text() {
        Some(text) => Output::lines(text),
        None => Output::List(cells.items.iter().map(|item| Output::lines(item)).collect()),
    }
}

/// Whether the list, written bare, would be read as one of these keywords.
fn is_mistakable<T>(cells: &Cells, words: &[(&str, T)]) -> bool {
    cells.as_text().is_some_and(|text| words.iter().any(|(word, _)| *word == text.as_str()))
}

fn group(group: &GroupSpec) -> Output {
    match group {
        GroupSpec::Rows | GroupSpec::Columns | GroupSpec::Diagonals | GroupSpec::Slants => {
            word_for(group, &GROUP_WORDS)
        }
        GroupSpec::Boxes(sides) => Output::map([("boxes", size(sides.0, sides.1))]),
        GroupSpec::Regions(picture) => Output::map([("regions", Output::lines(picture))]),
        GroupSpec::Listed { cells, name: Some(name) } => {
            Output::map([("cells", cell_list(cells)), ("name", Output::exact(name))])
        }
        GroupSpec::Listed { cells, name: None } => {
            let needs_key = is_mistakable(cells, &GROUP_WORDS) || is_mistakable(cells, &[(EACH_GROUP, ())]);
            if needs_key { Output::map([("cells", cell_list(cells))]) } else { cell_list(cells) }
        }
    }
}

/// The entry for the last definition of each name, in the order of the names as written.
fn definitions(definitions: &[Located<Definition>]) -> impl Iterator<Item = String> {
    let by_name: BTreeMap<_, &Definition> =
        definitions.iter().map(|kind| (scalar(&kind.name), &**kind)).collect();
    by_name.into_values().map(|Definition { name, condition }| {
        let keys = kind_key(condition).into_iter().chain(condition_keys(condition));
        let keys = in_order(keys, &condition.key_order);
        entry(MARGIN, name, &Output::map(keys))
    })
}

fn rule(RuleSpec { placement, condition }: &RuleSpec) -> Output {
    // `{cage: CELLS}` says what `{kind: cage, cells: CELLS}` does.
    let is_short = matches!(placement, Placement::Cells(_)) && !condition.key_order.has("kind");
    let kind = kind_key(condition).filter(|_| !is_short);
    let keys = kind.into_iter().chain(place_keys(placement)).chain(condition_keys(condition));
    let mut keys = in_order(keys, &condition.key_order);
    if let Some(kind) = condition.kind.as_deref().filter(|_| is_short)
        && let Some((key, _)) = keys.iter_mut().find(|(key, _)| *key == "cells")
    {
        *key = kind;
    }
    Output::map(keys)
}

fn in_order(keys: impl Iterator<Item = (&'static str, Output)>, order: &KeyOrder) -> Keys<'static> {
    let mut keys: Keys = keys.collect();
    keys.sort_by_key(|(key, _)| order.rank(key));
    keys
}

fn place_keys(placement: &Placement) -> Keys<'static> {
    match placement {
        Placement::Cells(cells) => vec![("cells", cell_list(cells))],
        Placement::Each(sets) => vec![("each", group(sets))],
        Placement::EachGroup => vec![("each", Output::exact(EACH_GROUP))],
        Placement::Every(every) => every_keys(every),
        Placement::Unplaced => Vec::new(),
        Placement::Random(random) => random_keys(random),
    }
}

fn random_keys(RandomSpec { places, count, kinds }: &RandomSpec) -> Keys<'static> {
    let range = |low: usize, high: usize| {
        Output::Exact(if low == high { low.to_string() } else { format!("{low}-{high}") })
    };
    let mut inner = match &**places {
        &RandomPlaces::Tiles(low, high) => vec![("tiles", range(low, high))],
        &RandomPlaces::Areas(low, high) => vec![("areas", range(low, high))],
        &RandomPlaces::Lines(low, high) => vec![("lines", range(low, high))],
        &RandomPlaces::Runs(low, high) => vec![("runs", range(low, high))],
        RandomPlaces::Outside(sides) => {
            vec![("outside", one_or_many(sides.iter().map(|side| word_for(side, &SIDES))))]
        }
        RandomPlaces::Every(every) => every_keys(every),
        RandomPlaces::Each(sets) => vec![("each", group(sets))],
        RandomPlaces::EachGroup => place_keys(&Placement::EachGroup),
    };
    inner.extend(count.as_deref().map(|count| match *count {
        Amount::Between(low, high) => ("count", range(low, high)),
        Amount::All => ("count", Output::exact(ALL)),
    }));
    let kinds =
        (!kinds.is_empty()).then(|| Output::List(kinds.iter().map(|kind| Output::exact(kind)).collect()));
    present([("kind", kinds), (RANDOM_KEY, Some(Output::map(inner)))]).collect()
}

fn every_keys(Every { shapes, wrap, except }: &Every) -> Keys<'static> {
    let mut shapes: Vec<Output> = shapes.iter().map(|one| shape(one)).collect();
    // A list alone would be read as a list of shapes.
    let is_one_scalar = matches!(shapes.as_slice(), [Output::Exact(_) | Output::Lines(_)]);
    let mut keys = vec![("every", if is_one_scalar { shapes.remove(0) } else { Output::List(shapes) })];
    if *wrap {
        keys.push(("wrap", flag(true)));
    }
    if !except.is_empty() {
        keys.push(("except", Output::List(except.iter().map(cell_list).collect())));
    }
    keys
}

fn shape(shape: &Shape) -> Output {
    match shape {
        Shape::Orthogonal | Shape::Diagonal | Shape::King | Shape::Knight => word_for(shape, &SHAPE_WORDS),
        Shape::Like(cells) if is_mistakable(cells, &SHAPE_WORDS) => Output::List(vec![cell_list(cells)]),
        Shape::Like(cells) => cell_list(cells),
    }
}

fn kind_key(condition: &ConditionSpec) -> Option<(&'static str, Output)> {
    condition.kind.as_ref().map(|kind| ("kind", Output::exact(kind)))
}

/// All but `kind`.
fn condition_keys(condition: &ConditionSpec) -> impl Iterator<Item = (&'static str, Output)> {
    let ConditionSpec {
        kind: _,
        distinct,
        along,
        pairs,
        start,
        step,
        holds,
        matches,
        connects,
        any,
        all,
        bindings,
        clue,
        clues,
        length,
        parts,
        split,
        around,
        layers,
        unless,
        draw,
        colour,
        text,
        description,
        key_order: _,
    } = condition;
    let start =
        start.as_ref().map(|totals| totals.iter().map(|(name, at)| (name.as_str(), Output::Number(*at))));
    let step = step.as_ref().map(|totals| totals.iter().map(|(name, to)| (name.as_str(), Output::lines(to))));
    let clue = clue.as_ref().map(|clue| match clue {
        ClueSpec::Open => Output::exact(OPEN),
        ClueSpec::Number(number) => Output::Number(*number),
    });
    let split = split.map(|split| match split {
        Split::Every(cells) => Output::Number(cells as i64),
        _ => word_for(&split, &SPLIT_WORDS),
    });
    let parts = parts.map(|parts| match parts {
        PartsSpec::Exactly(count) => Output::Number(count),
        PartsSpec::Alike => Output::exact(ALIKE),
    });
    let around = around.as_ref().map(|views| one_or_many(views.iter().map(|view| word_for(view, &VIEWS))));
    let words = |words: &Vec<Text>| one_or_many(words.iter().map(|word| Output::exact(word)));
    let bindings =
        bindings.as_ref().map(|names| names.iter().map(|(name, list)| (name.as_str(), words(list))));
    let rules = |rules: &Vec<Located<RuleSpec>>| {
        Output::List(rules.iter().map(|one| rule(one)).collect()).spread_if_long()
    };
    present([
        ("split", split),
        ("around", around),
        ("layer", layers.as_ref().map(words)),
        ("unless", unless.as_ref().map(words)),
        ("for", bindings.map(Output::map)),
        ("distinct", distinct.map(flag)),
        ("along", along.as_ref().map(|along| Output::lines(along))),
        ("pairs", pairs.as_ref().map(|pairs| Output::lines(pairs))),
        ("start", start.map(Output::map)),
        ("step", step.map(Output::map)),
        ("holds", holds.as_ref().map(|holds| Output::lines(holds))),
        ("matches", matches.as_ref().map(pattern)),
        ("where", connects.as_ref().map(|picks| Output::lines(picks))),
        ("any", any.as_ref().map(rules)),
        ("all", all.as_ref().map(rules)),
        ("clue", clues.as_deref().map(numbers).or(clue)),
        ("length", length.map(Output::Number)),
        ("parts", parts),
        ("draw", draw.map(|style| word_for(&style, &STYLES))),
        ("colour", colour.as_ref().map(|colour| Output::exact(colour))),
        ("text", text.as_deref().map(Output::lines)),
        ("description", description.as_deref().map(Output::lines)),
    ])
}

fn one_or_many(items: impl Iterator<Item = Output>) -> Output {
    match <[Output; 1]>::try_from(items.collect::<Vec<_>>()) {
        Ok([only]) => only,
        Err(items) => Output::List(items),
    }
}

fn pattern(pattern: &PatternSpec) -> Output {
    match pattern {
        PatternSpec::Expression(expression) => Output::exact(expression),
        PatternSpec::Automaton { start, accept, moves } => Output::map([
            ("start", Output::exact(start)),
            ("accept", Output::exact(accept)),
            ("moves", move_table(moves).spread_if_long()),
        ]),
    }
}

/// A map's keys cannot repeat, so moves from the same states on the same values become one.
fn move_table(moves: &[Move]) -> Output {
    let mut table = IndexMap::<&str, IndexMap<&str, Vec<&str>>>::new();
    for Move { from, on, to } in moves {
        table.entry(from).or_default().entry(on).or_default().push(to);
    }
    Output::map(table.into_iter().map(|(from, ways)| {
        let ways = ways.into_iter().map(|(on, targets)| (on, Output::Exact(targets.join(" "))));
        (from, Output::map(ways))
    }))
}

fn flag(is_set: bool) -> Output {
    Output::Exact(is_set.to_string())
}
