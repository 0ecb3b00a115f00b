//! Makes rules of the entries of a key, as its row of the table says.

use rustc_hash::FxHashSet;

use super::decoration;
use super::field::Field;
use super::geometry::{self, Regions, SIDES};
use super::keys::{self, Clue, DIRECTIONS, Form, HIGHEST_FIGURE, Key, LONGEST_PILL};
use crate::error::InputError;
use crate::import::cells::{self, Position};
use crate::spec::{ClueSpec, ConditionSpec, RuleSpec};

/// The rules of a puzzle so far.
pub struct Constraints<'r> {
    regions: &'r Regions,
    size: usize,
    pub rules: Vec<RuleSpec>,
    /// How many entries say nothing, since they have no value or no line.
    pub blanks: usize,
}

impl<'r> Constraints<'r> {
    pub fn new(regions: &'r Regions) -> Self {
        Self { regions, size: regions.size, rules: Vec::new(), blanks: 0 }
    }

    pub fn add_key(&mut self, key: &Key, list: Field) -> Result<(), InputError> {
        let (mut marked, earlier) = (Vec::new(), self.rules.len());
        for entry in list.list()?.into_iter().filter(|&entry| !decoration::is_metadata(entry)) {
            let Some(condition) = self.condition(key, entry.get("value"))? else {
                self.blanks += 1;
                continue;
            };
            let cells = || entry.get("cells").cells(self.size);
            match key.form {
                Form::Cell => marked.push(entry.get("cell").cell(self.size)?),
                Form::Indexers => marked.extend(cells()?),
                Form::Cells => self.add(condition, cells()?),
                Form::Pair if cells()?.len() != 2 => return Err(entry.get("cells").is_not("two cells")),
                Form::Pair => self.add(condition, cells()?),
                Form::Outside => self.add(condition, self.beside(entry.get("cell"))?),
                Form::Diagonal => self.add(condition, self.diagonal(entry)?),
                Form::Lines => {
                    for line in self.lines(entry)? {
                        self.add_line(condition.clone(), line);
                    }
                }
                Form::Arrow => self.add_arrows(entry)?,
                Form::Clone => self.add_clone(condition, entry)?,
                Form::Quadruple => self.add_quadruple(condition, entry)?,
            }
        }
        marked.sort_unstable();
        marked.dedup();
        match key.kind {
            _ if marked.is_empty() => {}
            "box-indexing" => self.add_box_indexers(key, list, &marked)?,
            kind => self.add(ConditionSpec::of_kind(kind), marked),
        }
        let needs_regions = key.kind == "box-indexing" || keys::is_cut_by_regions(key.kind);
        if needs_regions && self.rules.len() > earlier && self.regions.entry().is_none() {
            let cause = format!("{} needs regions, but this grid has only rows and columns", list.name());
            return Err(InputError::new(cause, "give each cell its `region`, or remove the constraint"));
        }
        Ok(())
    }

    /// `None` if the entry says nothing without a value.
    fn condition(&mut self, key: &Key, value: Field) -> Result<Option<ConditionSpec>, InputError> {
        let kind = key.kind_on(self.size);
        let own = ConditionSpec::of_kind(kind);
        Ok(match key.clue {
            Clue::None if value.is_blank() => Some(own),
            Clue::None => return Err(value.fault("is not understood, since this constraint takes none")),
            // What a `?` stands for is said in prose, if anywhere.
            Clue::Needed(other) if value.text() == "?" => {
                self.blanks += usize::from(other.is_some());
                other.map(ConditionSpec::of_kind)
            }
            Clue::Needed(_) if key.form == Form::Diagonal && value.number()? == Some(0) => None,
            // A cage that shows 0 is one without a sum, since digits start at 1.
            Clue::Needed(Some(other)) if value.number()?.unwrap_or(0) == 0 => {
                Some(ConditionSpec::of_kind(other))
            }
            Clue::Needed(_) => value.number()?.map(|clue| own.clue(clue)),
            Clue::Usual(usual) | Clue::Fixed(usual) => {
                let clue = ClueSpec::Number(value.number()?.unwrap_or_else(|| usual(self.size as i64)));
                Some(if keys::definition(kind).clue == Some(clue) { own } else { own.clue(clue) })
            }
            Clue::Other(other, plain) => match value.number()? {
                Some(clue) if clue != plain => Some(ConditionSpec::of_kind(other).clue(clue)),
                _ => Some(own),
            },
            Clue::Letter(_) if value.is_blank() => None,
            Clue::Letter(other) => {
                let named = [kind, other].into_iter().find(|name| name.eq_ignore_ascii_case(value.text()));
                Some(ConditionSpec::of_kind(named.ok_or_else(|| value.is_not("X or V"))?))
            }
        })
    }

    fn add(&mut self, condition: ConditionSpec, mut positions: Vec<Position>) {
        // A closed loop names its first cell again, which does not make that cell differ from itself.
        if condition.kind.as_ref().is_some_and(|kind| keys::definition(kind).distinct == Some(true)) {
            let mut seen = FxHashSet::default();
            positions.retain(|&cell| seen.insert(cell));
        }
        self.rules.push(condition.on(cells::list(&positions)));
    }

