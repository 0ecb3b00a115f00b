//! Words for a layer: what it is, and how the picture shows it.

use super::layers::Shown;
use super::wording::{any_of, kept_apart_by};
use crate::model::{Builtin, Model};
use crate::spec::LayerStyle;

impl Shown {
    fn participle(&self) -> &'static str {
        if self.style == LayerStyle::Circle { "circled" } else { "shaded" }
    }

    /// What the layer is, what must hold of its regions, and how its givens are shown.
    pub fn note(&self, model: &Model) -> String {
        let (layer, name) = (&model.layers[self.number], &model.layout.layers[self.number].name);
        let (marked, symbols) = (self.participle(), any_of(&layer.symbols));
        let place = match self.corner {
            Some(corner) => format!("at a cell's {}", corner.name),
            None if model.layout.layers[self.number].is_overlay => {
                "in the copy of the grid under that name".to_owned()
            }
            None => "in the cells under that name".to_owned(),
        };
        let mut sentences: Vec<String> =
            layer.description.iter().map(|words| words.trim_end_matches('.').to_owned()).collect();
        sentences.push(match self.corner {
            _ if layer.has_regions => format!(
                "Divide the grid into {}. They are numbered from 1 in the reading order of their first cells, \
                 and a number {place} says which it is in",
                self.regions(model)
            ),
            Some(corner) if self.has_two_states => {
                format!("Each cell is {marked} or not; a × at its {} says that it is not", corner.name)
            }
            Some(_) => format!("Each cell also gets {symbols}, written small {place}"),
            None => format!("Write {symbols} {place}"),
        });
        if matches!(self.style, LayerStyle::Shading | LayerStyle::Circle) && !self.has_two_states {
            sentences.push(format!("Those whose value is not 0 are {marked}"));
        }
        if kept_apart_by(model).any(|layer| layer == self.number) {
            let alike =
                if layer.has_regions { "within a region" } else { "among the cells that get the same" };
            sentences.push(format!("No symbol repeats {alike}"));
        }
        format!("{name}: {}.", sentences.join(". "))
    }

    /// `6 connected regions of 6 cells each`.
    fn regions(&self, model: &Model) -> String {
        let implied = model.rules[model.declared_rules().len()..].iter();
        let mut own = implied.filter(|rule| model.layout.layer_of(rule.cells[0]) == Some(self.number));
        let size = own.find_map(|rule| match rule.condition.logic.builtin {
            Some(Builtin::Regions { size }) => size,
            _ => None,
        });
        let size = size.map_or("any size".to_owned(), |size| format!("{size} cells each"));
        format!("{} connected regions of {size}", model.layers[self.number].values.len())
    }

    /// For a layer with two states.
    pub fn values_in_words(&self, model: &Model) -> String {
        let value: i64 = model.layers[self.number].values.iter().sum();
        let name = &model.layout.layers[self.number].name;
        format!("In {name}, a {} cell has the value {value}, and any other 0.", self.participle())
    }
}
