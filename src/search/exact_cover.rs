//! Bare exact-cover problems, read from Knuth's format or built in code.

use std::io::{self, Write};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::Path;

use super::covers::search_matrix;
use super::divide::{Divider, cover_leaf};
use super::estimate::{self, Estimate};
use super::outcome::Outcome;
use super::solutions::Solutions;
use super::{shard, tuning};
use crate::error::{InputError, printable};
use crate::limits;
use crate::matrix::{self, Bounds, Cnf, Entry, Item, Matrix};
use crate::meter::{Goal, Meter, Patience, Watch};
use crate::options::{Engine, Search, Shard};
use crate::platform::cpu::Cpu;
use crate::schedule::Scheduler;

/// Items, and options that each use some of them. A solution is a set of options, given by their places
/// from 0 in rising order, that uses each primary item once and agrees on the secondary ones.
///
/// ```
/// use xsolve::{ExactCover, Search};
/// // Items 0 and 1 are primary, and item 2 is secondary.
/// let mut problem = ExactCover::new(2, 1);
/// problem.add_option([0, 1])?;
/// problem.add_coloured_option([0], [(2, 7)])?;
/// problem.add_coloured_option([1], [(2, 7)])?;
/// problem.add_coloured_option([1], [(2, 8)])?;
/// assert_eq!(problem.solve(&Search::new()).count, 2);
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ExactCover {
    matrix: Matrix,
    warnings: Vec<InputError>,
}

impl ExactCover {
    /// A problem with no options yet. Items are numbered from 0, the primary ones first.
    ///
    /// # Panics
    /// If there are more than 50 million items.
    pub fn new(primary: usize, secondary: usize) -> Self {
        Self::try_new(primary, secondary).expect("too many items")
    }

    /// As [`new`](Self::new), but too many items are an error.
    ///
    /// ```
    /// assert_eq!(xsolve::ExactCover::try_new(3, 0)?.option_count(), 0);
    /// assert!(xsolve::ExactCover::try_new(usize::MAX, 1).is_err());
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn try_new(primary: usize, secondary: usize) -> Result<Self, InputError> {
        if primary.saturating_add(secondary) > limits::MATRIX_ENTRIES {
            return Err(InputError::limit("items", "50 million", "split the problem"));
        }
        Ok(Self { matrix: Matrix::new(primary, secondary), warnings: Vec::new() })
    }

    /// Reads Knuth's text format, from text that errors call `file`.
    pub fn from_dlx(file: &str, text: &str) -> Result<Self, InputError> {
        matrix::read(file, text).map(|(matrix, warnings)| Self { matrix, warnings })
    }

