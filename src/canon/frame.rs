//! A model as a structure, on which puzzles are labelled and moved.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::alphabets::Alphabets;
use super::describe::{Description, describe};
use super::error::missed_symmetries;
use super::facts::{Fact, Meaning, STEPS_PER_MEMBER, Vertex, size_of_all};
use crate::board::{Board, SymbolSet, set_of};
use crate::error::InputError;
use crate::meter::{Stop, Watch};
use crate::model::Model;
use crate::problem::Problem;
use crate::symmetry::{Labeller, Labelling, Structure};

/// Its vertices are the symbols, the classes of twins, and the parts. Twins are cells that have the same roles in the same
/// facts. As one vertex, a thousand of them cost the labeller nothing.
pub struct Frame {
    pub alphabets: Alphabets,
    /// The cells of each class.
    twins: Vec<Vec<usize>>,
    /// Each cell's vertex.
    vertices: Vec<Vertex>,
    /// In order. A kind in the structure is a place in this list.
    pub meanings: Vec<Meaning>,
    structure: Structure,
    /// Says that some symmetries may not show in the structure.
    pub warning: Option<InputError>,
}

impl Frame {
    /// With `givens`, if symmetries are to keep those.
    pub fn new(
        model: &Model,
        problem: &Problem,
        givens: Option<&Board>,
        watch: &Watch,
    ) -> Result<Self, Stop> {
        watch.look()?;
        let Description { alphabets, facts, parts, doubtful_rule } = describe(model, problem, givens, watch)?;
        watch.spend(STEPS_PER_MEMBER * size_of_all(&facts))?;
        let twins = twins(&alphabets, &facts);

        // Each vertex of the description that stays, with its kind.
        let symbols = (0..).zip(alphabets.of_symbols.iter().map(|&alphabet| Meaning::Symbol { alphabet }));
        let classes = twins.iter().map(|cells| {
            let (layer, alphabet) = (alphabets.layer_of(cells[0]), alphabets.of(cells[0]));
            (alphabets.vertex(cells[0]), Meaning::Cells { layer, alphabet, count: cells.len() })
        });
        let first_part = alphabets.vertex(alphabets.cells());
        let mut renumbered = vec![None; first_part as usize + parts.len()];
        let kept: Vec<(Vertex, Meaning)> = symbols.chain(classes).chain((first_part..).zip(parts)).collect();

        let mut meanings = BTreeSet::from([Meaning::Clue]);
        meanings.extend(kept.iter().map(|&(_, meaning)| meaning));
        meanings.extend(facts.iter().map(|fact| fact.meaning));
        let meanings = Vec::from_iter(meanings);

        let mut structure = Structure::default();
        for (vertex, meaning) in kept {
            renumbered[vertex as usize] = Some(structure.add_vertex(kind(&meanings, meaning)));
        }
        for Fact { meaning, members } in facts {
            let members =
                members.into_iter().filter_map(|(vertex, role)| Some((renumbered[vertex as usize]?, role)));
            structure.relate(kind(&meanings, meaning), members);
        }
        let mut vertices = vec![0; alphabets.cells()];
        for (vertex, cells) in (alphabets.vertex(0)..).zip(&twins) {
            cells.iter().for_each(|&cell| vertices[cell] = vertex);
        }
        let warning = doubtful_rule.map(|rule| model.rules[rule].origin.blame(missed_symmetries()));
        Ok(Self { alphabets, twins, vertices, meanings, structure, warning })
    }

    /// How many vertices are symbols or cells. Where those go decides a symmetry.
    pub fn points(&self) -> usize {
        self.alphabets.of_symbols.len() + self.twins.len()
    }

    /// The steps of one pass over the structure.
    pub fn size(&self) -> usize {
        self.structure.size()
    }

    /// Labels the model together with a puzzle's candidates. Without any, that is the model alone.
    pub fn label(&self, candidates: &[SymbolSet], watch: &Watch) -> Result<Labelling, Stop> {
        watch.spend(self.size())?;
        let mut structure = self.structure.clone();
        let clue = kind(&self.meanings, Meaning::Clue);
        for (cell, symbols) in self.alphabets.restricted(candidates) {
            structure.relate(clue, symbols.map(|symbol| (symbol, 0)).chain([(self.vertices[cell], 0)]));
        }
        Labeller::new(&structure, watch)?.finish()
    }

    /// The candidates after each symbol and each class of twins has taken the part of its `sources`. Among twins they
    /// are put in order.
    pub fn moved(&self, candidates: &[SymbolSet], sources: &[Vertex]) -> Vec<SymbolSet> {
        let symbols = self.alphabets.of_symbols.len();
        let mut names = vec![0; symbols];
        (0..).zip(&sources[..symbols]).for_each(|(name, &source)| names[source as usize] = name);
        let relabelled = |&cell: &usize| {
            let (set, first) = (candidates[cell], self.alphabets.symbols_of(cell).start as usize);
            if set == self.alphabets.all(cell) {
                return set;
            }
            set_of(self.alphabets.vertices(cell, set).map(|symbol| names[symbol as usize] - first))
        };
        let mut moved = vec![0; candidates.len()];
        let mut sets = Vec::new();
        for (cells, &source) in self.twins.iter().zip(&sources[symbols..]) {
            sets.clear();
            sets.extend(self.twins[source as usize - symbols].iter().map(relabelled));
            sets.sort_unstable();
            cells.iter().zip(&sets).for_each(|(&cell, &set)| moved[cell] = set);
        }
        moved
    }
}

fn kind(meanings: &[Meaning], meaning: Meaning) -> u64 {
    meanings.partition_point(|&earlier| earlier < meaning) as u64
}

fn twins(alphabets: &Alphabets, facts: &[Fact]) -> Vec<Vec<usize>> {
    let cells = alphabets.vertex(0)..alphabets.vertex(alphabets.cells());
    let mut roles = vec![Vec::new(); cells.len()];
    for (number, fact) in (0u32..).zip(facts) {
        for &(vertex, role) in fact.members.iter().filter(|(vertex, _)| cells.contains(vertex)) {
            roles[(vertex - cells.start) as usize].push((number, role));
        }
    }
    let mut classes = IndexMap::<_, Vec<usize>, FxBuildHasher>::default();
    for (cell, roles) in roles.into_iter().enumerate() {
        classes.entry((alphabets.layer_of(cell), roles)).or_default().push(cell);
    }
    classes.into_values().collect()
}
