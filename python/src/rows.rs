//! The rows of an array as a batch's puzzles.
//!
//! A stream takes its items under a lock, where reading them would hold up the other threads. So an item is only a row's
//! number, and the thread that searches it reads it.

use std::cell::OnceCell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use xsolve::{Board, InputError, Monitor};

use crate::arrays::Numbers;
use crate::loaded::Loaded;

/// An array that takes longer than this is read to its end, so that a mistake there wastes no more work. Reading it
/// beforehand would slow a quick batch by a tenth.
const UNCHECKED_TIME: Duration = Duration::from_secs(1);

/// A faulty puzzle's place in the batch, and its fault.
pub type Fault = (usize, InputError);

pub type Items<'i, 'r> = &'i mut (dyn Iterator<Item = Item<'r>> + Send);

pub struct Rows<'r> {
    loaded: &'r Loaded,
    numbers: &'r dyn Numbers,
    height: usize,
    width: usize,
    /// That of the search, which a faulty row cancels.
    monitor: &'r Monitor,
    is_faulty: AtomicBool,
}

/// A puzzle of a batch.
pub enum Item<'r> {
    Read(Board),
    Row { rows: &'r Rows<'r>, row: usize, board: OnceCell<Board> },
}

impl AsRef<Board> for Item<'_> {
    fn as_ref(&self) -> &Board {
        match self {
            Self::Read(board) => board,
            Self::Row { rows, row, board } => board.get_or_init(|| rows.board(*row)),
        }
    }
}

impl<'r> Rows<'r> {
    /// The first axis of the `shape` is the puzzles.
    pub fn new(loaded: &'r Loaded, numbers: &'r dyn Numbers, shape: &[usize], monitor: &'r Monitor) -> Self {
        let (height, width) = (shape[0], shape[1..].iter().product());
        Self { loaded, numbers, height, width, monitor, is_faulty: AtomicBool::new(false) }
    }

    /// Has `work` go through the rows. If one is faulty, the work was cancelled and its results mean nothing.
    pub fn search(&self, work: impl FnOnce(Items)) -> Result<(), Fault> {
        let (working, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            // If the system refuses a thread, the work meets the fault in the end.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                if ended.recv_timeout(UNCHECKED_TIME) == Err(RecvTimeoutError::Timeout) {
                    self.read_all();
                }
            });
            work(&mut (0..self.height).map(|row| Item::Row { rows: self, row, board: OnceCell::new() }));
            drop(working);
        });
        if !self.is_faulty.load(Relaxed) {
            return Ok(());
        }
        // The fault that some thread met first need not be the first in the array.
        let fault = (0..self.height).find_map(|row| self.read(row).err());
        Err(fault.expect("the array does not change during the call"))
    }

    fn read_all(&self) {
        for row in (0..self.height).take_while(|_| !self.monitor.is_cancelled()) {
            self.board(row);
        }
    }

    /// A faulty row cancels the search, and stands in it as the empty board.
    fn board(&self, row: usize) -> Board {
        self.read(row).unwrap_or_else(|_| {
            self.is_faulty.store(true, Relaxed);
            self.monitor.cancel();
            Board::blank(&self.loaded.model)
        })
    }

    fn read(&self, row: usize) -> Result<Board, Fault> {
        self.numbers.board(row, self.width, &self.loaded.numerals).map_err(|error| (row, error))
    }
}
