//! States a problem as facts about its symbols and cells. Whatever takes the facts to each other takes solutions to
//! solutions.

use super::alphabets::Alphabets;
use super::arithmetic;
use super::facts::{Fact, MOST_MEMBERS, Meaning, Parts, STEPS_PER_MEMBER, Vertex, size_of_all};
use super::reader::{Reader, Start};
use crate::board::{Board, SymbolSet};
use crate::constraint::{Connected, Form, Member, Variable};
use crate::meter::{Stop, Watch};
use crate::model::{Builtin, Model};
use crate::problem::Problem;

pub struct Description {
    pub alphabets: Alphabets,
    /// Of the symbols, then the cells, and then the parts.
    pub facts: Vec<Fact>,
    /// Each part's kind.
    pub parts: Vec<Meaning>,
    /// The first rule of which some symmetries may not show in the facts.
    pub doubtful_rule: Option<usize>,
}

struct Describer<'a> {
    alphabets: &'a Alphabets,
    watch: &'a Watch,
    parts: Parts,
    reader: Reader<'a>,
    /// Whether some symmetries of a constraint so far may not show.
    is_doubtful: bool,
}

/// With `givens`, if symmetries are to keep those. [`Stop::TooLarge`] means that the facts are too many.
pub fn describe(
    model: &Model,
    problem: &Problem,
    givens: Option<&Board>,
    watch: &Watch,
) -> Result<Description, Stop> {
    let alphabets = Alphabets::new(model, problem);
    let parts = Parts::new((alphabets.of_symbols.len() + alphabets.cells()) as Vertex);
    let reader = Reader::new(problem, &alphabets, watch);
    let mut describer = Describer { alphabets: &alphabets, watch, parts, reader, is_doubtful: false };
    let mut facts = describer.groups(problem)?;
    facts.extend(describer.restrictions(Meaning::Candidates, problem.candidates()));
    if let Some(givens) = givens {
        facts.extend(describer.restrictions(Meaning::Given, &alphabets.candidates(givens)));
    }
    let mut size = size_of_all(&facts);
    let mut doubtful_rule = None;
    for constraint in problem.non_unary() {
        let own = describer.constraint(&constraint.form, &cells(&constraint.scope))?;
        // Regions are numbered in reading order, which a move of the cells does not keep.
        let builtin = &model.rules[constraint.rule].condition.logic.builtin;
        if describer.is_doubtful
            || describer.reader.is_doubtful
            || matches!(builtin, Some(Builtin::Regions { .. }))
        {
            doubtful_rule.get_or_insert(constraint.rule);
        }
        size += size_of_all(&own);
        if size + describer.parts.size > MOST_MEMBERS {
            return Err(Stop::TooLarge);
        }
        facts.extend(own);
    }
    watch.spend(STEPS_PER_MEMBER * size)?;
    facts.sort_unstable();
    facts.dedup();
    let (parts, facts_of_parts) = describer.parts.into_facts();
    facts.extend(facts_of_parts);
    Ok(Description { alphabets, facts, parts, doubtful_rule })
}

fn cells(variables: &[Variable]) -> Vec<usize> {
    variables.iter().map(|variable| variable.index()).collect()
}

impl Describer<'_> {
    fn restrictions(&self, meaning: Meaning, candidates: &[SymbolSet]) -> Vec<Fact> {
        let restricted = self.alphabets.restricted(candidates);
        restricted.map(|(cell, symbols)| Fact::about(meaning, self.alphabets.vertex(cell), symbols)).collect()
    }

    /// A group that lies within a larger one says nothing, and is left out.
    fn groups(&self, problem: &Problem) -> Result<Vec<Fact>, Stop> {
        let mut facts = Vec::new();
        for variables in problem.groups().iter().map(|group| &group.variables) {
            let neighbours = problem.groups_of(variables[0]);
            self.watch.spend(variables.len() + neighbours.len())?;
            let surrounds = |other: &u32| {
                problem.groups()[*other as usize].variables.len() > variables.len()
                    && variables
                        .iter()
                        .all(|&variable| problem.groups_of(variable).binary_search(other).is_ok())
            };
            if !neighbours.iter().any(surrounds) {
                let vertices = variables.iter().map(|variable| self.alphabets.vertex(variable.index()));
                facts.push(Fact::among(Meaning::Group, vertices));
            }
        }
        Ok(facts)
    }

    /// The facts that say that a primitive holds on some cells.
    fn constraint(&mut self, form: &Form, cells: &[usize]) -> Result<Vec<Fact>, Stop> {
        self.watch.spend(STEPS_PER_MEMBER * cells.len())?;
        let vertices: Vec<Vertex> = cells.iter().map(|&cell| self.alphabets.vertex(cell)).collect();
        if let Some(starts) = self.reader.starts(form, cells, &mut self.parts)? {
            let accepts = |(state, roles): &Start| {
                let places = vertices.iter().zip(roles).map(|(&cell, role)| (cell, 1 + role));
                Fact::new(Meaning::Accepts, places.chain([(*state, 0)]))
            };
            return Ok(starts.iter().map(accepts).collect());
        }
        let part = match form {
            Form::Choice(choice) => {
                let alternatives = choice.alternatives.iter().map(|members| self.alternative(members, cells));
                return Ok(vec![Fact::among(Meaning::Any, alternatives.collect::<Result<Vec<_>, _>>()?)]);
            }
            Form::Connected(connected) => self.area(connected, cells),
            Form::Apart(_) => {
                let (symbols, regions) = vertices.split_at(vertices.len() / 2);
                let pairs = symbols
                    .iter()
                    .zip(regions)
                    .map(|(&cell, &region)| Fact::about(Meaning::Pair, cell, [region]));
                self.parts.vertex(Meaning::Apart, pairs.collect())
            }
            Form::Formula(formula) => {
                self.is_doubtful = true;
                self.watch.spend(STEPS_PER_MEMBER * formula.size())?;
                arithmetic::part(&formula.nodes, cells, self.alphabets, &mut self.parts)
            }
            Form::Linear(sum) => {
                self.is_doubtful = true;
                arithmetic::part(&arithmetic::nodes_of(sum), cells, self.alphabets, &mut self.parts)
            }
            _ => unreachable!("the other primitives have automata, or are made only by a search"),
        };
        Ok(vec![Fact::among(Meaning::Holds, [part])])
    }

    fn alternative(&mut self, members: &[Member<Form>], cells: &[usize]) -> Result<Vertex, Stop> {
        let mut facts = Vec::new();
        for Member { places, form } in members {
            let own: Vec<usize> = places.iter().map(|&place| cells[place]).collect();
            facts.extend(self.constraint(form, &own)?);
        }
        Ok(self.parts.vertex(Meaning::Alternative, facts))
    }

    /// Its bounds on the size are left out, since another constraint has them.
    fn area(&mut self, connected: &Connected, cells: &[usize]) -> Vertex {
        let vertex = |place: usize| self.alphabets.vertex(cells[place]);
        let mut facts = Vec::new();
        for (place, neighbours) in connected.ground.neighbours.iter().enumerate() {
            let inside = self.alphabets.vertices(cells[place], connected.inside[place]);
            facts.push(Fact::about(Meaning::Inside, vertex(place), inside));
            let with = |&other: &usize| Fact::among(Meaning::Neighbours, [place, other].map(vertex));
            facts.extend(neighbours.iter().map(with));
        }
        self.parts.vertex(Meaning::Area, facts)
    }
}
