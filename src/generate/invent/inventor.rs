//! One draw of a template that invents, from its ground to a puzzle with a model of its own.

use super::bench::{Bench, Standard, fill};
use super::clues::Clues;
use super::design::Design;
use super::ground;
use super::laying::{Setter, Supply};
use super::mirror::Mirror;
use super::regions::Division;
use super::reshape::{Shaper, appetite};
use super::stock::{Shelf, Stock};
use super::tiles::Tiler;
use crate::board::Board;
use crate::compile::compile;
use crate::error::{InputError, printable};
use crate::generate::judge::{Work, stopped};
use crate::generate::mask::Drawn;
use crate::generate::options::{GenerateError, Masking};
use crate::generate::pattern::Pattern;
use crate::generate::ration::Ration;
use crate::generate::template;
use crate::logic::{Aim, Examiner, Level};
use crate::meter::{Alarm, Watch};
use crate::model::{Laying, Model, Place, cut_at, runs_of};
use crate::problem::Problem;
use crate::random::Random;

/// New regions that are tried before a solution is found first, and the regions are made to fit it.
const DIVISIONS: usize = 6;

/// Fresh tiles, or blocks and runs, that are eased before givens are allowed to help.
const EASINGS: usize = 4;

/// With no level asked for, one cell in so many has its tile merged, or its run loosened.
const CELLS_PER_MERGE: usize = 16;

/// What all draws of a run are asked for.
#[derive(Clone, Copy)]
pub struct Brief<'a> {
    pub template: &'a Model,
    /// The problem of its [skeleton](template::skeleton).
    pub skeleton: &'a Problem,
    pub pattern: Pattern,
    pub masking: Option<Masking>,
    pub level: Option<Level>,
    /// Whether the solution that a draw is given must stay.
    pub keeps_solution: bool,
}

/// A puzzle that is still to be verified.
pub struct Invented {
    pub model: Model,
    pub problem: Problem,
    pub puzzle: Vec<u8>,
    pub solution: Vec<u8>,
    pub is_minimal: bool,
}

/// Why a try at a draw came to nothing.
enum Setback {
    /// The draw is over.
    Drawn(Drawn),
    /// Its tiles or runs would need givens.
    Stuck,
    Error(GenerateError),
}

impl<E: Into<GenerateError>> From<E> for Setback {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

/// What one thread keeps from draw to draw. It changes nothing but the speed.
#[derive(Default)]
pub struct Inventor {
    shelf: Shelf,
    examiner: Examiner,
}

impl Brief<'_> {
    /// Whether the board itself is new each time, so that no solution can be found beforehand.
    pub fn changes_ground(template: &Model) -> bool {
        template.has_open_regions() || ground::runs_entry(template).is_some()
    }

    /// Refuses what no draw could do.
    pub fn check(&self) -> Result<(), InputError> {
        if self.keeps_solution && Self::changes_ground(self.template) {
            let cause = "the template's board is new in each puzzle, so no solution can be given for it";
            return Err(InputError::new(cause, "leave the solution out"));
        }
        let mirror = Mirror::new(self.pattern, &self.template.layout)?;
        if self.template.has_open_regions() && self.plain_division(&mirror).is_none() {
            let (cause, cure) = match self.pattern {
                Pattern::None => (
                    "the board's rows do not fall into connected regions",
                    "use a rectangle, or draw the regions",
                ),
                _ => (
                    "neither the boxes nor the rows of the board have that symmetry",
                    "choose `rotate180` or `mirror`",
                ),
            };
            return Err(InputError::new(format!("no regions can be invented: {cause}"), cure));
        }
        Ok(())
    }

    fn plain_division<'m>(&self, mirror: &'m Mirror) -> Option<Division<'m>> {
        Division::plain(&self.template.layout, self.template.values.len(), mirror)
    }
}

impl Inventor {
    /// `solution` is one of the skeleton, unless the ground changes. Gives the work too.
    pub fn draw(
        &mut self,
        brief: Brief,
        solution: Option<Vec<u8>>,
        mut random: Random,
        alarm: &Alarm,
    ) -> Result<(Result<Invented, Drawn>, Work), GenerateError> {
        (self.examiner.alarm, self.examiner.work) = (alarm.clone(), 0);
        let mut easings = 1..;
        let result = loop {
            let may_give = easings.next() >= Some(EASINGS);
            match self.attempt(brief, solution.clone(), &mut random, may_give) {
                Ok(invented) => break Ok(invented),
                Err(Setback::Drawn(drawn)) => break Err(drawn),
                Err(Setback::Error(error)) => return Err(error),
                Err(Setback::Stuck) => {}
            }
        };
        Ok((result, self.examiner.work))
    }

