//! Says what is wrong with a puzzle. Every finding rests on searches, and one that is cut short is not used.

use std::ops::ControlFlow;
use std::time::Duration;

use super::prepared::Prepared;
use super::reasoner::Reasoner;
use super::results::{Candidate, Grade, Verdict};
use crate::board::{BLANK, Board, Cell, SymbolSet, members};
use crate::constraint::Variable;
use crate::meter::Stop;
use crate::model::{Model, Rule};
use crate::options::{Engine, Search};
use crate::platform::clock::{self, Instant};
use crate::problem::Query;
use crate::random::Random;
use crate::search::{self, Compiled, Engines};

/// Without a time-out, each kind of finding gets this long.
const ALLOWANCE: Duration = Duration::from_secs(10);

/// What the doctor found, from [`Solver::diagnose`](crate::Solver::diagnose), which has an example.
///
/// Cells are places in reading order, from 0.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnosis {
    /// How many solutions the puzzle has.
    pub verdict: Verdict,
    /// Whether the model has a solution at all, without the givens; `None` if that is not known.
    pub model_is_solvable: Option<bool>,
    /// Some solution, if one was found.
    pub solution: Option<Board>,
    /// Cells that are in no group and no rule.
    pub loose: Vec<usize>,
    /// With no solution: the givens of a set of givens and rules that clash, none of which can be left out.
    pub conflict: Vec<usize>,
    /// The rules of that set, in words. If the groups clash by themselves, these are groups.
    pub conflict_rules: Vec<String>,
    /// The places of those rules among [`Model::placed_rules`]. Any that a layer implies come last, and have none.
    pub conflict_places: Vec<usize>,
    /// The places of those groups among [`Model::groups`].
    pub conflict_groups: Vec<usize>,
    /// With several: each cell in which they differ, with each symbol that some solution has there. Sorted.
    pub ambiguous: Vec<Candidate>,
    /// With several, if time ran out: the cells that may hold symbols besides those that `ambiguous` lists, or may
    /// differ although it lists none. Sorted.
    pub unsettled: Vec<usize>,
    /// With several: givens that would make the puzzle unique.
    pub suggest: Vec<Candidate>,
    /// With one: the givens that could go, each on its own.
    pub redundant: Vec<usize>,
    /// With one: how hard the puzzle is.
    pub grade: Option<Grade>,
    /// False if time ran out, so that a list may lack entries or the conflict hold needless ones.
    pub complete: bool,
}

impl Diagnosis {
    /// [`ambiguous`](Self::ambiguous), a cell at a time.
    pub fn ambiguous_cells(&self) -> impl Iterator<Item = &[Candidate]> {
        self.ambiguous.chunk_by(|a, b| a.cell == b.cell)
    }

    /// Those of them whose symbols are all known. A list that may lack some would read as if it ruled them out.
    pub fn settled_cells(&self) -> impl Iterator<Item = &[Candidate]> {
        self.ambiguous_cells().filter(|same| self.unsettled.binary_search(&same[0].cell).is_err())
    }
}

/// Nothing is known: the verdict is unknown, and the findings are empty and incomplete.
impl Default for Diagnosis {
    fn default() -> Self {
        Self {
            verdict: Verdict::Unknown,
            model_is_solvable: None,
            solution: None,
            loose: Vec::new(),
            conflict: Vec::new(),
            conflict_rules: Vec::new(),
            conflict_places: Vec::new(),
            conflict_groups: Vec::new(),
            ambiguous: Vec::new(),
            unsettled: Vec::new(),
            suggest: Vec::new(),
            redundant: Vec::new(),
            grade: None,
            complete: false,
        }
    }
}

/// A search was cut short.
struct Unsettled;

impl From<Stop> for Unsettled {
    fn from(_: Stop) -> Self {
        Self
    }
}

/// Something that may be part of a conflict.
#[derive(Clone, Copy)]
enum Suspect {
    Cell(Cell),
    Rule(usize),
    Group(usize),
}

struct Doctor<'d> {
    compiled: &'d Compiled,
    engines: Engines<'d>,
    puzzle: &'d Board,
    search: &'d Search,
    deadline: Option<Instant>,
    found: Diagnosis,
}

pub fn diagnose(prepared: &Prepared, puzzle: &Board, search: &Search) -> Diagnosis {
    let compiled = &prepared.compiled;
    let deadline = search.alarm().deadline;
    let outcome = search::puzzle::solve(compiled, puzzle, &search.for_uniqueness());
    let verdict = Verdict::of(&outcome);
    let found = Diagnosis {
        verdict,
        model_is_solvable: outcome.solution.is_some().then_some(true),
        solution: outcome.solution.clone(),
        loose: loose_cells(&compiled.model),
        complete: verdict != Verdict::Unknown,
        ..Diagnosis::default()
    };
    let mut doctor = Doctor { compiled, engines: Engines::new(compiled), puzzle, search, deadline, found };
    match (verdict, outcome.solution) {
        (Verdict::Unique, Some(solution)) => {
            doctor.examine(deadline, |doctor| doctor.grade(prepared));
            doctor.examine(deadline, |doctor| doctor.redundant(&solution.cells));
        }
        (Verdict::Multiple, Some(solution)) => {
            doctor.examine(deadline, |doctor| doctor.ambiguous(&solution.cells));
            doctor.examine(deadline, |doctor| doctor.suggest(&solution.cells));
        }
        (Verdict::None, _) => doctor.examine(deadline, Doctor::conflict),
        _ => {}
    }
    doctor.found
}

