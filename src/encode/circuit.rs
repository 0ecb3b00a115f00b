//! Constraints as steps that are joined by wires.
//!
//! A wire is a secondary item, whose colour is its value. A step is a primary item, with an option for each of its
//! rows: some wires, each with a value. The variables' symbols are wires too. They decide which row each step takes, so
//! covers and solutions stay one to one.

use rustc_hash::FxHashMap;

use crate::limits;

/// The first wires are the places of the constraint's scope.
pub type Wire = u32;

/// The circuit would be past the limit on transitions.
pub struct TooLarge;

pub struct Circuit {
    pub places: usize,
    pub wires: Wire,
    /// Those of all rows, end to end.
    entries: Vec<(Wire, u32)>,
    /// Where each row starts among the entries, and where the last ends.
    row_starts: Vec<u32>,
    /// The first row of each step.
    step_starts: Vec<usize>,
}

/// A wire, and the number that each of its values stands for.
#[derive(Clone)]
pub struct Signal {
    pub wire: Wire,
    pub numbers: Vec<i64>,
}

impl Signal {
    /// Each value with its number, as an entry of a row.
    pub fn cases(&self) -> impl Iterator<Item = ((Wire, u32), i64)> {
        (0..).zip(&self.numbers).map(|(value, &number)| ((self.wire, value), number))
    }
}

/// A signal whose step is being written.
pub struct Output {
    pub signal: Signal,
    values: FxHashMap<i64, u32>,
}

impl Output {
    /// The entry that gives it this number.
    pub fn of(&mut self, number: i64) -> (Wire, u32) {
        let value = *self.values.entry(number).or_insert_with(|| {
            self.signal.numbers.push(number);
            self.signal.numbers.len() as u32 - 1
        });
        (self.signal.wire, value)
    }
}

impl Circuit {
    pub fn new(places: usize) -> Self {
        Self {
            places,
            wires: places as Wire,
            entries: Vec::new(),
            row_starts: vec![0],
            step_starts: Vec::new(),
        }
    }

    pub fn entries(&self) -> usize {
        self.entries.len() + self.rows()
    }

    fn rows(&self) -> usize {
        self.row_starts.len() - 1
    }

    /// The rows of each step.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = &[(Wire, u32)]>> {
        (0..self.step_starts.len()).map(move |step| {
            let end = self.step_starts.get(step + 1).copied().unwrap_or(self.rows());
            let bounds = self.row_starts[self.step_starts[step]..=end].windows(2);
            bounds.map(|ends| &self.entries[ends[0] as usize..ends[1] as usize])
        })
    }

    pub fn add_wire(&mut self) -> Wire {
        self.wires += 1;
        self.wires - 1
    }

    pub fn add_step(&mut self) {
        self.step_starts.push(self.rows());
    }

    /// Starts a step that gives a new wire its value.
    pub fn add_output(&mut self) -> Output {
        self.add_step();
        Output { signal: Signal { wire: self.add_wire(), numbers: Vec::new() }, values: FxHashMap::default() }
    }

    /// Adds a row to the latest step, unless it gives some wire two values.
    pub fn add_row(&mut self, entries: impl IntoIterator<Item = (Wire, u32)>) -> Result<(), TooLarge> {
        let start = self.entries.len();
        for (wire, value) in entries {
            match self.entries[start..].iter().find(|earlier| earlier.0 == wire) {
                Some(earlier) if earlier.1 == value => {}
                Some(_) => {
                    self.entries.truncate(start);
                    return Ok(());
                }
                None => self.entries.push((wire, value)),
            }
        }
        self.row_starts.push(self.entries.len() as u32);
        if self.rows() > limits::TRANSITIONS { Err(TooLarge) } else { Ok(()) }
    }

    pub fn constant(&mut self, number: i64) -> Result<Signal, TooLarge> {
        let mut output = self.add_output();
        self.add_row([output.of(number)])?;
        Ok(output.signal)
    }

    /// A function of two signals. Pairs for which it has no result cannot occur.
    pub fn combine(
        &mut self,
        a: &Signal,
        b: &Signal,
        function: impl Fn(i64, i64) -> Option<i64>,
    ) -> Result<Signal, TooLarge> {
        if a.numbers.len().saturating_mul(b.numbers.len()) > limits::TRANSITIONS {
            return Err(TooLarge);
        }
        let mut output = self.add_output();
        for (first, a) in a.cases() {
            for (second, b) in b.cases() {
                if let Some(result) = function(a, b) {
                    self.add_row([first, second, output.of(result)])?;
                }
            }
        }
        Ok(output.signal)
    }

    /// The same numbers on a wire that has one value for each.
    pub fn tidied(&mut self, signal: Signal) -> Result<Signal, TooLarge> {
        let mut numbers = signal.numbers.clone();
        numbers.sort_unstable();
        numbers.dedup();
        if numbers.len() == signal.numbers.len() {
            return Ok(signal);
        }
        let mut output = self.add_output();
        for (entry, number) in signal.cases() {
            self.add_row([entry, output.of(number)])?;
        }
        Ok(output.signal)
    }

    /// Rules out the values whose number is 0.
    pub fn require(&mut self, test: &Signal) -> Result<(), TooLarge> {
        self.add_step();
        test.cases().filter(|&(_, number)| number != 0).try_for_each(|(entry, _)| self.add_row([entry]))
    }
}
