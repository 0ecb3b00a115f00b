//! States what is to be found besides the digits, and what is given or grouped there.

use crate::board::{Board, Cell};
use crate::model::{Builtin, Model};
use crate::spec::LayerStyle;

pub fn sentences(model: &Model, puzzle: &Board) -> Vec<String> {
    let layout = &model.layout;
    let mut sentences = Vec::new();
    for number in 0..model.layers.len() {
        let stated = Stated { model, number };
        sentences.push(stated.task());
        sentences.extend(stated.givens(puzzle));
    }
    let is_off_board = |cell: &Cell| cell.index() >= layout.len();
    for group in model.groups.iter().filter(|group| group.cells.iter().any(is_off_board)) {
        let names: Vec<String> = group.cells.iter().map(|&cell| layout.reference(cell)).collect();
        sentences.push(format!("In {}: the values differ.", names.join(" ")));
    }
    sentences
}

/// One layer, by its place among the model's.
struct Stated<'m> {
    model: &'m Model,
    number: usize,
}

impl Stated<'_> {
    /// The verb and its participle, if a player just shades or circles cells, and does so for no other layer.
    fn marking(&self) -> Option<(&'static str, &'static str)> {
        let layer = &self.model.layers[self.number];
        let is_plain = self.model.layout.layers[self.number].is_overlay
            && matches!(layer.values[..], [a, b] if (a == 0) != (b == 0))
            && self.model.layers.iter().filter(|other| other.style == layer.style).count() == 1;
        match layer.style {
            LayerStyle::Shading if is_plain => Some(("Shade", "shaded")),
            LayerStyle::Circle if is_plain => Some(("Circle", "circled")),
            _ => None,
        }
    }

    /// Empty for the only layer of regions, which needs no name.
    fn of_division(&self) -> String {
        let is_alone = self.model.layers.iter().filter(|layer| layer.has_regions).count() == 1;
        if is_alone { String::new() } else { format!(" of {}", self.model.layout.layers[self.number].name) }
    }

    fn task(&self) -> String {
        let model = self.model;
        let (layer, place) = (&model.layers[self.number], &model.layout.layers[self.number]);
        let implied = model.rules[model.declared_rules().len()..].iter();
        let own = implied.filter(|rule| model.layout.layer_of(rule.cells[0]) == Some(self.number));
        let builtins: Vec<Builtin> = own.filter_map(|rule| rule.condition.logic.builtin).collect();
        let (name, of, symbols) = (&place.name, self.of_division(), layer.symbols.names().join(", "));
        let mut sentences = Vec::new();
        if layer.has_regions {
            let size = builtins.iter().find_map(|builtin| match builtin {
                Builtin::Regions { size } => *size,
                Builtin::Apart => None,
            });
            let size = size.map_or("any size".to_owned(), |size| format!("{size} cells each"));
            sentences
                .push(format!("Divide the grid into {} connected regions of {size}", layer.values.len()));
            sentences.push(format!(
                "The regions{of} are numbered from 1 in the reading order of their first cells"
            ));
        } else if let Some((verb, marked)) = self.marking() {
            sentences.push(format!("{verb} some of the cells"));
            if model.declared_rules().iter().any(|rule| rule.condition.look.description.is_none()) {
                let value: i64 = layer.values.iter().sum();
                sentences.push(format!("In {name}, a {marked} cell has the value {value}, and any other 0"));
            }
        } else if place.is_overlay {
            sentences.push(format!("Each cell also has a value for {name}, which is one of {symbols}"));
        } else {
            sentences.push(format!("Beside the grid, fill each cell of {name} with one of {symbols}"));
        }
        if builtins.contains(&Builtin::Apart) {
            sentences.push(match layer.has_regions {
                true => format!("No digit repeats in a region{of}"),
                false => format!("No digit repeats among the cells that are alike in {name}"),
            });
        }
        let described =
            layer.description.iter().map(|words| format!("{name}: {}", words.trim_end_matches('.')));
        sentences.extend(described);
        sentences.join(". ") + "."
    }

    /// A sentence for each symbol that is given.
    fn givens(&self, puzzle: &Board) -> Vec<String> {
        let (layout, layer) = (&self.model.layout, &self.model.layers[self.number]);
        let name = &layout.layers[self.number].name;
        let mut given = vec![Vec::new(); layer.values.len()];
        for (cell, symbol) in puzzle.filled().filter(|&(cell, _)| layout.layer_of(cell) == Some(self.number))
        {
            given[usize::from(symbol)].push(layout.reference(layout.under(cell).unwrap_or(cell)));
        }
        let sentence = |(symbol, cells): (usize, &Vec<String>)| {
            let (value, are) = (&layer.symbols.names()[symbol], if cells.len() == 1 { "is" } else { "are" });
            let cells = cells.join(", ");
            match self.marking() {
                _ if layer.has_regions => format!("Region {value}{} includes {cells}.", self.of_division()),
                Some((_, marked)) if layer.values[symbol] == 0 => format!("{cells} {are} not {marked}."),
                Some((_, marked)) => format!("{cells} {are} {marked}."),
                None => format!("The value for {name} is {value} in {cells}."),
            }
        };
        given.iter().enumerate().filter(|(_, cells)| !cells.is_empty()).map(sentence).collect()
    }
}
