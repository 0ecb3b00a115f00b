//! A matrix without its names: all that its count depends on, as a structure that can be labelled.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::matrix::{Bounds, Entry, Matrix, Users};
use crate::meter::{Stop, Watch};
use crate::symmetry::{Labeller, Orbits, Structure};

/// The kinds of relation: an option of its items and colours, and a colour with its item.
const OPTION: u64 = 0;
const COLOUR_OF_ITEM: u64 = 1;

/// Building an outline takes about so many steps for each entry.
const STEPS_PER_ENTRY: usize = 12;

/// What a vertex stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Primary { low: u32, high: u32, is_marked: bool },
    Secondary,
    Colour,
    Option,
}

impl Kind {
    /// Different for each kind, and small for the common ones. A bound is below 2³¹, as the number of options is.
    fn number(self) -> u64 {
        match self {
            Self::Secondary => 0,
            Self::Colour => 1,
            Self::Option => 2,
            Self::Primary { low, high, is_marked } => {
                3 + (u64::from(low ^ 1) << 32 | u64::from(high) << 1 | u64::from(is_marked))
            }
        }
    }
}

pub struct Outline {
    pub structure: Structure,
    /// An item that says nothing, or nothing that another does not, has no vertex.
    items: Vec<Option<u32>>,
    colours: FxHashMap<Entry, u32>,
}

impl Outline {
    pub fn new(matrix: &Matrix, watch: &Watch) -> Result<Self, Stop> {
        Self::with_marks(matrix, |_| false, watch)
    }

    /// Its symmetries take marked primary items only to each other.
    pub fn with_marks(
        matrix: &Matrix,
        is_marked: impl Fn(usize) -> bool,
        watch: &Watch,
    ) -> Result<Self, Stop> {
        let mut outline = Self::of_items(matrix, is_marked, watch)?;
        matrix.options().try_for_each(|option| outline.add_option(option, None, watch))?;
        Ok(outline)
    }

    /// With the items and colours, and no options yet.
    fn of_items(matrix: &Matrix, is_marked: impl Fn(usize) -> bool, watch: &Watch) -> Result<Self, Stop> {
        let users = Users::new(matrix, watch)?;
        let mut structure = Structure::default();
        let mut seen = FxHashSet::with_capacity_and_hasher(matrix.items(), Default::default());
        let mut items = Vec::with_capacity(matrix.items());
        for (item, users) in users.iter().enumerate() {
            watch.spend(STEPS_PER_ENTRY * users.len())?;
            let kind = if item < matrix.primary {
                let Bounds { low, high } = matrix.bounds(item);
                Kind::Primary { low, high: high.min(users.len() as u32), is_marked: is_marked(item) }
            } else {
                Kind::Secondary
            };
            let all_agree =
                kind == Kind::Secondary && users.iter().all(|user| user.1 != 0 && user.1 == users[0].1);
            let says_more = !all_agree && seen.insert((kind, users));
            items.push(says_more.then(|| structure.add_vertex(kind.number())));
        }

        let mut colours = FxHashMap::default();
        for entry in matrix.options().flatten().filter(|entry| entry.colour != 0) {
            let Some(item) = items[entry.item.index()] else { continue };
            colours.entry(*entry).or_insert_with(|| {
                let colour = structure.add_vertex(Kind::Colour.number());
                structure.relate(COLOUR_OF_ITEM, [(item, 0), (colour, 0)]);
                colour
            });
        }
        Ok(Self { structure, items, colours })
    }

    /// Relates an option's items and colours, and its own vertex if it has one.
    fn add_option(&mut self, option: &[Entry], own: Option<u32>, watch: &Watch) -> Result<(), Stop> {
        let mut structure = std::mem::take(&mut self.structure);
        let vertices = option.iter().filter_map(|&entry| self.vertex(entry)).chain(own);
        structure.relate(OPTION, vertices.map(|vertex| (vertex, 0)));
        self.structure = structure;
        watch.spend(option.len())
    }

    /// The vertex of an entry's colour, or else of its item.
    #[inline]
    pub fn vertex(&self, entry: Entry) -> Option<u32> {
        if entry.colour == 0 { self.items[entry.item.index()] } else { self.colours.get(&entry).copied() }
    }

    /// Generators of its symmetries, or of those that are found in so many steps.
    pub fn symmetries(&self, steps: u64, watch: &Watch) -> Result<Vec<Vec<u32>>, Stop> {
        let mut generators = Vec::new();
        if steps > 0 {
            watch.attempt(steps, |watch| {
                Labeller::new(&self.structure, watch)?.find_symmetries(&mut generators)
            })?;
        }
        Ok(generators)
    }
}

/// For each option, the first that a symmetry takes it to, of those that are found in so many steps. `None` if each is
/// alone.
pub fn option_orbits(matrix: &Matrix, steps: u64, watch: &Watch) -> Result<Option<Vec<u32>>, Stop> {
    // Here the options are vertices too. Fixing one fixes all its items, and so tells apart what one item may not.
    let mut outline = Outline::of_items(matrix, |_| false, watch)?;
    let (first, options) = (outline.structure.vertices(), matrix.options().len());
    for option in matrix.options() {
        let vertex = outline.structure.add_vertex(Kind::Option.number());
        outline.add_option(option, Some(vertex), watch)?;
    }
    let mut orbits = Orbits::new(options);
    for generator in outline.symmetries(steps, watch)? {
        watch.spend(options)?;
        (0..).zip(&generator[first..]).for_each(|(option, &image)| orbits.join(option, image - first as u32));
    }
    let firsts: Vec<u32> = (0..options as u32).map(|option| orbits.first(option)).collect();
    let is_each_alone = (0..).zip(&firsts).all(|(option, &first)| first == option);
    Ok((!is_each_alone).then_some(firsts))
}
