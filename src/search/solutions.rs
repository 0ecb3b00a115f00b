//! Solutions as an iterator. The engines keep their place on the call stack, so the search has a thread of its own.

use std::iter::FusedIterator;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::task::Poll;
use std::time::Duration;

use super::outcome::End;
use crate::board::Board;
use crate::meter::Monitor;
use crate::options::Search;
use crate::platform::threads::{self, JoinHandle};

/// The search gets this far ahead of the caller. With less, the threads would wake each other for every solution.
const MOST_AHEAD: usize = 256;

/// Each solution, once, from [`Solver::solutions`](crate::Solver::solutions) or
/// [`ExactCover::solutions`](crate::ExactCover::solutions). Dropping it ends the search.
///
/// ```
/// use xsolve::{End, Model, Search, Solver};
/// let model = Model::bundled("sudoku")?;
/// let solver = Solver::new(&model)?;
/// let some: Vec<_> = solver.solutions(model.givens(), &Search::new()).take(3).collect();
/// assert!(some.len() == 3 && some.iter().all(|solution| model.is_solution(solution)));
///
/// let mut limited = solver.solutions(model.givens(), &Search::new().limit(10));
/// assert_eq!((limited.by_ref().count(), limited.end()), (10, Some(End::Limit)));
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[must_use]
pub struct Solutions<S = Board> {
    /// `None` once the search has ended.
    running: Option<(Receiver<S>, JoinHandle<End>)>,
    monitor: Monitor,
    end: Option<End>,
}

impl<S: Send + 'static> Solutions<S> {
    /// `list` shows its visitor each solution.
    pub(crate) fn start(
        search: &Search,
        list: impl FnOnce(&Search, &mut dyn FnMut(S) -> ControlFlow<()>) -> End + Send + 'static,
    ) -> Self {
        let (search, monitor) = search.with_own_monitor();
        let (sender, receiver) = mpsc::sync_channel(MOST_AHEAD);
        let mut send = move |solution| match sender.send(solution) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        };
        let thread = threads::start(move || list(&search, &mut send)).expect("the system allows a thread");
        Self { running: Some((receiver, thread)), monitor, end: None }
    }
}

impl<S> Solutions<S> {
    /// Why the search ended, once the iterator has. Unless it is [`End::Finished`], there may be more solutions.
    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// As [`next`](Iterator::next), but it waits only so long. After `Pending`, the search goes on.
    ///
    /// ```
    /// use std::task::Poll;
    /// use std::time::Duration;
    /// let problem = xsolve::ExactCover::from_dlx("one.dlx", "A B\nA B")?;
    /// let mut solutions = problem.solutions(&xsolve::Search::new());
    /// assert_eq!(solutions.poll(Duration::MAX), Poll::Ready(Some(vec![0])));
    /// assert_eq!(solutions.poll(Duration::MAX), Poll::Ready(None));
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn poll(&mut self, wait: Duration) -> Poll<Option<S>> {
        let Some((receiver, _)) = &self.running else { return Poll::Ready(None) };
        match receiver.recv_timeout(wait) {
            Err(RecvTimeoutError::Timeout) => Poll::Pending,
            received => Poll::Ready(self.take_or_end(received.ok())),
        }
    }

    /// Without a solution, the search has ended.
    fn take_or_end(&mut self, solution: Option<S>) -> Option<S> {
        if solution.is_none() {
            self.end = self.running.take().map(|(_, thread)| threads::join(thread));
        }
        solution
    }
}

impl<S> Iterator for Solutions<S> {
    type Item = S;

    fn next(&mut self) -> Option<S> {
        let solution = self.running.as_ref()?.0.recv().ok();
        self.take_or_end(solution)
    }
}

impl<S> FusedIterator for Solutions<S> {}

impl<S> Drop for Solutions<S> {
    fn drop(&mut self) {
        self.monitor.cancel();
        if let Some((receiver, thread)) = self.running.take() {
            // That wakes the search if it is waiting for room.
            drop(receiver);
            let _ = thread.join();
        }
    }
}