fn loose_cells(model: &Model) -> Vec<usize> {
    let mut is_loose = vec![true; model.layout.total()];
    let groups = model.groups.iter().map(|group| &group.cells).filter(|cells| cells.len() > 1);
    for cell in groups.flatten().copied().chain(model.rules.iter().flat_map(Rule::reach)) {
        is_loose[cell.index()] = false;
    }
    (0..is_loose.len()).filter(|&cell| is_loose[cell]).collect()
}

impl Doctor<'_> {
    fn examine(
        &mut self,
        deadline: Option<Instant>,
        finding: impl FnOnce(&mut Self) -> Result<(), Unsettled>,
    ) {
        self.deadline = deadline.or_else(|| clock::after(ALLOWANCE));
        self.found.complete &= finding(self).is_ok();
    }

    fn time_left(&self) -> Search {
        self.search.for_uniqueness().limit(1).until(self.deadline)
    }

    /// Some solution of the query, if it has one.
    fn find(&mut self, query: Query) -> Result<Option<Vec<u8>>, Unsettled> {
        let goal = self.time_left().goal();
        goal.alarm.ring().map_or(Ok(()), Err)?;
        let mut solution = None;
        let account = self.engines.run(Engine::Auto, query, goal, &mut |cells| {
            solution = Some(cells.to_vec());
            ControlFlow::Break(())
        });
        if solution.is_none() && account.stop.is_some() { Err(Unsettled) } else { Ok(solution) }
    }

    /// A solution of `givens` that has not the symbol of `solution` in `cell`.
    fn find_other(
        &mut self,
        givens: &[u8],
        solution: &[u8],
        cell: usize,
    ) -> Result<Option<Vec<u8>>, Unsettled> {
        self.find(Query {
            givens,
            barred: Some((Variable::new(cell), solution[cell])),
            ..Query::of(self.puzzle)
        })
    }

    fn can_go(&mut self, givens: &mut [u8], solution: &[u8], cell: usize) -> Result<bool, Unsettled> {
        givens[cell] = BLANK;
        let other = self.find_other(givens, solution, cell);
        givens[cell] = solution[cell];
        Ok(other?.is_none())
    }

    fn grade(&mut self, prepared: &Prepared) -> Result<(), Unsettled> {
        let grade = Reasoner::new(prepared).grade(self.puzzle, &self.time_left());
        self.found.grade = Some(grade.map_err(|_| Unsettled)?);
        Ok(())
    }

    fn redundant(&mut self, solution: &[u8]) -> Result<(), Unsettled> {
        let mut givens = self.puzzle.cells.clone();
        for (cell, _) in self.puzzle.filled() {
            if self.can_go(&mut givens, solution, cell.index())? {
                self.found.redundant.push(cell.index());
            }
        }
        Ok(())
    }

    fn ambiguous(&mut self, solution: &[u8]) -> Result<(), Unsettled> {
        let mut seen: Vec<SymbolSet> = solution.iter().map(|symbol| 1 << symbol).collect();
        let mut possible = self.compiled.problem.restricted(Query::of(self.puzzle));
        let result = self.gather(&mut seen, &mut possible);
        self.found.unsettled = (0..seen.len()).filter(|&cell| possible[cell] & !seen[cell] != 0).collect();
        let open = seen.into_iter().enumerate().filter(|(_, symbols)| !symbols.is_power_of_two());
        self.found.ambiguous = open
            .flat_map(|(cell, symbols)| members(symbols).map(move |symbol| Candidate { cell, symbol }))
            .collect();
        result
    }

    /// Asks of each cell for a solution with a symbol not yet seen there, until there is none. What is `possible` and
    /// not `seen` is still in doubt, also if this is cut short.
    fn gather(&mut self, seen: &mut [SymbolSet], possible: &mut [SymbolSet]) -> Result<(), Unsettled> {
        for cell in 0..seen.len() {
            while possible[cell] & !seen[cell] != 0 {
                let unseen = possible[cell] & !seen[cell];
                possible[cell] = unseen;
                let solution =
                    self.find(Query { within: Some(possible), ..Query::new(&self.puzzle.cells) })?;
                possible[cell] = seen[cell] | if solution.is_some() { unseen } else { 0 };
                solution.iter().flatten().zip(&mut *seen).for_each(|(symbol, seen)| *seen |= 1 << symbol);
            }
        }
        Ok(())
    }

    /// Gives the solution's symbol wherever another solution differs, then takes back what is not needed.
    fn suggest(&mut self, solution: &[u8]) -> Result<(), Unsettled> {
        let mut cells: Vec<(usize, usize)> = if self.found.complete {
            self.found
                .ambiguous
                .chunk_by(|a, b| a.cell == b.cell)
                .map(|same| (same[0].cell, same.len()))
                .collect()
        } else {
            (0..solution.len())
                .filter(|&cell| self.puzzle.cells[cell] == BLANK)
                .map(|cell| (cell, 0))
                .collect()
        };
        // Givens that are spread out, and that choose among many symbols, settle the most.
        Random::new(0, 0).shuffle(&mut cells);
        cells.sort_by_key(|&(_, symbols)| std::cmp::Reverse(symbols));
        let mut givens = self.puzzle.cells.clone();
        let mut added = Vec::new();
        for (cell, _) in cells {
            if self.find_other(&givens, solution, cell)?.is_some() {
                givens[cell] = solution[cell];
                added.push(cell);
            }
        }
        let result = added.iter().try_for_each(|&cell| {
            givens[cell] = if self.can_go(&mut givens, solution, cell)? { BLANK } else { solution[cell] };
            Ok(())
        });
        let kept = (0..givens.len()).filter(|&cell| givens[cell] != self.puzzle.cells[cell]);
        self.found.suggest = kept.map(|cell| Candidate { cell, symbol: givens[cell].into() }).collect();
        result
    }

    /// Whether these suspects clash by themselves. All groups take part unless some are suspects.
    fn clash(&self, suspects: &[Suspect], only_listed_groups: bool) -> Result<bool, Unsettled> {
        let watch = self.time_left().watch();
        watch.look()?;
        let whole = &*self.compiled.model;
        let (mut cells, mut rules, mut groups) = (vec![false; whole.layout.total()], Vec::new(), Vec::new());
        for &suspect in suspects {
            match suspect {
                Suspect::Cell(cell) => cells[cell.index()] = true,
                Suspect::Rule(rule) => rules.push(whole.rules[rule].clone()),
                Suspect::Group(group) => groups.push(whole.groups[group].clone()),
            }
        }
        let puzzle = self.puzzle.keeping(&cells);
        let outcome = if !only_listed_groups
            && rules.len() == whole.rules.iter().filter(|rule| rule.is_active()).count()
        {
            search::puzzle::solve(self.compiled, &puzzle, &self.time_left())
        } else {
            let mut model = whole.clone();
            model.rules = rules.into();
            if only_listed_groups {
                model.groups = groups;
            }
            let part = Compiled::new(model, self.compiled.cpu, &watch)?.map_err(|_| Unsettled)?;
            search::puzzle::solve(&part, &puzzle, &self.time_left())
        };
        if outcome.count == 0 && !outcome.is_exact() { Err(Unsettled) } else { Ok(outcome.count == 0) }
    }

    /// Drops ever smaller runs of suspects while the rest still clash.
    fn narrow(&self, suspects: &mut Vec<Suspect>, only_listed_groups: bool) -> Result<(), Unsettled> {
        let mut run = suspects.len();
        while run > 0 {
            let mut start = 0;
            while start < suspects.len() {
                let rest = [&suspects[..start], suspects.get(start + run..).unwrap_or_default()].concat();
                if self.clash(&rest, only_listed_groups)? { *suspects = rest } else { start += run }
            }
            run /= 2;
        }
        Ok(())
    }

    fn conflict(&mut self) -> Result<(), Unsettled> {
        let model = &self.compiled.model;
        let rules: Vec<Suspect> =
            (0..model.rules.len()).filter(|&rule| model.rules[rule].is_active()).map(Suspect::Rule).collect();
        let cells = model.layout.all_cells().filter(|&cell| self.puzzle.restricts(cell)).map(Suspect::Cell);
        let mut suspects: Vec<Suspect> = rules.iter().copied().chain(cells).collect();
        let mut result = self.narrow(&mut suspects, false);
        if suspects.is_empty() {
            suspects.extend((0..model.groups.len()).map(Suspect::Group));
            result = self.narrow(&mut suspects, true);
        }
        for suspect in suspects {
            match suspect {
                Suspect::Cell(cell) => self.found.conflict.push(cell.index()),
                Suspect::Rule(rule) => {
                    self.found.conflict_rules.push(model.rules[rule].describe_fully(&model.layout));
                    self.found.conflict_places.extend((rule < model.declared_rules().len()).then_some(rule));
                }
                Suspect::Group(group) => {
                    self.found.conflict_rules.push(model.groups[group].name.clone());
                    self.found.conflict_groups.push(group);
                }
            }
        }
        self.found.model_is_solvable = Some(!self.found.conflict.is_empty() && !self.clash(&rules, false)?);
        result
    }
}
