//! Writes what a puzzle's items have said as a spec, in the way that a person would.

use std::collections::{BTreeMap, BTreeSet};

use super::board::{Board, Cell};
use super::draft::Draft;
use super::kinds::Kinds;
use super::relation::among;
use super::rule::{Rule, without_repeats};
use crate::import::cells;
use crate::spec::{
    Cells, ConditionSpec, GroupSpec, LayerSpec, LayoutSpec, RuleSpec, Shape, Spec, SymbolsSpec,
};

/// What the givens leave to each cell that has any.
type Candidates = BTreeMap<Cell, Vec<i64>>;

pub fn spec(Draft { board, kinds, groups, .. }: Draft, rules: Vec<Rule>) -> Spec {
    let (candidates, rules) = candidates(&board, rules);
    let unnarrowed = sheets_with_all_values(&board, &kinds, &rules);
    let domain = |sheet| domain(&board, sheet, &candidates, unnarrowed.contains(&sheet));
    let domains = (0..board.sheets.len()).map(domain).collect();
    let is_padded = (0..board.sheets.len()).map(|sheet| needs_padding(&board, sheet, &rules)).collect();
    let mut writer = Writer { board: &board, kinds, domains, is_padded };

    let mut spec = Spec::new("", symbols(&board.values), LayoutSpec::grid(board.rows, board.columns));
    spec = (1..board.sheets.len()).fold(spec, |spec, sheet| writer.add_layer(spec, sheet)).groups(groups);
    spec = writer.add_candidates(spec, candidates);
    let mut listed = Vec::new();
    for rule in rules {
        match writer.group(&rule) {
            Some(group) => listed.push(group),
            None => spec.rules.extend(writer.rules(rule).into_iter().map(Into::into)),
        }
    }
    writer.kinds.define_in(spec.groups(with_diagonals(listed)))
}

/// Takes out the rules that give a cell's values.
fn candidates(board: &Board, rules: Vec<Rule>) -> (Candidates, Vec<Rule>) {
    let mut candidates = Candidates::new();
    let mut others = Vec::new();
    for rule in rules {
        match rule {
            Rule::Among { cell, values } => {
                candidates
                    .entry(cell)
                    .or_insert_with(|| board.values.clone())
                    .retain(|value| values.contains(value));
            }
            _ => others.push(rule),
        }
    }
    (candidates, others)
}

/// The grid, and each sheet on which some rule asks which values there are, or takes them to be another sheet's too.
fn sheets_with_all_values(board: &Board, kinds: &Kinds, rules: &[Rule]) -> BTreeSet<usize> {
    let shares_values = |kind: &ConditionSpec| kind.distinct.is_some() || kind.bindings.is_some();
    let mut found = BTreeSet::from([0]);
    if board.sheets.len() == 1 {
        return found;
    }
    let mut look = |rule: &Rule| {
        let sheets: BTreeSet<usize> = rule.cells().iter().map(|cell| cell.sheet).collect();
        let needs_all = match rule {
            Rule::On { condition, .. } | Rule::Every { condition, .. } => {
                kinds.has(condition, asks_for_values)
                    || sheets.len() > 1 && kinds.has(condition, shares_values)
            }
            Rule::Different { .. } => sheets.len() > 1,
            _ => false,
        };
        if needs_all {
            found.extend(sheets);
        }
    };
    rules.iter().for_each(|rule| rule.visit(&mut look));
    found
}

/// The values of a sheet. Unless it `needs_all`, it has only those that its givens leave.
fn domain(board: &Board, sheet: usize, left: &Candidates, needs_all: bool) -> Vec<i64> {
    if let Some(regions) = board.sheets[sheet].regions {
        return (1..=regions as i64).collect();
    } else if needs_all {
        return board.values.clone();
    }
    let cells = board.all(sheet);
    let is_left =
        |value: &i64| cells.iter().any(|cell| left.get(cell).is_none_or(|left| left.contains(value)));
    let values: Vec<i64> = board.values.iter().copied().filter(is_left).collect();
    if values.is_empty() { board.values.clone() } else { values }
}

/// Whether it uses `size` or `symbols`, which on a layer are that layer's.
fn asks_for_values(kind: &ConditionSpec) -> bool {
    let tests = [&kind.along, &kind.pairs, &kind.holds, &kind.connects].into_iter().flatten();
    let steps = kind.step.iter().flatten().map(|(_, step)| step);
    let lists = kind.bindings.iter().flatten().flat_map(|(_, words)| words);
    let mut words = tests.chain(steps).chain(lists).flat_map(|text| text.split(|c: char| !c.is_alphabetic()));
    words.any(|word| ["size", "symbols"].contains(&word))
}

