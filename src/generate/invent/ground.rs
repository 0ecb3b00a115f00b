//! Settles what a template leaves open of its board: its regions, or its blocks.

use super::bench::fill;
use super::blocks::Mason;
use super::brief::{Brief, Setback};
use super::mirror::Mirror;
use super::regions::Division;
use crate::board::{Board, Cell, Point};
use crate::compile::compile;
use crate::error::InputError;
use crate::generate::judge::{STEPS_PER_WORK, Work, stopped};
use crate::generate::options::GenerateError;
use crate::generate::pattern::Pattern;
use crate::generate::template;
use crate::logic::Examiner;
use crate::meter::Watch;
use crate::model::{Model, Sizes};
use crate::problem::Problem;
use crate::random::Random;
use crate::spec::{GroupSpec, LayoutSpec};

/// New regions that are tried before a solution is found first, and the regions are made to fit it.
const DIVISIONS: usize = 6;

/// What it costs to make a model and its problem, for each cell and besides.
const WORK_PER_CELL: Work = 5;
const WORK_PER_MODEL: Work = 50;

pub struct Ground {
    pub model: Model,
    /// The problem of its skeleton.
    pub skeleton: Problem,
    /// One of that. It is empty on a board of runs, which have a say in it.
    pub solution: Vec<u8>,
}

impl Ground {
    /// `solution` is one of the template's skeleton, unless its board is invented.
    pub fn settle(
        brief: Brief,
        solution: Option<Vec<u8>>,
        examiner: &mut Examiner,
        random: &mut Random,
        watch: &Watch,
    ) -> Result<Self, Setback> {
        let template = brief.template;
        examiner.work += model_work(template);
        match (solution, template.runs_entry()) {
            (Some(solution), _) => {
                Ok(Self { model: template.clone(), skeleton: brief.skeleton.clone(), solution })
            }
            (None, Some((entry, sizes))) => {
                let blocked = with_blocks(template, entry, sizes, brief.pattern, random, watch)?;
                examiner.work += watch.steps() / STEPS_PER_WORK;
                Ok(Self::of(blocked.ok_or_else(|| Setback::no_layout("the blocks"))?, Vec::new(), watch)?)
            }
            (None, None) => {
                Self::divide(brief, examiner, random, watch)?.ok_or_else(|| Setback::no_layout("the regions"))
            }
        }
    }

    fn of(model: Model, solution: Vec<u8>, watch: &Watch) -> Result<Self, GenerateError> {
        let skeleton = compile(&template::skeleton(&model), watch).map_err(stopped)??;
        Ok(Self { model, skeleton, solution })
    }

    fn divide(
        brief: Brief,
        examiner: &mut Examiner,
        random: &mut Random,
        watch: &Watch,
    ) -> Result<Option<Self>, GenerateError> {
        let template = brief.template;
        let mirror = Mirror::new(brief.pattern, &template.layout)?;
        let Some(plain) = Division::plain(&template.layout, template.values.len(), &mirror) else {
            return Ok(None);
        };
        for attempt in 0..=DIVISIONS {
            // Stirring costs about as much as the model.
            examiner.work += 2 * model_work(template);
            let (mut division, is_last) = (plain.clone(), attempt == DIVISIONS);
            if !is_last {
                division.stir(None, random);
            }
            let mut ground = Self::of(with_regions(template, &division.regions)?, Vec::new(), watch)?;
            // A region that is just a row adds no group.
            let new_groups = ground.model.groups.len() - template.groups.len();
            if !is_last && new_groups * template.values.len() < template.layout.len() {
                continue;
            }
            let skimmer = examiner.skimmer(&ground.skeleton);
            let Some(solution) = fill(examiner, &skimmer, &[], template.givens(), random)? else { continue };
            if is_last {
                division.stir(Some(&solution), random);
                ground = Self::of(with_regions(template, &division.regions)?, Vec::new(), watch)?;
            }
            let is_solution = template::skeleton(&ground.model).is_solution(&Board::new(solution.clone()));
            if is_solution && division.regions != plain.regions {
                return Ok(Some(Self { solution, ..ground }));
            }
        }
        Ok(None)
    }
}

fn model_work(model: &Model) -> Work {
    WORK_PER_MODEL + WORK_PER_CELL * model.layout.len() as Work
}

/// The template with blocks, for the runs of one of its entries. Unless a symmetry is asked for, they have that of a half
/// turn. `None` if this try came to nothing.
fn with_blocks(
    template: &Model,
    entry: usize,
    sizes: &Sizes,
    pattern: Pattern,
    random: &mut Random,
    watch: &Watch,
) -> Result<Option<Model>, GenerateError> {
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
    let Some(stays) = mason.cut(random, watch).map_err(stopped)? else { return Ok(None) };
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
    Ok(Some(Model::from_spec(spec)?))
}

/// The template with each cell in the region of this number.
fn with_regions(template: &Model, regions: &[usize]) -> Result<Model, InputError> {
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