    /// Reads a file in Knuth's text format, which may be gzipped.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, InputError> {
        let too_long = || InputError::limit("an exact-cover file's size", "1 GiB", "split the problem");
        let text = crate::text::read_file(path.as_ref(), 1 << 30, too_long)?;
        Self::from_dlx(&path.as_ref().to_string_lossy(), &text)
    }

    /// What was odd in the file, but not an error.
    pub fn warnings(&self) -> &[InputError] {
        &self.warnings
    }

    /// Has a primary item used this many times, instead of once.
    pub fn set_multiplicity(&mut self, item: usize, times: RangeInclusive<u32>) -> Result<(), InputError> {
        if item >= self.matrix.primary || times.is_empty() {
            return Err(InputError::new(
                format!("item {item} cannot be used {times:?} times"),
                "give a primary item and a range that is not empty",
            ));
        }
        self.matrix.set_bound(item, Bounds { low: *times.start(), high: *times.end() });
        Ok(())
    }

    /// Adds an option, and returns its place. One without a primary item is in no solution.
    pub fn add_option(&mut self, items: impl IntoIterator<Item = usize>) -> Result<usize, InputError> {
        self.add_coloured_option(items, [])
    }

    /// Adds an option that also has secondary items with colours. Options may share those if they agree.
    pub fn add_coloured_option(
        &mut self,
        items: impl IntoIterator<Item = usize>,
        coloured: impl IntoIterator<Item = (usize, u16)>,
    ) -> Result<usize, InputError> {
        let coloured = coloured.into_iter().map(|(item, colour)| (item, u32::from(colour) + 1));
        let mut entries: Vec<(usize, u32)> =
            items.into_iter().map(|item| (item, 0)).chain(coloured).collect();
        entries.sort_unstable();
        let misfit = entries
            .iter()
            .find(|&&(item, colour)| item >= self.matrix.items() || colour > 0 && item < self.matrix.primary);
        if let Some((item, _)) =
            misfit.or(entries.windows(2).find(|two| two[0].0 == two[1].0).map(|two| &two[0]))
        {
            let cure = "use each of the problem's items at most once, and colour only secondary ones";
            return Err(InputError::new(format!("the option cannot use item {item} so"), cure));
        }
        self.matrix.push(entries.into_iter().map(|(item, colour)| Entry { item: Item(item as u32), colour }));
        Ok(self.matrix.options().len() - 1)
    }

    /// How many options there are.
    pub fn option_count(&self) -> usize {
        self.matrix.options().len()
    }

    /// An option as a file would have it.
    ///
    /// # Panics
    /// If there is no such option.
    pub fn option_text(&self, option: usize) -> String {
        let name = |names: &[String], index: usize| {
            names.get(index).map_or_else(|| index.to_string(), |name| printable(name))
        };
        let word = |entry: &Entry| match (name(&self.matrix.names, entry.item.index()), entry.colour as usize)
        {
            (item, 0) => item,
            (item, colour) => format!("{item}:{}", name(&self.matrix.colours, colour - 1)),
        };
        self.matrix.option(option as u32).iter().map(word).collect::<Vec<_>>().join(" ")
    }

    /// Counts the solutions, and keeps one.
    pub fn solve(&self, search: &Search) -> Outcome<Vec<usize>> {
        let cpu = Cpu::detect();
        let leaf = &cover_leaf(search.engine, cpu);
        let outcome = Scheduler::of(search).run(|scheduler| {
            let divider = Divider { search, scheduler, cpu, leaf, warms_up: true };
            divider.run(&self.matrix, self.matrix.primary, &search.goal())
        });
        outcome.map(|cover| sorted(&cover))
    }

    /// The solutions, as [`Solver::solutions`](crate::Solver::solutions) gives a puzzle's, from a copy of the problem.
    ///
    /// # Panics
    /// If the system refuses a thread.
    pub fn solutions(&self, search: &Search) -> Solutions<Vec<usize>> {
        let problem = self.clone();
        Solutions::start(search, move |search, send| {
            problem.for_each_solution(search, |cover| send(cover.to_vec())).end
        })
    }

    /// Shows `visit` each solution, once, until it breaks.
    pub fn for_each_solution(
        &self,
        search: &Search,
        mut visit: impl FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Outcome<Vec<usize>> {
        let goal = Goal { shown: u64::MAX, ..search.goal() };
        let account = Meter::run(goal, |meter| {
            search_matrix(search.engine, Cpu::detect(), &self.matrix, meter, &mut |cover| {
                visit(&sorted(cover))
            });
        });
        Outcome::new(account, None)
    }

    /// Estimates the count by sampling, for the search's time-out or else a few seconds' work.
    pub fn estimate(&self, search: &Search) -> Estimate {
        // Some tens of milliseconds, beside the seconds of sampling.
        let patience = Patience::nodes(10 * tuning::WARM_UP);
        let try_to_count = |goal: Goal| {
            Meter::run(goal.with_patience(patience), |meter| {
                search_matrix(Engine::Auto, Cpu::detect(), &self.matrix, meter, &mut |_| {
                    ControlFlow::Continue(())
                });
            })
        };
        estimate::estimate(search, try_to_count, |_| Ok(&self.matrix))
    }

    /// Names the problem and its split. Only shards with the same fingerprint add up to the count.
    pub fn fingerprint(&self, shard: Shard) -> String {
        Watch::unlimited(|watch| shard::fingerprint(&self.matrix, shard, watch))
    }

    /// The [fingerprint](Self::fingerprint), unless the search's time-out or its monitor stops the work.
    ///
    /// ```
    /// use xsolve::{ExactCover, Search};
    /// let (problem, shard) = (ExactCover::from_dlx("two.dlx", "A B\nA\nB")?, "1/2".parse()?);
    /// assert_eq!(problem.fingerprint_within(shard, &Search::new()), Some(problem.fingerprint(shard)));
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn fingerprint_within(&self, shard: Shard, search: &Search) -> Option<String> {
        shard::fingerprint(&self.matrix, shard, &search.watch()).ok()
    }

    /// Writes Knuth's text format, with names and colours that his programs read.
    pub fn export_dlx(&self, mut out: impl Write) -> io::Result<()> {
        self.matrix.write_dlx(&mut out)
    }

    /// Writes DIMACS clauses with one model per solution. Variable `n` is the option at place `n - 1`.
    pub fn export_cnf(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "c variable, option:")?;
        (0..self.matrix.options().len())
            .try_for_each(|option| writeln!(out, "c {} {}", option + 1, self.option_text(option)))?;
        Watch::unlimited(|watch| Cnf::new(&self.matrix, watch)).write_dimacs(&mut out)
    }
}

fn sorted(cover: &[u32]) -> Vec<usize> {
    let mut options: Vec<usize> = cover.iter().map(|&option| option as usize).collect();
    options.sort_unstable();
    options
}
