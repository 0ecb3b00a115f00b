//! Puts the text together: comments, the shape, the givens, and then what the groups and rules say.

use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::FxHashMap;

use super::flat::{self, flatten};
use super::forms::{self, FORMULA_STEPS, Sayer, Shared};
use super::named::{self, Agenda, Namer, group_saying, rule_saying};
use super::plan::Plan;
use super::{areas, header};
use crate::board::{Board, Cell};
use crate::compile::compile;
use crate::constraint::{Form, Variable};
use crate::error::{InputError, one_line};
use crate::export::job::{Exported, Job};
use crate::meter::Watch;
use crate::model::{Condition, Model, Rule};
use crate::problem::Source;

const ADDRESS: &str = "https://sigh.github.io/Interactive-Sudoku-Solver/";

/// Web servers commonly refuse an address of more than 8 KiB.
const LONGEST_LINK: usize = 8000;

/// What a link's query must escape.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'~').remove(b'_').remove(b'-');

pub fn write(Job { model, puzzle, .. }: Job) -> Result<Exported, InputError> {
    let rules = flatten(&model.rules, &[]);
    let (plan, namer, mut agenda) = header::settle(model, puzzle, &rules)?;
    let mut writer = Writer {
        plan,
        puzzle,
        namer,
        scratch: model.clone(),
        left_out: BTreeMap::new(),
        steps: FORMULA_STEPS,
    };

    let legends = writer.plan.legends();
    let mut items = writer.namer.header.clone();
    items.extend(writer.plan.givens(puzzle));
    items.extend(merged(writer.items(&rules, &mut agenda, true)?));

    let warnings: Vec<InputError> = writer.left_out.into_values().collect();
    let left_out = warnings.iter().map(|warning| warning.cause().to_owned());
    let titles = [model.name(), model.description()].map(one_line);
    let comments = titles.into_iter().chain(legends).chain(left_out).chain([opening(&items)]);
    let comments = comments.filter(|comment| !comment.is_empty()).map(|comment| format!("# {comment}"));
    let text = comments.chain(items.iter().cloned()).map(|line| line + "\n").collect();
    Ok(Exported { text, warnings })
}

/// How to open the puzzle.
fn opening(items: &[String]) -> String {
    let link = format!("{ADDRESS}?q={}", utf8_percent_encode(&items.concat(), ESCAPED));
    match link.len() {
        ..=LONGEST_LINK => link,
        _ => format!("Paste this text into \"Load constraint from text\" at {ADDRESS}"),
    }
}

/// Items with the same key and name become one, which has several lists of cells.
fn merged(items: Vec<String>) -> Vec<String> {
    let mut merged: Vec<String> = Vec::new();
    let mut places = FxHashMap::default();
    for item in &items {
        let is_keyed = item.starts_with(".Pair~") || item.starts_with(".NFA~");
        // The second and third `~` come before the name and the cells.
        let Some((cut, _)) = item.match_indices('~').nth(2).filter(|_| is_keyed) else {
            merged.push(item.clone());
            continue;
        };
        let (head, cells) = item.split_at(cut);
        let place = *places.entry(head).or_insert(merged.len());
        match merged.get_mut(place) {
            Some(earlier) => earlier.extend(["~", cells]),
            None => merged.push(item.clone()),
        }
    }
    merged
}

struct Writer<'m> {
    plan: Plan<'m>,
    puzzle: &'m Board,
    namer: Namer,
    /// A copy of the model, which gets the rules that are to be compiled.
    scratch: Model,
    /// A warning for each entry of the model's rules that is not said in full.
    left_out: BTreeMap<u32, InputError>,
    /// What is left of [`FORMULA_STEPS`].
    steps: usize,
}

