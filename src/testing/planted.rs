//! Random rules over more symbols than a search could try blindly.
//!
//! With so many symbols, random rules seldom have a solution, and the plain search takes too long to say so. So the
//! solution comes first, each rule is chosen to hold in it, and a puzzle hides only a few of its cells.

use super::{Dice, cell_list, rule_keys, values};
use crate::board::BLANK;
use crate::{Board, Model};

/// Each side of the 9x9's nine, of the lanes' sixteen, and of the propagator's words.
const SYMBOLS: [usize; 14] = [7, 8, 9, 10, 12, 15, 16, 16, 17, 17, 25, 32, 33, 65];

const ROWS: usize = 2;

/// Most rules lie in this many columns at the left, so that they meet.
const CORNER: usize = 3;

/// The most ways to fill the cells of one rule, all of which its automaton may have to tell apart.
const MOST_RULE_FILLINGS: usize = 10_000;

/// The most ways to fill a puzzle's blanks, all of which the plain search may try.
const MOST_PUZZLE_FILLINGS: usize = 100_000;

/// A model, and a solution that it was made to have.
pub struct Planted {
    pub model: Model,
    pub solution: Board,
    /// Whether each row holds every symbol.
    has_houses: bool,
}

impl Planted {
    pub fn new(dice: &mut Dice) -> Self {
        let symbols = SYMBOLS[dice.roll(0..SYMBOLS.len())];
        let has_houses = dice.one_in(2);
        let columns = if has_houses { symbols } else { CORNER };
        let cells = (0..ROWS).flat_map(|_| dice.distinct(columns, symbols));
        let solution = Board::new(cells.map(|symbol| symbol as u8).collect());
        let groups = if has_houses || dice.one_in(2) { "rows" } else { "" };
        let values = values(dice, symbols);
        let board =
            format!("symbols: {symbols}\nvalues: {values:?}\ngrid: {ROWS}x{columns}\ngroups: [{groups}]");

        let mut rules = Vec::new();
        let wanted = dice.roll(1..5);
        while rules.len() < wanted {
            rules.extend(rule_that_holds(dice, &board, symbols, &solution));
        }
        // A long sum in a house implies another on the rest of it.
        if has_houses && dice.one_in(2) {
            let length = dice.roll(2..columns);
            let cells = dice.distinct(length, columns);
            let total: i64 = cells.iter().map(|&cell| values[usize::from(solution.cells[cell])]).sum();
            rules.push(format!("{{cage: {}, clue: {total}}}", cell_list(&cells, columns)));
        }
        let model = with_rules(&board, &rules.join(", "));
        assert!(model.is_solution(&solution));
        Self { model, solution, has_houses }
    }

    /// The solution without some cells, first those in the corner, and sometimes with a wrong given.
    pub fn puzzle(&self, dice: &mut Dice) -> Board {
        let symbols = self.model.symbols.len();
        let cells = self.solution.cells.len();
        let columns = cells / ROWS;
        let mut order = dice.distinct(cells, cells);
        order.sort_by_key(|cell| cell % columns >= CORNER);

        let mut puzzle = self.solution.clone();
        if dice.one_in(4) {
            puzzle.cells[dice.roll(0..cells)] = dice.roll(0..symbols) as u8;
        }
        let mut blanks_in_row = [0; ROWS];
        let mut fillings = 1;
        for cell in order {
            let blanks = &mut blanks_in_row[cell / columns];
            *blanks += 1;
            fillings *= if self.has_houses { *blanks } else { symbols };
            if fillings > MOST_PUZZLE_FILLINGS {
                break;
            }
            puzzle.cells[cell] = BLANK;
        }
        puzzle
    }
}

fn with_rules(board: &str, rules: &str) -> Model {
    Model::from_yaml("planted.yaml", &format!("{board}\nrules: [{rules}]")).unwrap()
}

/// A random rule, if some clue makes it hold in the solution.
fn rule_that_holds(dice: &mut Dice, board: &str, symbols: usize, solution: &Board) -> Option<String> {
    let longest = MOST_RULE_FILLINGS.ilog(symbols).min(5) as usize;
    let keys = rule_keys(dice, symbols, ROWS, CORNER, longest);
    let rule = |clue| format!("{{{keys}, clue: {clue}}}");
    let trial = with_rules(board, &rule(0));
    if trial.rules.iter().any(|rule| rule.cells.len() > longest) {
        return None;
    }
    let holds = |&clue: &usize| {
        (0..trial.rules.len())
            .all(|rule| trial.holds_with(&trial.rules[rule], clue as i64, &solution.cells, |_, _, _| ()))
    };
    let highest_sum = longest * symbols;
    let clue = dice.distinct(highest_sum, highest_sum).into_iter().find(holds)?;
    // `holds_with` does not look at `distinct`.
    with_rules(board, &rule(clue)).is_solution(solution).then(|| rule(clue))
}
