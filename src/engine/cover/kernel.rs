//! Makes a matrix ready for the search, if it is not too large.

use super::level::{Level, width_for};
use super::search::{Lessons, Node, Search};
use super::table::Table;
use crate::matrix::Matrix;
use crate::meter::{Meter, Stop, Visitor, Watch};
use crate::platform::cpu::Cpu;

/// The search recurses once per option taken.
const LARGEST_COVER: usize = 1500;

/// Rows that take more words than this in all are better left to Dancing Links, which does not scan them.
const MOST_WORDS: usize = 1 << 22;

/// A matrix that is ready to be searched, with what earlier searches of it have learnt.
pub struct Kernel {
    table: Table,
    has_multiplicities: bool,
    cpu: Cpu,
    root: Level,
    lessons: Lessons,
    /// The open items at each depth, a bit for each.
    stack: Vec<u64>,
}

/// Lists a matrix's covers. Returns `false`, having done nothing, if it is too large.
pub fn search(matrix: &Matrix, cpu: Cpu, meter: &mut Meter, visit: Visitor<u32>) -> bool {
    match meter.watched(|watch| Kernel::new(matrix, cpu, watch)) {
        Some(Some(mut kernel)) => kernel.search(&[], meter, visit),
        Some(None) => return false,
        None => {}
    }
    true
}

impl Kernel {
    /// Every option must have a primary item, and none an item whose upper bound is 0. `None` if it is too large.
    pub fn new(matrix: &Matrix, cpu: Cpu, watch: &Watch) -> Result<Option<Self>, Stop> {
        let width = width_for(matrix.options().len());
        if matrix.items() * width > MOST_WORDS || is_vast_and_sparse(matrix, width) {
            return Ok(None);
        }
        let table = Table::new(matrix, watch)?;
        let depths = table.largest_cover + 2;
        let stack_words = depths * matrix.primary.div_ceil(64);
        if table.largest_cover > LARGEST_COVER || table.rows * width + stack_words > MOST_WORDS {
            return Ok(None);
        }
        Ok(Some(Self {
            has_multiplicities: matrix.has_multiplicities(),
            cpu,
            root: Level::whole(&table, matrix),
            lessons: Lessons::new(table.primary, depths),
            stack: vec![0; stack_words],
            table,
        }))
    }

    /// Lists the covers that have the `given` options, which must fit together.
    pub fn search(&mut self, given: &[u32], meter: &mut Meter, visit: Visitor<u32>) {
        let Self { table, root, lessons, stack, .. } = self;
        stack[..table.primary.div_ceil(64)].fill(0);
        for item in (0..table.primary).filter(|&item| root.need(item) > 0) {
            stack[item / 64] |= 1 << (item % 64);
        }
        let (search, root) =
            (Search::new(table, lessons, self.cpu, meter, visit), Node { level: root, stack });
        if self.has_multiplicities {
            search.run::<true>(root, given)
        } else {
            search.run::<false>(root, given)
        }
    }
}

/// Whether a look at the open items would take far longer than a step of Dancing Links, which touches only the options
/// that conflict with the one that it takes.
fn is_vast_and_sparse(matrix: &Matrix, width: usize) -> bool {
    /// Up to so many items, the sets get narrower soon enough.
    const MANY_ITEMS: usize = 1500;
    /// A link takes as long as so many words.
    const WORDS_PER_LINK: usize = 16;
    let open = (0..matrix.primary).filter(|&item| matrix.bounds(item).low > 0).count();
    let length = matrix.entries().div_ceil(matrix.options().len().max(1));
    let links = length.saturating_pow(2).saturating_mul(matrix.entries().div_ceil(matrix.items().max(1)));
    open > MANY_ITEMS && open * width / WORDS_PER_LINK > links
}
