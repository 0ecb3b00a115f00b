//! Listens to the crate's functions, to find the items that are forced without a scan.

use dlx::{Dance, Int, Solve, Uint, x};

/// The crate's problem, and the items that have been seen to run low on options.
pub struct Heard {
    pub problem: x::Problem,
    primary: Uint,
    /// Items that had one option or none when they were added. They may since have been covered.
    urgent: Vec<Uint>,
    /// Those before this have been covered.
    first_urgent: usize,
    /// None before this is out of options.
    checked: usize,
    /// For each level, the stretch of `urgent` that each of its options starts from.
    marks: Vec<(usize, usize)>,
    /// The level of each guess that stands, and how many candidates were open before it.
    guesses: Vec<(Uint, usize)>,
    /// The node of the option that is on trial, and those candidates.
    pub trial: Option<(Uint, usize)>,
    /// The open candidates, if the latest item was chosen as a guess.
    pub guessing: Option<usize>,
}

impl Heard {
    pub fn new(mut problem: x::Problem, primary: Uint) -> Self {
        Self {
            urgent: (1..=primary).filter(|&item| *problem.len(item) <= 1).collect(),
            problem,
            primary,
            first_urgent: 0,
            checked: 0,
            marks: Vec::new(),
            guesses: Vec::new(),
            trial: None,
            guessing: None,
        }
    }

    #[inline]
    fn is_open(&mut self, item: Uint) -> bool {
        let left = *self.problem.llink(item);
        *self.problem.rlink(left) == item
    }

    /// An item with no option, or else one with just one.
    #[inline]
    pub fn forced(&mut self) -> Option<Uint> {
        while let Some(&item) = self.urgent.get(self.checked) {
            self.checked += 1;
            if *self.problem.len(item) == 0 && self.is_open(item) {
                return Some(item);
            }
        }
        while let Some(&item) = self.urgent.get(self.first_urgent) {
            self.first_urgent += 1;
            if self.is_open(item) {
                return Some(item);
            }
        }
        None
    }
}

impl Dance for Heard {
    type I = x::INodes;
    type O = x::ONodes;

    #[inline]
    fn items(&mut self) -> &mut Self::I {
        self.problem.items()
    }

    #[inline]
    fn opts(&mut self) -> &mut Self::O {
        self.problem.opts()
    }

    #[inline]
    fn updates(&mut self) -> &mut isize {
        self.problem.updates()
    }

    /// Only `hide` asks this, and takes one off.
    #[inline]
    fn len(&mut self, item: Uint) -> &mut Int {
        let length = self.problem.len(item);
        if *length <= 2 && item <= self.primary {
            self.urgent.push(item);
        }
        length
    }

    #[inline]
    fn cover(&mut self, item: Uint) {
        x::cover(item, self);
    }

    #[inline]
    fn commit(&mut self, node: Uint, item: Uint) {
        x::commit(node, item, self);
    }

    #[inline]
    fn hide(&mut self, node: Uint) {
        x::hide(node, self);
    }

    #[inline]
    fn uncover(&mut self, item: Uint) {
        self.problem.uncover(item);
    }

    #[inline]
    fn uncommit(&mut self, node: Uint, item: Uint) {
        self.problem.uncommit(node, item);
    }

    #[inline]
    fn unhide(&mut self, node: Uint) {
        self.problem.unhide(node);
    }

    #[inline]
    fn branch_degree(&mut self, item: Uint) -> Int {
        self.problem.branch_degree(item)
    }
}

impl Solve for Heard {
    #[inline]
    fn enter_level(&mut self, _: Uint, _: Uint, _: Uint) {
        self.marks.resize(self.marks.len() + 1, (0, 0));
    }

    #[inline]
    fn prepare_to_branch(&mut self, item: Uint, level: Uint, node: Uint) {
        x::prepare_to_branch(self, item, level, node);
        self.marks[level as usize] = (self.first_urgent, self.urgent.len());
        self.guesses.extend(self.guessing.take().map(|open| (level, open)));
    }

    #[inline]
    fn try_item(&mut self, item: Uint, level: Uint, node: Uint) -> bool {
        if node == item {
            return false;
        } else if let Some(&(_, open)) = self.guesses.last().filter(|guess| guess.0 == level) {
            let (first, end) = self.marks[level as usize];
            self.urgent.truncate(end);
            (self.first_urgent, self.checked, self.trial) = (first, first, Some((node, open)));
        }
        x::try_item(self, item, node)
    }

    #[inline]
    fn try_again(&mut self, item: Uint, level: Uint, node: &mut Uint) -> bool {
        x::try_again(self, item, level, node)
    }

    #[inline]
    fn restore_item(&mut self, item: Uint, level: Uint, _: Uint) {
        self.guesses.pop_if(|guess| guess.0 == level);
        x::restore_item(self, item);
    }
}
