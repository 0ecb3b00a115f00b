//! Words for a layer: what it is, and how the picture shows it.

use super::language::Language;
use super::layers::Shown;
use super::wording::{any_of, described, kept_apart_by};
use crate::model::{Builtin, Model};
use crate::spec::LayerStyle;

impl Shown {
    /// What the layer is, what must hold of its regions, and how its givens are shown.
    pub fn note(&self, model: &Model, language: &Language) -> String {
        let (layer, name) = (&model.layers[self.number], &model.layout.layers[self.number].name);
        let mut sentences: Vec<String> =
            layer.description.iter().map(|words| described(language, words)).collect();
        sentences.push(self.task(model, language));
        let marking = match self.style {
            LayerStyle::Shading => Some("Those whose value is not 0 are shaded"),
            LayerStyle::Circle => Some("Those whose value is not 0 are circled"),
            _ => None,
        };
        let keeping_apart = match layer.has_regions {
            true => "No symbol repeats within a region",
            false => "No symbol repeats among the cells that get the same",
        };
        let further = [
            marking.filter(|_| !self.has_two_states),
            kept_apart_by(model).any(|layer| layer == self.number).then_some(keeping_apart),
        ];
        sentences.extend(further.into_iter().flatten().map(|sentence| language.word(sentence).to_owned()));
        let sentences = language.join("{item}. {next}", sentences);
        language.say("{layer}: {sentences}.", &[("layer", name), ("sentences", &sentences)])
    }

    /// What the solver is to put in it, and where.
    fn task(&self, model: &Model, language: &Language) -> String {
        let layer = &model.layers[self.number];
        let corner = ("corner", self.corner.map_or("", |corner| language.word(corner.name)));
        let place = match self.corner {
            Some(_) => "at a cell's {corner}",
            None if model.layout.layers[self.number].is_overlay => "in the copy of the grid under that name",
            None => "in the cells under that name",
        };
        let task = match self.corner {
            _ if layer.has_regions => {
                "Divide the grid into {regions}. They are numbered from 1 in the reading order of their first cells, \
                 and a number {place} says which it is in"
            }
            Some(_) if !self.has_two_states => "Each cell also gets {symbols}, written small {place}",
            Some(_) if self.style == LayerStyle::Circle => {
                "Each cell is circled or not; a × at its {corner} says that it is not"
            }
            Some(_) => "Each cell is shaded or not; a × at its {corner} says that it is not",
            None => "Write {symbols} {place}",
        };
        let (place, symbols) = (language.say(place, &[corner]), any_of(language, &layer.symbols));
        let regions = self.regions(model, language);
        language.say(task, &[corner, ("place", &place), ("symbols", &symbols), ("regions", &regions)])
    }

    /// `6 connected regions of 6 cells each`.
    fn regions(&self, model: &Model, language: &Language) -> String {
        let implied = model.rules[model.declared_rules().len()..].iter();
        let mut own = implied.filter(|rule| model.layout.layer_of(rule.cells[0]) == Some(self.number));
        let size = own.find_map(|rule| match rule.condition.logic.builtin {
            Some(Builtin::Regions { size }) => size,
            _ => None,
        });
        let count = ("count", &*model.layers[self.number].values.len().to_string());
        match size {
            Some(size) => language
                .say("{count} connected regions of {size} cells each", &[count, ("size", &size.to_string())]),
            None => language.say("{count} connected regions of any size", &[count]),
        }
    }

    /// For a layer with two states.
    pub fn values_in_words(&self, model: &Model, language: &Language) -> String {
        let value: i64 = model.layers[self.number].values.iter().sum();
        let name = &model.layout.layers[self.number].name;
        let phrase = match self.style {
            LayerStyle::Circle => "In {layer}, a circled cell has the value {value}, and any other 0.",
            _ => "In {layer}, a shaded cell has the value {value}, and any other 0.",
        };
        language.say(phrase, &[("layer", name), ("value", &value.to_string())])
    }
}