/// A sheet whose last row is short becomes a single row, unless it matters which of its cells share a side.
fn needs_padding(board: &Board, sheet: usize, rules: &[Rule]) -> bool {
    let connects_it = |rule: &Rule| {
        let Rule::On { condition, parts } = rule else { return false };
        condition.connects.is_some() && parts[0][0].sheet == sheet
    };
    !board.sheets[sheet].count.is_multiple_of(board.sheets[sheet].columns) && rules.iter().any(connects_it)
}

fn symbols(values: &[i64]) -> SymbolsSpec {
    match *values {
        [lowest, .., highest] if (lowest..=highest).eq(values.iter().copied()) => {
            SymbolsSpec::Numbers(lowest..=highest)
        }
        _ => SymbolsSpec::names(values.iter().map(i64::to_string)),
    }
}

/// Both diagonals have a word.
fn with_diagonals(mut groups: Vec<GroupSpec>) -> Vec<GroupSpec> {
    let is_diagonal = |group: &GroupSpec| {
        let GroupSpec::Listed { name: Some(name), .. } = group else { return false };
        name.ends_with("diagonal")
    };
    let diagonals: Vec<&GroupSpec> = groups.iter().filter(|group| is_diagonal(group)).collect();
    if diagonals.windows(2).any(|two| two[0] != two[1]) {
        groups.retain(|group| !is_diagonal(group));
        groups.insert(0, GroupSpec::Diagonals);
    }
    groups
}

/// Most lists have one text, which is then not copied.
fn joined(texts: impl Iterator<Item = String>, joint: &str) -> String {
    texts.reduce(|all, next| all + joint + &next).unwrap_or_default()
}

struct Writer<'b> {
    board: &'b Board,
    kinds: Kinds,
    /// The values of each sheet.
    domains: Vec<Vec<i64>>,
    /// Whether each sheet has cells added, with givens, to fill its last row.
    is_padded: Vec<bool>,
}

