//! Chooses one puzzle of each class that a model's symmetries make.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::error::{CanonError, watch};
use super::frame::Frame;
use crate::board::{Board, Cell, SymbolSet};
use crate::error::InputError;
use crate::meter::{Stop, Watch};
use crate::model::Model;
use crate::options::Search;
use crate::schedule::map_each;
use crate::search::Compiled;
use crate::symmetry::{Chain, Permutation};

/// Labelling a puzzle takes at least as long as this many steps of moving one, for each step of a pass over the structure.
const PASSES: f64 = 4.0;

/// A model's symmetries, ready to put any number of puzzles in their canonical form on any number of threads.
///
/// A symmetry moves cells and relabels symbols so that the groups, the rules and the model's own givens stay as they are.
/// Two puzzles have the same form just if a symmetry takes one to the other.
///
/// ```
/// use xsolve::{Model, Search, Solver};
/// let (model, search) = (Model::bundled("sudoku4")?, Search::new());
/// let canon = Solver::new(&model)?.canon(&search)?;
/// let form = canon.form(&model.parse_board("12.. .... .... ...1")?, &search)?;
/// assert_eq!(form, canon.form(&model.parse_board("3... 4... .... ...3")?, &search)?);
/// assert_ne!(form, canon.form(&model.parse_board("12.. .... .... ...3")?, &search)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Canon {
    model: Arc<Model>,
    pub(super) frame: Frame,
    pub(super) chain: Chain,
    /// Every symmetry, if trying them all is quicker than labelling. That is so for most models with rules.
    pub(super) few: Option<Vec<Permutation>>,
}

impl Canon {
    pub(crate) fn new(compiled: &Compiled, search: &Search) -> Result<Self, CanonError> {
        let watch = &watch(search);
        let (model, problem) = (&compiled.model, &compiled.unfolded(watch)?.problem);
        let frame = Frame::new(model, problem, Some(model.givens()), watch)?;
        let labelling = frame.label(&[], watch)?;
        let generators = labelling.generators.iter().map(|images| images[..frame.points()].to_vec());
        let chain = Chain::new(frame.points(), generators.collect(), labelling.symmetries, watch)?;
        let steps_to_move = frame.points() + frame.alphabets.cells();
        let are_few = chain.order() * steps_to_move as f64 <= PASSES * frame.size() as f64;
        let few = are_few.then(|| chain.members(watch)).transpose()?;
        Ok(Self { model: Arc::clone(model), frame, chain, few })
    }

    /// Names a rule of which some symmetries may have been missed. Equivalent puzzles may then have different forms, though
    /// puzzles with the same form are still equivalent.
    pub fn warning(&self) -> Option<&InputError> {
        self.frame.warning.as_ref()
    }

    /// The puzzle, with its pencil marks, as one symmetry moves it. Of the search, only the time-out and the monitor count.
    ///
    /// # Panics
    /// If the board does not fit the model.
    pub fn form(&self, puzzle: &Board, search: &Search) -> Result<Board, CanonError> {
        self.model.assert_fits(puzzle);
        let watch = &watch(search);
        watch.look()?;
        let alphabets = &self.frame.alphabets;
        let candidates = self.moved(&alphabets.candidates(puzzle), watch)?;
        let mut form = Board::empty(candidates.len());
        for (cell, set) in
            candidates.into_iter().enumerate().filter(|&(cell, set)| set != alphabets.all(cell))
        {
            form.restrict(Cell::new(cell), set);
        }
        Ok(form)
    }

    /// Equivalent puzzles get labels that differ by a symmetry. So the symmetries that put those labels in their least
    /// order take all of them to the same puzzle.
    fn moved(&self, candidates: &[SymbolSet], watch: &Watch) -> Result<Vec<SymbolSet>, Stop> {
        let Some(symmetries) = &self.few else {
            let labels = self.frame.label(candidates, watch)?.labels;
            return Ok(self.frame.moved(candidates, &self.chain.least(&labels, watch)?));
        };
        let mut least = candidates.to_vec();
        for symmetry in symmetries {
            watch.spend(candidates.len())?;
            least = least.min(self.frame.moved(candidates, symmetry));
        }
        Ok(least)
    }

    /// Finds the forms of a stream of puzzles on all threads, as [`Solver::solve_stream`](crate::Solver::solve_stream)
    /// solves one.
    ///
    /// ```
    /// use std::collections::HashSet;
    /// use std::ops::ControlFlow;
    /// use xsolve::{Model, Search, Solver};
    /// let (model, search) = (Model::bundled("hexagram")?, Search::new());
    /// let puzzles = model.read_boards("puzzles.txt", "1...........\n.......3....\n".as_bytes());
    /// let mut forms = HashSet::new();
    /// Solver::new(&model)?.canon(&search)?.form_stream(puzzles, &search, |results| {
    ///     forms.extend(results.into_iter().flatten().flat_map(|(_, form)| form));
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(forms.len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn form_stream<P: AsRef<Board> + Send, E: Send>(
        &self,
        puzzles: impl Iterator<Item = Result<P, E>> + Send,
        search: &Search,
        sink: impl FnMut(Vec<Result<(P, Result<Board, CanonError>), E>>) -> ControlFlow<()> + Send,
    ) {
        let new_job = || |puzzle: &P, search: &Search| self.form(puzzle.as_ref(), search);
        map_each(puzzles, search, new_job, sink);
    }
}
