//! A grid's open candidates as a graph of links: which of them exclude each other, and which needs they meet.

use crate::board::Cell;
use crate::logic::state::deduction::{Mark, Need};
use crate::logic::state::grid::Grid;
use crate::meter::Stop;

/// A candidate's number in a graph.
pub type Node = u32;

/// Lists of numbers, stored end to end.
pub struct Lists {
    items: Vec<u32>,
    starts: Vec<u32>,
}

impl Lists {
    fn new() -> Self {
        Self { items: Vec::new(), starts: vec![0] }
    }

    fn close(&mut self) {
        self.starts.push(self.items.len() as u32);
    }

    #[inline]
    pub fn of(&self, index: u32) -> &[u32] {
        &self.items[self.starts[index as usize] as usize..self.starts[index as usize + 1] as usize]
    }
}

pub struct LinkGraph<'g> {
    pub grid: &'g Grid<'g>,
    pub marks: Vec<Mark>,
    /// Each cell's first node, and the end of the last cell's.
    firsts: Vec<Node>,
    /// For each node, those that cannot hold with it.
    pub conflicts: Lists,
    pub needs: Vec<Need>,
    /// For each need, the nodes that meet it; and for each node, the needs that it meets.
    pub ways: Lists,
    pub needs_of: Lists,
}

impl<'g> LinkGraph<'g> {
    /// The grid must have no singles left.
    pub fn new(grid: &'g Grid<'g>) -> Result<Self, Stop> {
        let structure = grid.structure;
        let (conflicts, ways, needs_of) = (Lists::new(), Lists::new(), Lists::new());
        let mut graph =
            Self { grid, marks: Vec::new(), firsts: vec![0], conflicts, needs: Vec::new(), ways, needs_of };
        let mut cell_needs = Vec::new();
        for cell in (0..structure.cells()).map(Cell::new) {
            grid.watch.spend(structure.symbols)?;
            cell_needs.push(graph.needs.len() as u32);
            graph.marks.extend(Mark::each(cell, if grid.is_open(cell) { grid.candidates(cell) } else { 0 }));
            graph.firsts.push(graph.marks.len() as Node);
            if grid.is_open(cell) {
                graph.add_need(Need::Cell(cell), graph.nodes_in(cell));
            }
        }
        let mut symbol_needs = Vec::new();
        for house in 0..structure.houses {
            symbol_needs.resize(house * structure.symbols, 0);
            for (symbol, &places) in (0..=u8::MAX).zip(grid.places(house)) {
                grid.watch.spend(structure.symbols)?;
                symbol_needs.push(graph.needs.len() as u32);
                if !places.is_power_of_two() {
                    let nodes: Vec<Node> =
                        grid.cells_at(house, places).map(|cell| graph.node(Mark { cell, symbol })).collect();
                    graph.add_need(Need::Symbol(house as u32, symbol), nodes);
                }
            }
        }
        let mut conflicts = Vec::new();
        for node in 0..graph.marks.len() as Node {
            let Mark { cell, symbol } = graph.mark(node);
            let in_houses = structure
                .houses_of(cell)
                .map(|member| symbol_needs[member.unit as usize * structure.symbols + usize::from(symbol)]);
            graph.needs_of.items.extend([cell_needs[cell.index()]].into_iter().chain(in_houses));
            graph.needs_of.close();
            graph.find_conflicts(node, &mut conflicts);
            grid.watch.spend(
                conflicts.len() + structure.peers(cell).len() + structure.constraints_of[cell.index()].len(),
            )?;
            graph.conflicts.items.append(&mut conflicts);
            graph.conflicts.close();
        }
        Ok(graph)
    }

    fn add_need(&mut self, need: Need, ways: impl IntoIterator<Item = Node>) {
        self.needs.push(need);
        self.ways.items.extend(ways);
        self.ways.close();
    }

    fn find_conflicts(&self, node: Node, conflicts: &mut Vec<Node>) {
        let (Mark { cell, symbol }, structure) = (self.mark(node), self.grid.structure);
        conflicts.extend(self.nodes_in(cell).filter(|&other| other != node));
        let peers = structure.peers(cell).filter(|&peer| self.grid.has(peer, symbol));
        conflicts.extend(peers.map(|cell| self.node(Mark { cell, symbol })));
        for constraint in
            structure.constraints_of[cell.index()].iter().map(|&index| &structure.constraints[index as usize])
        {
            let Some(table) = constraint.as_table() else { continue };
            let is_first = constraint.cells[0] == cell;
            conflicts.extend(self.nodes_in(constraint.cells[usize::from(is_first)]).filter(|&other| {
                let theirs = self.mark(other).symbol;
                let (first, second) = if is_first { (symbol, theirs) } else { (theirs, symbol) };
                !table.allows(first.into(), second.into())
            }));
        }
    }

    #[inline]
    pub fn mark(&self, node: Node) -> Mark {
        self.marks[node as usize]
    }

    /// None for a placed cell.
    pub fn nodes_in(&self, cell: Cell) -> std::ops::Range<Node> {
        self.firsts[cell.index()]..self.firsts[cell.index() + 1]
    }

    pub fn node(&self, Mark { cell, symbol }: Mark) -> Node {
        self.firsts[cell.index()] + (self.grid.candidates(cell) & ((1 << symbol) - 1)).count_ones()
    }

    pub fn size(&self) -> usize {
        self.conflicts.items.len()
    }
}