impl Writer<'_> {
    fn add_layer(&self, mut spec: Spec, number: usize) -> Spec {
        let (sheet, values) = (&self.board.sheets[number], &self.domains[number]);
        let mut layer = LayerSpec::new(&sheet.name);
        layer.description.clone_from(&sheet.description);
        if sheet.regions.is_some() {
            return spec.layer(layer.regions(values.len() as i64));
        }
        if *values != self.board.values {
            layer = layer.symbols(symbols(values));
        }
        if self.is_padded[number] {
            for place in sheet.count..sheet.rows() * sheet.columns {
                spec = spec.given(format!("{}.{}", sheet.name, place + 1), values[0].to_string());
            }
        }
        spec.layer(match self.board.lies_over(number) {
            true => layer,
            false if self.is_padded[number] || sheet.count.is_multiple_of(sheet.columns) => {
                layer.cells(sheet.rows(), sheet.columns)
            }
            false => layer.cells(1, sheet.count),
        })
    }

    fn add_candidates(&mut self, mut spec: Spec, candidates: Candidates) -> Spec {
        let mut alike = BTreeMap::<(usize, Vec<i64>), Vec<Cell>>::new();
        for (cell, mut values) in candidates {
            let domain = &self.domains[cell.sheet];
            values.retain(|value| domain.contains(value));
            if let [value] = values[..] {
                spec = spec.given(self.words(&[vec![cell]]), value.to_string());
            } else if values != *domain {
                alike.entry((cell.sheet, values)).or_default().push(cell);
            }
        }
        for ((_, values), cells) in alike {
            spec.rules.extend(self.among(&cells, &values).into_iter().map(Into::into));
        }
        spec
    }

    /// The cells are of one sheet.
    fn among(&mut self, cells: &[Cell], values: &[i64]) -> Vec<RuleSpec> {
        let all = self.words(&[cells.to_vec()]);
        let is_parity =
            |remainder| self.board.values.iter().filter(|&value| value % 2 == remainder).eq(values);
        let is_marked = cells[0].sheet == 0 && cells.len() < self.board.sheets[0].count;
        let condition = match values {
            [] => ConditionSpec::new().holds("0").description("no value is allowed"),
            [_, _, ..] if is_parity(0) => self.kinds.named("even"),
            [_, _, ..] if is_parity(1) => self.kinds.named("odd"),
            [_, _, ..] if is_marked => {
                let marked = self.kinds.named("one-of").clues(values);
                return cells.iter().map(|&cell| marked.clone().on(self.words(&[vec![cell]]))).collect();
            }
            _ => ConditionSpec::new().along(among('a', values)),
        };
        vec![condition.on(all)]
    }

    /// Whether different cells may make a group, or a rule that is `distinct`.
    fn can_be_distinct(&self, cells: &[Cell]) -> bool {
        let domain = &self.domains[cells[0].sheet];
        cells.len() <= domain.len() && cells.iter().all(|cell| self.domains[cell.sheet] == *domain)
    }

    fn group(&self, rule: &Rule) -> Option<GroupSpec> {
        let Rule::Different { cells, name } = rule else { return None };
        let cells = without_repeats(cells.clone());
        let is_group = cells.len() > 1 && self.can_be_distinct(&cells);
        is_group.then(|| GroupSpec::Listed { cells: self.words(&[cells]), name: name.clone() })
    }

    /// A condition that the values of different cells differ.
    fn different(&self, cells: &[Cell]) -> ConditionSpec {
        let condition = ConditionSpec::new().description("the values differ");
        if self.can_be_distinct(cells) { condition.distinct(true) } else { condition.pairs("a != b") }
    }

    /// At least one.
    fn rules(&mut self, rule: Rule) -> Vec<RuleSpec> {
        let cells = rule.cells();
        let (condition, parts, slides) = match rule {
            Rule::On { condition, parts } => (*condition, parts, false),
            Rule::Every { condition, parts } => (*condition, parts, true),
            Rule::Different { cells, .. } => {
                let cells = without_repeats(cells);
                return vec![self.different(&cells).on(self.words(&[cells]))];
            }
            Rule::Among { cell, values } => return self.among(&[cell], &values),
            Rule::Any(branches) => return vec![self.alternatives(branches)],
            Rule::AnyInWords { branches, cells, words } => {
                return vec![self.any(branches).description(words).on(self.words(&[cells]))];
            }
            Rule::Placed(rule) => return vec![*rule],
        };
        let mut conditions = vec![(condition, parts)];
        if self.kinds.has(&conditions[0].0, |kind| kind.distinct.is_some()) {
            // ISS takes a cell that is listed twice, and more cells than values, where a model refuses them.
            let once = without_repeats(cells.clone());
            if once.len() < cells.len() || !self.can_be_distinct(&once) {
                conditions[0].0.distinct = Some(false);
                conditions.push((self.different(&once), vec![once]));
            }
        }
        let place = |(condition, parts): (ConditionSpec, Vec<Vec<Cell>>)| match slides {
            true => condition.on_every(Shape::Like(self.words_in_full(&parts))),
            false => condition.on(self.words(&parts)),
        };
        conditions.into_iter().map(place).collect()
    }

    fn alternatives(&mut self, branches: Vec<Vec<Rule>>) -> RuleSpec {
        if branches.is_empty() {
            return ConditionSpec::new().holds("0").description("nothing satisfies this").on("r1c1");
        }
        self.any(branches).unplaced()
    }

    fn any(&mut self, branches: Vec<Vec<Rule>>) -> ConditionSpec {
        let mut alternatives = Vec::new();
        for branch in branches {
            let rules: Vec<RuleSpec> = branch.into_iter().flat_map(|rule| self.rules(rule)).collect();
            alternatives.push(match <[RuleSpec; 1]>::try_from(rules) {
                Ok([only]) => only,
                Err(rules) => ConditionSpec::new().all(rules).unplaced(),
            });
        }
        ConditionSpec::new().any(alternatives)
    }

    /// With its name for a whole sheet.
    fn words(&self, parts: &[Vec<Cell>]) -> Cells {
        match parts {
            [cells] if !self.is_padded[cells[0].sheet] && self.is_whole(cells) => {
                self.board.sheets[cells[0].sheet].name.as_str().into()
            }
            _ => self.words_in_full(parts),
        }
    }

    fn is_whole(&self, cells: &[Cell]) -> bool {
        cells.len() == self.board.sheets[cells[0].sheet].count && *cells == self.board.all(cells[0].sheet)
    }

    fn words_in_full(&self, parts: &[Vec<Cell>]) -> Cells {
        let of_part = |part: &Vec<Cell>| {
            let runs = part.chunk_by(|a, b| a.sheet == b.sheet);
            joined(runs.map(|run| self.on_one_sheet(run)), " ")
        };
        joined(parts.iter().map(of_part), " | ").trim().into()
    }

    fn on_one_sheet(&self, run: &[Cell]) -> String {
        let (number, sheet) = (run[0].sheet, &self.board.sheets[run[0].sheet]);
        if self.board.lies_over(number) {
            let positions: Vec<_> = run.iter().map(|cell| (cell.row, cell.column)).collect();
            return cells::words(
                &positions,
                &if number == 0 { String::new() } else { format!("{}.", sheet.name) },
            );
        }
        let word = |&cell: &Cell| match sheet.count {
            1 => sheet.name.clone(),
            _ => format!("{}.{}", sheet.name, self.board.place(cell) + 1),
        };
        joined(run.iter().map(word), " ")
    }
}
