//! Puts a spec together from a puzzle's JSON.

use serde_json::Value;

use super::constraints::Constraints;
use super::decoration::{self, Explained};
use super::field::Field;
use super::geometry::{self, Regions};
use super::grid::Grid;
use super::keys::{CHESS_MOVES, ChessMove, KEYS, KINDS};
use super::{negatives, prose};
use crate::error::{InputError, quote};
use crate::import::imported::Imported;
use crate::import::{cells, houses, pasted};
use crate::spec::{ConditionSpec, GroupSpec, Spec, SymbolsSpec};

/// The keys that this file reads itself.
const OWN_KEYS: [&str; 11] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "diagonal+",
    "diagonal-",
    "disjointgroups",
    "extraregion",
    "nonconsecutive",
    "negative",
];

/// The keys that change no solution: the answer, settings of the editor and its solver, and fog.
const IDLE_KEYS: [&str; 9] = [
    "solution",
    "successMessage",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "fogofwar",
    "foglight",
    "triggereffect",
    "id",
];

/// Whether the text is the JSON of f-puzzles, or of SudokuPad. A model's `grid` is never a list of lists.
pub fn is_json(text: &str) -> bool {
    let text = pasted::unwrapped(text);
    if !text.starts_with('{') {
        return false;
    }
    let dense: String = text.split_whitespace().collect();
    let has_grid = dense.contains(r#""grid":[["#) || dense.contains(r#""cells":[[{"#);
    has_grid || dense.contains(r#"{"size":"#) && !pasted::has_model_key(text)
}

pub fn only_drawn() -> InputError {
    InputError::new(
        "this is SudokuPad's own format, which holds only drawings and not what they mean",
        "ask the setter for the f-puzzles link, or write the rules as a model",
    )
}

pub fn read(text: &str) -> Result<Imported, InputError> {
    let value = serde_json::from_str(pasted::unwrapped(text)).map_err(|error| {
        let cause = error.to_string();
        let cause =
            format!("the JSON cannot be read: {}", cause.split(" at line ").next().unwrap_or_default());
        InputError::new(cause, "correct it, or copy it again")
            .on_line(error.line())
            .below(pasted::opening_lines(text))
    })?;
    from_value(&value, |key| Some(1 + text[..text.find(&format!("\"{key}\""))?].matches('\n').count()))
}

/// `line_of` finds a key at the top in the text, if that has lines.
pub fn from_value(value: &Value, line_of: impl Fn(&str) -> Option<usize>) -> Result<Imported, InputError> {
    if value["grid"].is_null() && value["cells"].is_array() {
        return Err(only_drawn());
    }
    let puzzle = Puzzle { value, line_of: &line_of };
    puzzle.refuse_unknown_keys()?;
    let grid = puzzle.read("grid", Grid::read)?;
    let size = grid.regions.size;
    puzzle.read("size", |field| match field.number()? {
        Some(stated) if stated != size as i64 => Err(field.is_not(&format!("the grid's {size}"))),
        _ => Ok(()),
    })?;

    let mut spec = houses::latin_square(size).groups(puzzle.groups(&grid.regions)?);
    if grid.lowest == 0 {
        puzzle.refuse_keys_on_values()?;
        spec.symbols = SymbolsSpec::Numbers(0..=size as i64 - 1).into();
    }
    spec.name = puzzle.stated("title", "title");
    spec.description = puzzle.description();
    let constraints = puzzle.constraints(&grid.regions)?;
    let warnings = puzzle.warnings(&grid, constraints.blanks);
    spec = constraints.rules.into_iter().chain(grid.rules()).fold(spec, Spec::rule);
    spec = grid.givens.iter().fold(spec, |spec, &(cell, digit)| spec.given([cell], digit.to_string()));
    for kind in KINDS.iter() {
        if spec.rules.iter().any(|rule| rule.condition.kind.as_ref() == Some(&kind.name)) {
            spec.definitions.push(kind.clone());
        }
    }
    Ok(Imported { spec, warnings })
}

struct Puzzle<'j> {
    value: &'j Value,
    line_of: &'j dyn Fn(&str) -> Option<usize>,
}

impl<'j> Puzzle<'j> {
    fn field(&self, key: &'j str) -> Field<'j> {
        Field::top(key, &self.value[key])
    }

    /// Those of a key that need not be sound.
    fn entries(&self, key: &'j str) -> Vec<Field<'j>> {
        self.field(key).list().unwrap_or_default()
    }

    /// Puts any error on the key's line.
    fn read<T>(
        &self,
        key: &'j str,
        read: impl FnOnce(Field<'j>) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        read(self.field(key)).map_err(|error| self.blame(key, error))
    }

    fn blame(&self, key: &str, error: InputError) -> InputError {
        (self.line_of)(key).into_iter().fold(error, InputError::on_line)
    }

    fn refuse_unknown_keys(&self) -> Result<(), InputError> {
        let is_known = |key: &str| {
            let tables = KEYS.iter().map(|known| known.name).chain(CHESS_MOVES.map(|known| known.key));
            tables.chain(OWN_KEYS).chain(IDLE_KEYS).chain(decoration::KEYS).any(|known| known == key)
        };
        let mut keys = self.value.as_object().into_iter().flat_map(|keys| keys.keys());
        match keys.find(|key| !is_known(key) && self.has(key)) {
            Some(key) => Err(self.not_understood(key, "")),
            None => Ok(()),
        }
    }

    /// Whether the key says anything.
    fn has(&self, key: &'j str) -> bool {
        !self.field(key).is_blank()
    }

    /// These keys are defined only for the digits from 1.
    fn refuse_keys_on_values(&self) -> Result<(), InputError> {
        let mut keys = KEYS.iter().map(|key| key.name).chain(["nonconsecutive", "negative"]);
        match keys.find(|key| self.has(key)) {
            Some(key) => Err(self.not_understood(key, " in a grid with a 0")),
            None => Ok(()),
        }
    }

    fn not_understood(&self, key: &str, circumstance: &str) -> InputError {
        let cause = format!("the constraint {} is not understood{circumstance}", quote(key));
        self.blame(
            key,
            InputError::new(cause, "remove it, export the rest as YAML, and write the rule there"),
        )
    }

    /// The text of a key, or else that of the cages which carry it under this name.
    fn stated(&self, key: &'j str, name: &str) -> String {
        if !self.field(key).text().is_empty() {
            return self.field(key).text().to_owned();
        }
        let cages = [self.entries("cage"), self.entries("killercage")].concat();
        let carried = cages.into_iter().filter_map(decoration::metadata);
        let texts: Vec<&str> = carried.filter(|&(own, _)| own == name).map(|(_, text)| text).collect();
        texts.join("\n")
    }

    fn rules_text(&self) -> String {
        self.stated("ruleset", "rules")
    }

    fn description(&self) -> String {
        match self.stated("author", "author").trim_end_matches('.') {
            "" => self.rules_text(),
            author => format!("By {author}. {}", self.rules_text()).trim_end().to_owned(),
        }
    }

    fn groups(&self, regions: &Regions) -> Result<Vec<GroupSpec>, InputError> {
        let mut groups = Vec::from_iter(regions.entry());
        let mut diagonals = Vec::new();
        for ((key, positions), way) in
            geometry::diagonals(regions.size).into_iter().zip(["rising", "falling"])
        {
            if self.read(key, Field::is_set)? {
                diagonals.push(GroupSpec::named(format!("the {way} diagonal"), cells::list(&positions)));
            }
        }
        groups.extend(if diagonals.len() == 2 { vec![GroupSpec::Diagonals] } else { diagonals });

        let disjoint =
            if self.read("disjointgroups", Field::is_set)? { regions.disjoint_sets() } else { Vec::new() };
        let extra: Vec<_> = self.read("extraregion", |list| {
            list.list()?.into_iter().map(|entry| entry.get("cells").cells(regions.size)).collect()
        })?;
        for (noun, sets) in [("disjoint group", disjoint), ("extra region", extra)] {
            let numbered = sets.iter().filter(|set| set.len() > 1).zip(1..);
            groups.extend(
                numbered.map(|(set, number)| GroupSpec::named(format!("{noun} {number}"), cells::list(set))),
            );
        }
        Ok(groups)
    }

    fn constraints<'r>(&self, regions: &'r Regions) -> Result<Constraints<'r>, InputError> {
        let mut constraints = Constraints::new(regions);
        for ChessMove { key, shape, .. } in CHESS_MOVES {
            if self.read(key, Field::is_set)? {
                constraints.rules.push(ConditionSpec::new().holds("a != b").on_every(shape));
            }
        }
        for key in KEYS {
            self.read(key.name, |list| constraints.add_key(key, list))?;
        }
        let is_nonconsecutive = self.read("nonconsecutive", Field::is_set)?;
        let negatives =
            self.read("negative", |list| negatives::rules(list, is_nonconsecutive, &constraints.rules))?;
        constraints.rules.extend(negatives);
        Ok(constraints)
    }

    fn warnings(&self, grid: &Grid, blanks: usize) -> Vec<InputError> {
        let mut warnings = Vec::new();
        if let Some(reason) = self.loose_marks(grid, blanks).or_else(|| self.loose_sentence(grid)) {
            warnings.push(InputError::new(
                format!("the puzzle may have rules in prose, since {reason}"),
                "read its rules; to add one, export it as YAML and write the rule there",
            ));
        }
        if grid.lowest == 0 {
            let cause = "a cell is given a 0, so the digits are taken to run from 0";
            warnings.push(InputError::new(cause, "if that cell is empty, remove its `value`"));
        }
        if grid.entered > 0 {
            let cause = format!(
                "{} digit(s) were entered by a player and not given, so they are left out",
                grid.entered
            );
            warnings.push(InputError::new(cause, "if they are clues, enter them in setting mode"));
        }
        warnings
    }

    /// Words for the marks that stand for no constraint, if there are any.
    fn loose_marks(&self, grid: &Grid, blanks: usize) -> Option<String> {
        let mut explained = Explained::default();
        for (key, name) in KEYS.iter().filter_map(|key| Some((key.name, key.extension?))) {
            explained.add(name, &self.entries(key));
        }
        let mut counts =
            Vec::from(decoration::KEYS.map(|key| (explained.count_loose(self.entries(key)), key)));
        counts.extend([(grid.coloured, "coloured cell"), (blanks, "blank clue")]);
        counts.retain(|&(count, _)| count > 0);
        let marks: Vec<String> = counts.iter().map(|(count, noun)| format!("{count} {noun}(s)")).collect();
        (!marks.is_empty()).then(|| format!("it has marks that are only decoration: {}", marks.join(", ")))
    }

    /// Likewise for a sentence of its rules.
    fn loose_sentence(&self, grid: &Grid) -> Option<String> {
        let text = self.rules_text();
        let negatives: Vec<&str> = self.entries("negative").into_iter().map(Field::text).collect();
        let sentence = prose::unexplained(&text, &negatives, |key| self.has(key) || grid.has_parity(key))?;
        Some(format!("no constraint seems to say {}", quote(sentence)))
    }
}
