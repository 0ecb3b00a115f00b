//! Writes a model as one YAML file that needs no other.

use super::condition::{Clue, KEYS};
use super::data::Model;
use super::rules::Rule;
use super::shape;
use crate::board::Board;
use crate::spec::yaml::{Node, Value, flow, scalar, write_value};

impl Model {
    /// The whole model, with `puzzle` as its `givens`, as YAML that extends nothing.
    ///
    /// ```
    /// use xsolve::Model;
    /// let model = Model::bundled("hexagram")?;
    /// let puzzle = model.parse_board("1.....2.....")?;
    /// assert_eq!(Model::from_yaml("copy.yaml", &model.to_yaml(&puzzle))?.givens(), &puzzle);
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    ///
    /// # Panics
    /// If the board does not fit this model.
    pub fn to_yaml(&self, puzzle: &Board) -> String {
        self.assert_fits(puzzle);
        let mut out = format!("format: 1\nname: {}\n", scalar(&self.name));
        if !self.description.is_empty() {
            out += &format!("description: {}\n", scalar(&self.description));
        }
        let names = self.symbols.names();
        out += &if names.iter().zip(1..).all(|(name, number)| *name == number.to_string()) {
            format!("symbols: {}\n", names.len())
        } else {
            format!("symbols: [{}]\n", names.iter().map(|name| scalar(name)).collect::<Vec<_>>().join(", "))
        };
        if self.values != shape::default_values(&self.symbols) {
            out += &format!("values: {:?}\n", self.values);
        }
        for keys in [&["grid", "layout"][..], &["lattice"]] {
            let mut written = self
                .lineage
                .iter()
                .rev()
                .flat_map(|document| keys.iter().filter_map(|key| Some((key, document.get(key)?))));
            if let Some((key, node)) = written.next() {
                out += &format!("{key}:");
                write_value(&mut out, node, 2);
            }
        }
        self.write_lists(&mut out);
        let givens = puzzle.filled().map(|(cell, symbol)| {
            format!("{}: {}", self.layout.point(cell), scalar(self.symbols.name(symbol)))
        });
        out + &format!("givens: {{{}}}\n", givens.collect::<Vec<_>>().join(", "))
    }

    fn appended(&self, key: &str) -> Vec<&Node> {
        let lists = self.lineage.iter().filter_map(|document| document.get(key));
        lists.flat_map(|list| if let Value::List(items) = &list.value { &items[..] } else { &[] }).collect()
    }

    fn write_lists(&self, out: &mut String) {
        let item = |out: &mut String, node| {
            *out += "  -";
            write_value(out, node, 4);
        };
        let groups = self.appended("groups");
        *out += if groups.is_empty() { "" } else { "groups:\n" };
        groups.into_iter().for_each(|entry| item(out, entry));

        let defined = self.lineage.iter().filter_map(|document| document.get("define")).flat_map(Node::pairs);
        let kinds: std::collections::BTreeMap<String, &Node> =
            defined.map(|(name, kind)| (flow(name), kind)).collect();
        *out += if kinds.is_empty() { "" } else { "define:\n" };
        for (name, kind) in kinds {
            *out += &format!("  {name}:");
            write_value(out, kind, 4);
        }

        let entries = self.appended("rules");
        *out += if self.rules.is_empty() { "" } else { "rules:\n" };
        for rules in self.rules.chunk_by(|a, b| a.entry == b.entry) {
            let entry = entries[rules[0].entry as usize];
            if rules[0].condition.clue == Clue::Open && rules[0].is_active() {
                out.extend(rules.iter().map(|rule| format!("  - {}\n", self.filled_rule(rule, entry))));
            } else {
                item(out, entry);
            }
        }
    }

    /// One placement of an entry whose clue was open.
    fn filled_rule(&self, rule: &Rule, entry: &Node) -> String {
        let cells: Vec<String> = rule.cells.iter().map(|&cell| self.layout.point(cell).to_string()).collect();
        let is_kept = |key: &str| KEYS.contains(&key) && !["kind", "clue"].contains(&key);
        let kept = entry.pairs().iter().filter(|(key, _)| key.as_text().is_some_and(is_kept));
        let rest: String = kept.map(|(key, value)| format!(", {}: {}", flow(key), flow(value))).collect();
        let kind = scalar(rule.condition.kind.as_deref().unwrap_or("cells"));
        format!("{{{kind}: {}, clue: {}{rest}}}", cells.join(" "), rule.clue())
    }
}