    fn attempt(
        &mut self,
        brief: Brief,
        solution: Option<Vec<u8>>,
        random: &mut Random,
        may_give: bool,
    ) -> Result<Invented, Setback> {
        /// What building a model and its problem costs, for each cell.
        const WORK_PER_CELL: Work = 4;
        self.examiner.work += WORK_PER_CELL * brief.template.layout.len() as Work;
        let watch = Watch::new(self.examiner.alarm.clone());
        let settled = match solution {
            Some(solution) => Some((brief.template.clone(), brief.skeleton.clone(), solution)),
            None if brief.template.has_open_regions() => self.divide(brief, random, &watch)?,
            None => {
                let (model, work) = ground::with_blocks(brief.template, brief.pattern, random, &watch)?;
                self.examiner.work += work;
                model
                    .map(|model| skeleton(&model, &watch).map(|problem| (model, problem, Vec::new())))
                    .transpose()?
            }
        };
        let part = if brief.template.has_open_regions() { "the regions" } else { "the blocks" };
        let (model, skeleton, solution) =
            settled.ok_or_else(|| Setback::Drawn(Drawn::NoLayout(part.to_owned())))?;
        let (stock, mirror) =
            (Stock::new(&model, &mut self.shelf, watch), Mirror::new(brief.pattern, &model.layout)?);
        let bench = Bench::new(stock, mirror, random, &mut self.examiner, skeleton);
        let design = Design { solution, givens: model.givens().cells.clone(), motifs: Vec::new() };
        let mut draw = Draw { brief, bench, design, may_give };
        let invented = draw.run();
        self.examiner.work = draw.bench.work();
        invented
    }

    /// The template with new regions, the problem of its skeleton, and a solution.
    fn divide(
        &mut self,
        brief: Brief,
        random: &mut Random,
        watch: &Watch,
    ) -> Result<Option<(Model, Problem, Vec<u8>)>, GenerateError> {
        let mirror = Mirror::new(brief.pattern, &brief.template.layout)?;
        let Some(plain) = brief.plain_division(&mirror) else { return Ok(None) };
        for attempt in 0..=DIVISIONS {
            let mut division = plain.clone();
            if attempt < DIVISIONS {
                division.stir(None, random);
            }
            let mut model = ground::with_regions(brief.template, &division.regions)?;
            let mut problem = skeleton(&model, watch)?;
            let skimmer = self.examiner.skimmer(&problem);
            let Some(solution) = fill(&mut self.examiner, &skimmer, &[], model.givens(), random)? else {
                continue;
            };
            if attempt == DIVISIONS {
                division.stir(Some(&solution), random);
                model = ground::with_regions(brief.template, &division.regions)?;
                problem = skeleton(&model, watch)?;
            }
            let is_solution = template::skeleton(&model).is_solution(&Board::new(solution.clone()));
            if is_solution && division.regions != plain.regions {
                return Ok(Some((model, problem, solution)));
            }
        }
        Ok(None)
    }
}

fn skeleton(model: &Model, watch: &Watch) -> Result<Problem, GenerateError> {
    Ok(compile(&template::skeleton(model), watch).map_err(stopped)??)
}

struct Draw<'a> {
    brief: Brief<'a>,
    bench: Bench<'a>,
    design: Design,
    /// Whether tiles or runs that stay stuck get givens.
    may_give: bool,
}

