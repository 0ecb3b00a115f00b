//! Finds a game ID, and tells which game it is of.

use super::games;
use crate::error::{InputError, quote};
use crate::import::imported::Imported;
use crate::import::pasted::{self, Link};
use crate::spec::Spec;

/// Reads the parameters and the description, which are the two sides of the `:`.
type Game = fn(&str, &str) -> Result<Spec, InputError>;

const GAMES: [(&str, Game); 4] =
    [("solo", games::solo), ("keen", games::keen), ("towers", games::towers), ("unequal", games::unequal)];

/// The parameters, the `:` of a description or the `#` of a seed, and what follows.
fn parts(id: &str) -> Option<(&str, char, &str)> {
    let mark = id.find(|c: char| !c.is_ascii_digit() && !c.is_ascii_lowercase())?;
    let (parameters, rest) = id.split_at(mark);
    let mut rest = rest.chars();
    let mark = rest.next().filter(|mark| [':', '#'].contains(mark))?;
    // With a space it would be a key of YAML.
    let is_id = parameters.starts_with(|c: char| c.is_ascii_digit()) && !rest.as_str().starts_with(' ');
    is_id.then_some((parameters, mark, rest.as_str()))
}

/// The name of a link's page, if it is that of one of the games or lies on Tatham's site.
fn page<'t>(link: &Link<'t>) -> Option<&'t str> {
    let name = link.path.rsplit('/').next()?.strip_suffix(".html")?;
    (link.path.contains("sgtatham/puzzles/") || GAMES.iter().any(|&(game, _)| game == name)).then_some(name)
}

/// Whether a game ID or a link with one starts on this line.
pub fn starts(line: &str) -> bool {
    parts(line).is_some() || Link::parse(line).as_ref().and_then(page).is_some()
}

/// Whether the word starts one, and is nothing that a title may have, such as `10:30`, `4x4:` or `4x4#2`.
pub fn stands_out(word: &str) -> bool {
    /// The games make seeds of 15 digits, and no series of puzzles has a number of this many.
    const SHORTEST_SEED: usize = 6;
    match parts(word.trim_end_matches(['.', ','])) {
        Some((_, '#', seed)) => seed.len() >= SHORTEST_SEED,
        Some((parameters, _, description)) => {
            let is_plain =
                !parameters.contains(char::is_alphabetic) && !description.contains(['_', ',', '/']);
            let is_word = description.is_empty() || description.starts_with(char::is_uppercase);
            !is_word && (!is_plain || read(word).is_ok())
        }
        None => starts(word),
    }
}

pub fn read(code: &str) -> Result<Imported, InputError> {
    let link = Link::parse(code);
    let named = link.as_ref().and_then(page).map(game_called).transpose()?;
    let id = pasted::percent_decoded(link.map_or(code, |link| link.fragment));
    let id: String = id.split_whitespace().collect();
    let cure = "open the puzzle, and copy its game ID: it has a `:`, and is under `Specific` or `by game ID`";
    match parts(&id) {
        Some((parameters, ':', description)) => {
            let game = named.unwrap_or_else(|| game_of(parameters, description));
            game(parameters, description).map(Imported::from)
        }
        Some(_) => Err(InputError::new(
            "a random seed holds no puzzle, since only the game can make one of it",
            cure,
        )),
        None => Err(InputError::new("the link holds no game ID", cure)),
    }
}

fn game_called(name: &str) -> Result<Game, InputError> {
    let game = GAMES.iter().find(|&&(known, _)| known == name).map(|&(_, game)| game);
    let cause = format!("the game {} is not read", quote(name));
    game.ok_or_else(|| InputError::new(cause, "give a puzzle of Solo, Keen, Towers or Unequal"))
}

/// No sound ID fits two games: each has its own separators, unless Solo's parameters call for more parts.
fn game_of(parameters: &str, description: &str) -> Game {
    // Elsewhere these letters come only after the `d` of a difficulty.
    let variant = parameters.split('d').next().unwrap_or_default();
    let commas = description.matches(',').count();
    if description.contains('/') {
        games::towers
    } else if commas == 0 || variant.contains(['x', 'j', 'k']) {
        games::solo
    } else if commas == 1 {
        games::keen
    } else {
        games::unequal
    }
}
