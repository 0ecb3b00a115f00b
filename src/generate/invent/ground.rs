//! Settles what a template leaves open of its board: its regions, or its blocks.

use super::blocks::Mason;
use super::mirror::Mirror;
use crate::board::{Cell, Point};
use crate::error::InputError;
use crate::generate::judge::{STEPS_PER_WORK, Work, stopped};
use crate::generate::options::GenerateError;
use crate::generate::pattern::Pattern;
use crate::meter::Watch;
use crate::model::{Laying, Model, Sizes};
use crate::random::Random;
use crate::spec::{GroupSpec, LayoutSpec};

/// The entry that lies on runs, and their lengths.
pub fn runs_entry(model: &Model) -> Option<(usize, &Sizes)> {
    let mut entries = model.random.iter().enumerate();
    entries.find_map(
        |(number, entry)| if let Laying::Runs(sizes) = &entry.laying { Some((number, sizes)) } else { None },
    )
}

/// The template with blocks, if it has runs. Unless a symmetry is asked for, they have that of a half turn. `None` if
/// this try came to nothing. Gives the work too.
pub fn with_blocks(
    template: &Model,
    pattern: Pattern,
    random: &mut Random,
    watch: &Watch,
) -> Result<(Option<Model>, Work), GenerateError> {
    let Some((entry, sizes)) = runs_entry(template) else { return Ok((None, 0)) };
    let layout = &template.layout;
    let half_turn = Mirror::new(Pattern::Rotate180, layout).ok().filter(|_| pattern == Pattern::None);
    let mirror = half_turn.map_or_else(|| Mirror::new(pattern, layout), Ok)?;
    let longest = if template.random[entry].is_distinct() { template.values.len() } else { usize::MAX };
    let mut is_pinned = vec![false; layout.len()];
    let placed = template.declared_rules().iter().filter(|rule| rule.condition.look.scope.is_none());
    let named = placed.flat_map(|rule| rule.reach()).chain(template.givens().filled().map(|(cell, _)| cell));
    named.filter_map(|cell| layout.under(cell)).for_each(|cell| is_pinned[cell.index()] = true);

    let mason =
        Mason { layout, mirror: &mirror, sizes: *sizes.start()..=longest.min(*sizes.end()), is_pinned };
    let stays = mason.cut(random, watch).map_err(stopped)?;
    let work = watch.steps() / STEPS_PER_WORK;
    let Some(stays) = stays else { return Ok((None, work)) };
    let word = |cell: Option<Cell>| {
        cell.filter(|cell| stays[cell.index()]).map_or(".", |cell| layout.name(cell).unwrap_or("_"))
    };
    let corner = layout
        .points()
        .iter()
        .fold(Point::new(0, 0), |far, at| Point::new(at.row, far.column.max(at.column)));
    let line = |row| {
        (0..=corner.column)
            .map(|column| word(layout.at(Point::new(row, column))))
            .collect::<Vec<_>>()
            .join(" ")
            + "\n"
    };
    let mut spec = template.spec();
    spec.layout = LayoutSpec::Picture((0..=corner.row).map(line).collect::<String>().into()).into();
    Ok((Some(Model::from_spec(spec)?), work))
}

/// The template with each cell in the region of this number.
pub fn with_regions(template: &Model, regions: &[usize]) -> Result<Model, InputError> {
    const LETTERS: usize = 26;
    // They are lettered as they come in reading order.
    let mut met: Vec<usize> = Vec::new();
    let mut picture = String::new();
    let mut regions = regions.iter();
    for row in template.layout.rows() {
        let mut labels = Vec::new();
        for region in regions.by_ref().take(row.len()) {
            let place = met.iter().position(|known| known == region).unwrap_or(met.len());
            met.extend((place == met.len()).then_some(region));
            let letter = char::from(b'A' + (place % LETTERS) as u8);
            labels.push(if place < LETTERS {
                letter.to_string()
            } else {
                format!("{letter}{}", place / LETTERS)
            });
        }
        picture += &(labels.join(" ") + "\n");
    }
    let mut spec = template.spec();
    for entry in spec.groups.iter_mut().filter(|entry| entry.is_open()) {
        *entry = GroupSpec::Regions(picture.as_str().into()).into();
    }
    Model::from_spec(spec)
}
