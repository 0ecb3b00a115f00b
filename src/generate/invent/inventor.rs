//! One draw of a template that invents, from its ground to a puzzle with a model of its own.

use super::bench::Bench;
use super::brief::{Brief, Invented, Setback};
use super::design::{Design, Laid, in_order};
use super::develop::Developer;
use super::ground::Ground;
use super::laying::Setter;
use super::mirror::Mirror;
use super::reshape::Shaper;
use super::stock::{Shelf, Stock};
use super::tiles::Tiler;
use crate::board::Board;
use crate::compile::compile;
use crate::error::InputError;
use crate::generate::judge::{Work, stopped};
use crate::generate::mask::Drawn;
use crate::generate::options::GenerateError;
use crate::generate::template;
use crate::logic::Examiner;
use crate::meter::{Alarm, Watch};
use crate::model::{Laying, Model, Place, cut_at};
use crate::random::Random;

/// Fresh tiles, or blocks and runs, that are eased before givens are allowed to help.
const EASINGS: usize = 4;

/// The charge for a draw whose own board or rules are refused, so that a run gives up after a hundred in a row.
const REFUSAL_WORK: Work = 40_000;

/// What one thread keeps from draw to draw. It changes nothing but the speed.
#[derive(Default)]
pub struct Inventor {
    shelf: Shelf,
    examiner: Examiner,
}

impl Inventor {
    /// `solution` is one of the skeleton, unless the board is invented too. Gives the work as well.
    pub fn draw(
        &mut self,
        brief: Brief,
        solution: Option<Vec<u8>>,
        mut random: Random,
        alarm: &Alarm,
    ) -> Result<(Result<Invented, Drawn>, Work), GenerateError> {
        (self.examiner.alarm, self.examiner.work) = (alarm.clone(), 0);
        let mut easing = 1;
        let result = loop {
            match self.attempt(brief, solution.clone(), &mut random, easing == EASINGS) {
                Ok(invented) => break Ok(invented),
                Err(Setback::Stuck) => easing += 1,
                Err(Setback::Drawn(drawn)) => break Err(drawn),
                // Another draw may have a board or lines that the rules do fit.
                Err(Setback::Error(refusal @ GenerateError::Settings(_))) => {
                    return Ok((Err(Drawn::Unfit(refusal)), REFUSAL_WORK));
                }
                Err(Setback::Error(error)) => return Err(error),
            }
        };
        Ok((result, self.examiner.work))
    }

    /// Unless it `may_give`, tiles or runs that stay stuck get no givens.
    fn attempt(
        &mut self,
        brief: Brief,
        solution: Option<Vec<u8>>,
        random: &mut Random,
        may_give: bool,
    ) -> Result<Invented, Setback> {
        let watch = Watch::new(self.examiner.alarm.clone());
        let Ground { model, skeleton, solution } =
            Ground::settle(brief, solution, &mut self.examiner, random, &watch)?;
        let mirror = Mirror::new(brief.pattern, &model.layout)?;
        let stock = Stock::new(&model, &mut self.shelf, watch);
        let mut bench = Bench::new(stock, mirror, random, &mut self.examiner, skeleton);
        let design = Design { solution, givens: model.givens().cells.clone(), motifs: Vec::new() };
        let invented = invent(brief, &mut bench, design, may_give);
        self.examiner.work = bench.work();
        invented
    }
}

fn invent(brief: Brief, bench: &mut Bench, mut design: Design, may_give: bool) -> Result<Invented, Setback> {
    let ground = bench.stock.model;
    let mut setter = Setter { bench, design: &mut design, may_change_solution: !brief.keeps_solution };
    let mut supply = setter.lay()?;
    let fixed = fix(bench, &mut design)?;
    let shaper = ground.random.iter().enumerate().find_map(|(number, entry)| match &entry.laying {
        Laying::Tiles(sizes) => Some(Shaper::Tiles(Tiler::new(bench, number, sizes))),
        Laying::Runs(_) => Some(Shaper::Runs(&fixed)),
        _ => None,
    });
    if shaper.is_some() {
        // Its changes could leave the spare marks untrue, and it needs none.
        supply.marks.clear();
    }
    let is_minimal = Developer { brief, bench, design: &mut design, shaper, may_give }.develop(supply)?;
    let model = with_rules(&fixed, ground, in_order(&design.motifs))?;
    // With `unless`, what one rule says depends on the others, so only the whole model can be trusted.
    let problem = if ground.rules.iter().any(|rule| !rule.condition.unless.is_empty()) {
        compile(&model, &bench.stock.watch).map_err(stopped)??
    } else {
        bench.problem(&design.motifs).clone()
    };
    Ok(Invented { model, problem, puzzle: design.givens, solution: design.solution, is_minimal })
}

/// The model of all that will not change any more, which becomes the bench's base: the ground with its clues filled in, and
/// with the marks that another rule spares.
fn fix(bench: &mut Bench, design: &mut Design) -> Result<Model, Setback> {
    let ground = bench.stock.model;
    let filled = template::filled(ground, &design.solution, &bench.stock.watch).map_err(stopped)?;
    let mut fixed = filled.map_err(|rule| Setback::Drawn(Drawn::no_clue(ground, rule)))?;
    let spared: Vec<_> = design.motifs.extract_if(.., |motif| ground.random[motif.entry].is_spared).collect();
    if ground.spares_random_marks() {
        fixed = with_rules(&fixed, ground, in_order(&spared))?;
        if !fixed.is_solution(&Board::new(design.solution.clone())) {
            return Err(Setback::no_layout("the rule with `unless`"));
        }
    }
    if ground.spares_random_marks() || ground.has_open_clues() {
        bench.set_base(compile(&fixed, &bench.stock.watch).map_err(stopped)??, fixed.rules.len());
    }
    Ok(fixed)
}

/// The model with some rules of the ground's random entries after its own, and with no such entry.
fn with_rules(model: &Model, ground: &Model, rules: Vec<(usize, &Laid)>) -> Result<Model, InputError> {
    let mut spec = model.spec();
    spec.rules.retain(|entry| !entry.is_random());
    for (entry, laid) in rules {
        let Place { cells, ends } = &laid.place;
        let parts = if ends.is_empty() { vec![cells.as_slice()] } else { cut_at(cells, ends).collect() };
        let entry = &ground.random[entry].kinds[laid.kind].entry;
        spec.rules.push(entry.filled(ground.in_parts(&parts), laid.clue).into());
    }
    Model::from_spec(spec)
}
