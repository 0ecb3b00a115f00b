//! The states of a count after some tiers, one for each class of those that are the same problem under other names.

use std::hash::BuildHasher;
use std::sync::Mutex;

use num_bigint::BigUint;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::matrix::{Bounds, Step, Walk};
use crate::meter::{Stop, Watch};
use crate::platform::threads::lock;
use crate::schedule::{Lease, Memory};
use crate::search::outline::Outline;
use crate::symmetry::{Certificate, Labeller};

/// The bytes of a certificate's place in a table that is growing, and of a class beside its path.
const BYTES_PER_ENTRY: usize = 128;

/// A state, which stands for `weight` that have the same count.
#[derive(Clone)]
pub struct Class {
    pub path: Vec<Step>,
    pub weight: BigUint,
    /// The number of its symmetries.
    pub symmetries: f64,
    /// A hash of its live options and its bounds, which tells whether another state is the same without renaming.
    identity: u64,
}

pub struct Classes<'m> {
    pub all: Vec<Class>,
    /// The states that were entered, and those of them that joined a class under other names.
    pub states: u64,
    pub renamed: u64,
    pub lease: Lease<'m>,
}

/// So many classes, evenly spaced, and repeated if there are fewer. None if there are none.
pub fn sample(classes: &[Class], count: usize) -> impl Iterator<Item = &Class> {
    (0..count).filter_map(move |place| classes.get(place * classes.len() / count))
}

/// Classes in the making, which threads share.
pub struct Register<'m>(Mutex<Entries<'m>>);

struct Entries<'m> {
    classes: Classes<'m>,
    /// The class of each certificate: the canonical ones, and the first ones that have led to those.
    numbers: FxHashMap<Certificate, usize>,
    lease: Lease<'m>,
}

impl<'m> Register<'m> {
    pub fn new(memory: &'m Memory) -> Self {
        let classes = Classes { all: Vec::new(), states: 0, renamed: 0, lease: memory.require(0) };
        Self(Mutex::new(Entries { classes, numbers: FxHashMap::default(), lease: memory.require(0) }))
    }

    /// Adds the weight to the state's class. Two states share one only if a certificate of each is the same, byte for
    /// byte. [`Stop::TooLarge`] means that the memory is used up.
    pub fn enter(&self, walk: &Walk, path: Vec<Step>, weight: BigUint, watch: &Watch) -> Result<(), Stop> {
        let (matrix, options) = walk.remainder(watch)?;
        let bounds: Vec<Bounds> = (0..matrix.primary).map(|item| matrix.bounds(item)).collect();
        let mut state =
            Class { path, weight, symmetries: 1.0, identity: FxBuildHasher.hash_one((options, bounds)) };
        let outline = Outline::new(&matrix, watch)?;
        let labeller = Labeller::new(&outline.structure, watch)?;
        if lock(&self.0).join(labeller.first_certificate(), &state).is_some() {
            return Ok(());
        }

        let first_certificate = labeller.first_certificate().clone();
        let labelling = labeller.finish()?;
        state.symmetries = labelling.symmetries;
        let mut entries = lock(&self.0);
        let number = match entries.join(&labelling.certificate, &state) {
            Some(number) => number,
            None => entries.add_class(state)?,
        };
        entries.remember(first_certificate, number)?;
        entries.remember(labelling.certificate, number)
    }

    pub fn into_classes(self) -> Classes<'m> {
        self.0.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner).classes
    }
}

impl Entries<'_> {
    /// Gives the number of the class that has this certificate, if one has.
    fn join(&mut self, certificate: &Certificate, state: &Class) -> Option<usize> {
        let number = *self.numbers.get(certificate)?;
        let class = &mut self.classes.all[number];
        class.weight += &state.weight;
        self.classes.renamed += u64::from(class.identity != state.identity);
        self.classes.states += 1;
        Some(number)
    }

    fn add_class(&mut self, state: Class) -> Result<usize, Stop> {
        let bytes = BYTES_PER_ENTRY + state.path.capacity() * size_of::<Step>();
        self.classes.lease.grow(bytes).ok_or(Stop::TooLarge)?;
        self.classes.all.push(state);
        self.classes.states += 1;
        Ok(self.classes.all.len() - 1)
    }

    fn remember(&mut self, certificate: Certificate, number: usize) -> Result<(), Stop> {
        if !self.numbers.contains_key(&certificate) {
            self.lease.grow(BYTES_PER_ENTRY + certificate.bytes()).ok_or(Stop::TooLarge)?;
            self.numbers.insert(certificate, number);
        }
        Ok(())
    }
}