impl Writer<'_> {
    /// What flat rules say: those of the model if `is_top`, and else those of an alternative.
    fn items(
        &mut self,
        rules: &[Rule],
        agenda: &mut Agenda,
        is_top: bool,
    ) -> Result<Vec<String>, InputError> {
        let (choices, plain): (Vec<&Rule>, Vec<&Rule>) = rules.iter().partition(|rule| rule.choice.is_some());
        let mut items = if is_top { self.namer.global(agenda) } else { Vec::new() };
        let literal = plain.iter().filter(|rule| named::is_literal(&self.plan, rule));
        items.extend(literal.filter_map(|rule| self.namer.local(&self.plan, rule, agenda, is_top)));
        if is_top {
            items.extend(self.namer.strict(&items, agenda));
            let groups =
                self.plan.model.groups.iter().map(|group| &group.cells).filter(|cells| cells.len() > 1);
            let unsaid = groups.filter(|cells| !agenda.is_said(&group_saying(&self.plan, cells)));
            items.extend(unsaid.map(|cells| format!(".AllDifferent~{}", self.plan.ids(cells))));
        }
        let is_said = |rule: &Rule| {
            named::is_literal(&self.plan, rule) && agenda.is_said(&rule_saying(&self.plan, rule))
        };
        let choices: Vec<&Rule> = choices.into_iter().filter(|rule| !is_said(rule)).collect();
        let mut others = Vec::new();
        for rule in plain.into_iter().filter(|rule| !is_said(rule)) {
            match (Sayer { plan: &self.plan, name: rule.condition.name() }).machine(rule) {
                Some(item) => items.push(item),
                None => others.push(rule.clone()),
            }
        }
        self.scratch.rules = others.into();
        items.extend(self.compiled(is_top)?);
        for rule in choices {
            let mut alternatives = Vec::new();
            for rules in flat::alternatives(rule) {
                alternatives.push(self.items(&rules, &mut Agenda::new(&self.plan, &rules), false)?);
            }
            items.extend(forms::either(&alternatives));
        }
        Ok(items)
    }

    /// What the rules of the scratch model say.
    fn compiled(&mut self, is_top: bool) -> Result<Vec<String>, InputError> {
        if self.scratch.rules.is_empty() {
            return Ok(Vec::new());
        }
        let problem = Watch::unlimited(|watch| compile(&self.scratch, watch))?;
        let cells_of = |scope: &[Variable]| scope.iter().map(|one| one.cell()).collect::<Vec<Cell>>();
        let own_groups = problem.groups().iter().filter(|group| matches!(group.source, Source::Rule(_)));
        let mut items: Vec<String> = own_groups
            .map(|group| format!(".AllDifferent~{}", self.plan.ids(&cells_of(&group.variables))))
            .collect();
        let mut shared = Shared::new(self.steps);
        for constraint in problem.constraints() {
            let (rule, cells) = (&self.scratch.rules[constraint.rule], cells_of(&constraint.scope));
            let said = match &*constraint.form {
                // ISS has no connected areas among alternatives.
                Form::Connected(_) if !is_top => None,
                Form::Connected(area) => {
                    let is_never_empty = areas::is_never_empty(&problem, self.puzzle, area, &cells);
                    areas::items(&mut self.plan, area, &cells, is_never_empty)
                }
                form => {
                    Sayer { plan: &self.plan, name: rule.condition.name() }.items(form, &cells, &mut shared)
                }
            };
            match said {
                Some(said) => items.extend(said),
                None => {
                    self.left_out.entry(rule.entry).or_insert_with(|| warning(&self.scratch, rule, is_top));
                }
            }
        }
        self.steps = shared.steps;
        Ok(items)
    }
}

fn warning(model: &Model, rule: &Rule, is_top: bool) -> InputError {
    let Condition { kind, says, look, .. } = &*rule.condition;
    let clue = rule.clue_numbers(", ");
    let words = look.description.as_ref().map(|words| words.replace("{clue}", &clue));
    let words = words.or_else(|| kind.as_ref().map(|_| says.clone())).map(|words| format!(": {words}"));
    let place = if is_top { "" } else { ", among alternatives," };
    let others = look.scope.as_ref().map(|scope| format!(", and so on for {scope}"));
    let rule =
        [Some(rule.describe_fully(&model.layout)), others, words].into_iter().flatten().collect::<String>();
    let cure = "it is only stated in a comment, so ISS may find more solutions";
    InputError::new(one_line(&format!("ISS cannot hold{place} {rule}")), cure)
}