impl Draw<'_> {
    fn run(&mut self) -> Result<Invented, Setback> {
        let ground = self.bench.stock.model;
        if let Some((entry, _)) = ground::runs_entry(ground)
            && !self.plant_runs(entry)?
        {
            return Err(no_layout(ground, entry));
        }
        let lays_all = ground.spares_random_marks();
        let may_change_solution = !self.brief.keeps_solution;
        let mut supply = match (Setter {
            bench: &mut self.bench,
            design: &mut self.design,
            may_change_solution,
            lays_all,
        })
        .lay()?
        {
            Ok(supply) => supply,
            Err(entry) => return Err(no_layout(ground, entry)),
        };
        let mut fixed = match template::filled(ground, &self.design.solution, &self.bench.stock.watch)
            .map_err(stopped)?
        {
            Ok(model) => model,
            Err(rule) => {
                return Err(Setback::Drawn(Drawn::NoClue(ground.rules[rule].describe(&ground.layout))));
            }
        };
        if lays_all {
            // The rules that spare the marks depend on them, so the marks are fixed from here on.
            fixed = self.model(&fixed, |entry| !ground.random[entry].covers())?;
            self.design.motifs.retain(|motif| ground.random[motif.entry].covers());
            if !fixed.is_solution(&Board::new(self.design.solution.clone())) {
                return Err(Setback::Drawn(Drawn::NoLayout("the rule with `unless`".to_owned())));
            }
        }
        if lays_all || ground.has_open_clues() {
            self.bench.set_base(compile(&fixed, &self.bench.stock.watch).map_err(stopped)??);
        }
        let mut shaper = ground.random.iter().enumerate().find_map(|(number, entry)| match &entry.laying {
            Laying::Tiles(sizes) => Some(Shaper::Tiles(Tiler::new(&self.bench, number, sizes))),
            Laying::Runs(_) => Some(Shaper::Runs(&fixed)),
            _ => None,
        });
        if shaper.is_some() {
            // Its changes could leave the spare marks untrue, and it needs none.
            supply.marks.clear();
        }
        let is_minimal = self.develop(shaper.as_mut(), supply)?;
        let (model, problem) =
            (self.model(&fixed, |_| true)?, self.bench.problem(&self.design.motifs).clone());
        let Design { givens: puzzle, solution, .. } = self.design.clone();
        Ok(Invented { model, problem, puzzle, solution, is_minimal })
    }

    /// Finds a solution with the entry on every run. Says whether it could.
    fn plant_runs(&mut self, entry: usize) -> Result<bool, GenerateError> {
        for run in runs_of(&self.bench.stock.model.layout) {
            let Some(motif) = self.bench.plant(entry, &[Place::from(run)])? else { return Ok(false) };
            self.design.motifs.push(motif);
        }
        Ok(self.bench.fill(&self.design.motifs)?.map(|solution| self.design.solution = solution).is_some())
    }

    /// Makes the design a puzzle of the level that is wanted. Gives whether no given can go.
    fn develop(&mut self, mut shaper: Option<&mut Shaper>, supply: Supply) -> Result<bool, Setback> {
        let (model, wanted) = (self.bench.stock.model, self.brief.level);
        let ration = Ration::new(self.brief.template, self.brief.masking, wanted, self.bench.random);
        let own_givens = self.design.given_count();
        if let Some(Masking::Coin(probability)) = self.brief.masking {
            for orbit in self.bench.mirror.orbits.iter().filter(|_| !self.bench.random.coin(probability)) {
                self.design.show(orbit);
            }
        }
        let standard = match wanted {
            Some(level) if level < Level::Extreme => Standard::Reasoned(level),
            None if shaper.is_some() => Standard::Reasoned(Level::Hard),
            _ => Standard::Unique,
        };
        // Clues are added at a level that is quick to try.
        let mut quick = wanted.unwrap_or(Level::Easy).min(Level::Easy);
        if let Some(shaper) = &mut shaper {
            quick = wanted.unwrap_or(Level::Medium).min(shaper.easing_ceiling());
            self.shape(shaper, quick, ration)?;
        }
        let mut clues = Clues::new(&mut self.bench, &mut self.design, supply, ration);
        let progress = clues.complete(quick)?;
        clues.pad();
        let Some(so_far) = (if progress.is_done { Some(progress.level) } else { clues.meets(standard)? })
        else {
            return Err(Setback::Drawn(Drawn::Miss(self.design.given_count())));
        };
        // The level of the design as it stands, where the work has shown it. A skim does not tell whether it was needed.
        let mut level = None;
        match standard {
            // Harder steps are slow to try, so they are tried only until one is needed.
            Standard::Reasoned(wanted) if wanted > quick && shaper.is_none() && progress.is_done => {
                clues.prune(Standard::Reasoned(quick))?;
                level = Some(clues.raise(wanted)?);
            }
            _ => clues.prune(standard)?,
        }
        let givens = self.design.given_count();
        if !ration.allows(givens) {
            return Err(Setback::Drawn(Drawn::Miss(givens)));
        } else if let Some(shaper) = shaper.as_mut() {
            let is_bare = givens == 0 && model.random.len() == 1 && so_far > Level::Easy;
            level = self.harden(shaper, standard, is_bare.then_some(so_far))?;
        }
        if let Some(wanted) = wanted {
            let found = level.map_or_else(|| grade(&mut self.bench, &self.design, wanted), Ok)?;
            if found != wanted {
                return Err(Setback::Drawn(Drawn::WrongLevel(found)));
            }
        }
        let has_tried_each = standard == Standard::Unique
            && ration.fewest == 0
            && !ration.is_fixed
            && self.bench.mirror.is_trivial();
        Ok(givens == own_givens || has_tried_each && shaper.is_none() && !self.bench.is_doubtful)
    }

    /// Covers the board, and eases the design as far as it goes.
    fn shape(&mut self, shaper: &mut Shaper, ceiling: Level, ration: Ration) -> Result<(), Setback> {
        let appetite = appetite(self.brief.level.unwrap_or(Level::Medium));
        if let Shaper::Tiles(tiler) = shaper
            && !tiler.cover(&mut self.bench, &mut self.design, appetite)?
        {
            return Err(no_layout(self.bench.stock.model, tiler.entry));
        }
        // A beginner cannot start on a rule that has several open cells, and so needs givens anyway.
        let will_do =
            ceiling == Level::Beginner || shaper.ease(&mut self.bench, &mut self.design, ceiling)?;
        if will_do || self.may_give || ration.fewest > 0 { Ok(()) } else { Err(Setback::Stuck) }
    }

    /// Gives the level that the design then has, if one is wanted. It may be known what level it has now.
    fn harden(
        &mut self,
        shaper: &mut Shaper,
        standard: Standard,
        level: Option<Level>,
    ) -> Result<Option<Level>, GenerateError> {
        let (bench, design) = (&mut self.bench, &mut self.design);
        let Some(wanted) = self.brief.level else {
            let mut merges = 1..=design.solution.len() / CELLS_PER_MERGE;
            shaper.harden(bench, design, standard, |_, _, _| Ok(merges.next().is_none()))?;
            return Ok(None);
        };
        let mut reached = level.map_or_else(|| grade(bench, design, wanted), Ok)?;
        if reached < wanted {
            shaper.harden(bench, design, standard, |bench, design, level| {
                // A skim or a search does not show that nothing easier would do.
                let is_bound = level == Level::Extreme || level == Level::Easy && wanted == Level::Easy;
                reached = if is_bound { grade(bench, design, wanted)? } else { level };
                Ok(reached == wanted)
            })?;
        }
        Ok(Some(reached))
    }

    /// The model with the motifs of some entries in their place, after its other rules.
    fn model(&self, fixed: &Model, is_wanted: impl Fn(usize) -> bool) -> Result<Model, InputError> {
        let ground = self.bench.stock.model;
        let mut spec = fixed.spec();
        spec.rules.retain(|entry| !entry.is_random());
        for motif in self.design.motifs.iter().filter(|motif| is_wanted(motif.entry)) {
            for laid in &motif.rules {
                let Place { cells, ends } = &laid.place;
                let parts =
                    if ends.is_empty() { vec![cells.as_slice()] } else { cut_at(cells, ends).collect() };
                let entry = &ground.random[motif.entry].kinds[laid.kind].entry;
                spec.rules.push(entry.filled(ground.in_parts(&parts), laid.clue).into());
            }
        }
        Model::from_spec(spec)
    }
}

/// The level of a design that is unique. Any above the one that is wanted is given as extreme.
fn grade(bench: &mut Bench, design: &Design, wanted: Level) -> Result<Level, GenerateError> {
    let progress = bench.deduce(design, wanted.min(Level::Expert), None, Aim::Grade)?;
    Ok(if progress.is_done { progress.level } else { Level::Extreme })
}

fn no_layout(model: &Model, entry: usize) -> Setback {
    let names: Vec<&str> = model.random[entry]
        .kinds
        .iter()
        .map(|kind| kind.names.first().map_or("rule", String::as_str))
        .collect();
    Setback::Drawn(Drawn::NoLayout(format!("the random {}", printable(&names.join(" or ")))))
}