    /// A click without a drag leaves a line of one cell, which says nothing.
    fn lines(&mut self, entry: Field) -> Result<Vec<Vec<Position>>, InputError> {
        if !entry.get("lines").value.is_array() {
            return Err(entry.get("lines").is_not("a list of lines"));
        }
        let drawn = entry.get("lines").list()?.into_iter().filter(|line| !line.is_blank());
        let mut lines = drawn.map(|line| line.cells(self.size)).collect::<Result<Vec<_>, _>>()?;
        lines.retain(|line| line.len() > 1);
        self.blanks += usize::from(lines.is_empty());
        Ok(lines)
    }

    fn add_line(&mut self, condition: ConditionSpec, mut line: Vec<Position>) {
        if condition.kind.as_ref().is_some_and(|kind| keys::is_cut_by_regions(kind)) {
            line = self.by_regions(line);
        }
        if !line.is_empty() {
            self.add(condition, line);
        }
    }

    /// Leaves out the cells that lie in no region, and opens a closed loop where it leaves one.
    fn by_regions(&self, mut line: Vec<Position>) -> Vec<Position> {
        let is_loop = line.first() == line.last();
        line.truncate(line.len() - usize::from(is_loop));
        line.retain(|&cell| self.regions.of(cell).is_some());
        if is_loop {
            let border =
                line.windows(2).position(|pair| self.regions.of(pair[0]) != self.regions.of(pair[1]));
            line.rotate_left(border.map_or(0, |before| before + 1));
        }
        line
    }

    fn beside(&self, cell: Field) -> Result<Vec<Position>, InputError> {
        let rays =
            cell.spot().into_iter().flat_map(|spot| SIDES.map(|step| geometry::ray(spot, step, self.size)));
        let mut whole = rays.filter(|ray| ray.len() == self.size);
        whole.next().ok_or_else(|| cell.is_not("beside a row or a column"))
    }

    fn diagonal(&self, entry: Field) -> Result<Vec<Position>, InputError> {
        let (cell, direction) = (entry.get("cell"), entry.get("direction"));
        let step = DIRECTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(direction.text()));
        let (_, step) = step.ok_or_else(|| direction.is_not("UL, UR, DL or DR"))?;
        let outside = cell.spot().filter(|&spot| geometry::inside(spot, self.size).is_none());
        let ray = outside.map(|spot| geometry::ray(spot, *step, self.size)).filter(|ray| !ray.is_empty());
        ray.ok_or_else(|| cell.is_not("outside the grid and pointing into it"))
    }

    fn add_arrows(&mut self, entry: Field) -> Result<(), InputError> {
        let bulb = entry.get("cells").cells(self.size)?;
        if bulb.len() > LONGEST_PILL {
            return Err(entry.get("cells").is_not(&format!("a bulb of at most {LONGEST_PILL} cells")));
        }
        for line in self.lines(entry)? {
            if !bulb.contains(&line[0]) {
                return Err(entry.fault("has a line that does not start in its bulb"));
            } else if bulb.len() == 1 {
                self.add(ConditionSpec::of_kind("arrow"), line);
            } else {
                let parts = cells::parts(&[&bulb, &line[1..]]);
                self.rules.push(pill_arrow(bulb.len(), self.size).on(parts));
            }
        }
        Ok(())
    }

    fn add_clone(&mut self, condition: ConditionSpec, entry: Field) -> Result<(), InputError> {
        let areas = [entry.get("cells").cells(self.size)?, entry.get("cloneCells").cells(self.size)?];
        if areas[0].len() != areas[1].len() {
            return Err(entry.fault("has areas of different sizes"));
        }
        self.rules.push(condition.on(cells::parts(&areas)));
        Ok(())
    }

    fn add_quadruple(&mut self, condition: ConditionSpec, entry: Field) -> Result<(), InputError> {
        let digits = entry.get("values").list()?.into_iter().map(|digit| digit.digit(1, self.size));
        let digits = digits.collect::<Result<Vec<_>, _>>()?;
        if digits.is_empty() {
            self.blanks += 1;
        } else {
            self.add(condition.clues(digits), entry.get("cells").cells(self.size)?);
        }
        Ok(())
    }

    fn add_box_indexers(&mut self, key: &Key, list: Field, marked: &[Position]) -> Result<(), InputError> {
        for cell in marked {
            let place = self.regions.place_of(*cell);
            let place = place
                .ok_or_else(|| list.fault(&format!("has {}, which is in no region", cells::name(*cell))))?;
            self.add(ConditionSpec::of_kind(key.kind).clue(place), vec![*cell]);
        }
        Ok(())
    }
}

/// The pill's values are written one after another, so 1 and 12 make 112, where `pill-arrow` would make 22.
fn pill_arrow(length: usize, size: usize) -> ConditionSpec {
    let plain = ConditionSpec::of_kind("pill-arrow");
    if size <= HIGHEST_FIGURE {
        return plain;
    }
    let mut number = "at(a, 1)".to_owned();
    for place in 2..=length {
        let value = format!("at(a, {place})");
        let mut shift = "10".to_owned();
        for figures in 1..=size.ilog10() {
            shift = format!("if({value} >= {}, {}, {shift})", 10_u32.pow(figures), 10_u32.pow(figures + 1));
        }
        number = format!("({number} * {shift} + {value})");
    }
    let words = "the values of the first part, written one after another, make the sum of the second";
    plain.holds(format!("{number} == sum(b)")).description(words)
}
