//! Finds the boards in a line of another program's format.

use super::spelling::Spelling;

/// What a header may call the column of puzzles.
const PUZZLE_COLUMNS: [&str; 8] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "sudoku", "givens"];

/// Sections of a SadMan file that hold a player's progress.
const PROGRESS: [&str; 3] = ["[state]", "[pencilmarks]", "[colours]"];

pub enum Contents {
    /// The line is to be read as it is.
    Itself,
    /// These pieces, perhaps none, are to be read in its place.
    Pieces(Vec<String>),
    /// The same if they are all rows or all boards, since a title may have brackets too.
    Perhaps(Vec<String>),
}

#[derive(Default)]
pub struct Wrappers {
    /// The delimiter and the column of puzzles, if a header put it after the first.
    column: Option<(char, usize)>,
    /// Whether the lines are a player's progress.
    skipping: bool,
    in_xml_comment: bool,
}

impl Wrappers {
    /// Whether no earlier line changes how the next is read.
    pub fn is_idle(&self) -> bool {
        !self.skipping && !self.in_xml_comment && self.column.is_none()
    }

    pub fn open(&mut self, spelling: &Spelling, line: &str) -> Contents {
        let line = line.trim_matches(|c: char| c == ' ' || c == '\u{feff}');
        let is_markup = |c: char| line.trim_start().starts_with(c) && !spelling.is_in_a_symbol(c);
        if is_markup('[') && line[1..].starts_with(char::is_alphabetic) {
            self.skipping = PROGRESS.iter().any(|section| line.eq_ignore_ascii_case(section));
        }
        if self.skipping {
            Contents::Pieces(Vec::new())
        } else if self.in_xml_comment
            || is_markup('<')
            || line.contains("data=") && !spelling.is_in_a_symbol('=')
        {
            Contents::Pieces(quoted_after(&self.outside_comments(line), "data="))
        } else if let Some(key) = ["\"puzzle\":", "\"solutions\":["]
            .into_iter()
            .find(|key| line.contains(key) && !spelling.is_in_a_symbol(':'))
            && let pieces @ [_, ..] = &quoted_after(line, key)[..]
        {
            Contents::Pieces(pieces.to_vec())
        } else if let Some(field) = self.field(line) {
            Contents::Pieces(field)
        } else {
            array(spelling, line).map_or(Contents::Itself, Contents::Perhaps)
        }
    }

    fn outside_comments(&mut self, mut line: &str) -> String {
        let mut outside = String::new();
        loop {
            let mark = line.split_once(if self.in_xml_comment { "-->" } else { "<!--" });
            outside += if self.in_xml_comment { "" } else { mark.map_or(line, |mark| mark.0) };
            let Some((_, rest)) = mark else { return outside };
            (line, self.in_xml_comment) = (rest, !self.in_xml_comment);
        }
    }

    /// The puzzle's field, once a header has said that it is not the first.
    fn field(&mut self, line: &str) -> Option<Vec<String>> {
        let delimiter = [',', ';', '\t'].into_iter().find(|&delimiter| line.contains(delimiter))?;
        let is_name = |field: &str| {
            field.trim_matches([' ', '"']).chars().all(|c| c.is_alphabetic() || " _#/".contains(c))
        };
        let is_puzzles = |field: &str, name: &str| field.trim_matches([' ', '"']).eq_ignore_ascii_case(name);
        if !line.starts_with('#') && line.split(delimiter).all(is_name) {
            let column = PUZZLE_COLUMNS
                .iter()
                .find_map(|name| line.split(delimiter).position(|field| is_puzzles(field, name)))?;
            self.column = (column > 0).then_some((delimiter, column));
            return Some(Vec::new());
        }
        let (delimiter, column) = self.column.filter(|_| !line.starts_with('#'))?;
        let mut is_quoted = false;
        let mut fields = line.split(|c| {
            is_quoted ^= c == '"';
            c == delimiter && !is_quoted
        });
        Some(vec![fields.nth(column)?.to_owned()])
    }
}

/// The quoted values that follow `key`: one each time, or a list.
fn quoted_after(line: &str, key: &str) -> Vec<String> {
    let mut values = Vec::new();
    for mut rest in line.split(key).skip(1) {
        while let Some(quote) = rest.trim_start().chars().next().filter(|c| "\"'".contains(*c)) {
            let (value, after) =
                rest.trim_start()[1..].split_once(quote).unwrap_or((&rest.trim_start()[1..], ""));
            values.push(value.to_owned());
            rest = after.strip_prefix(',').filter(|_| key.ends_with('[')).unwrap_or_default();
        }
    }
    values
}

/// What stands between the brackets of `board = [[5, 3, 0], [6, null, 0]];`, or of one line of it.
fn array(spelling: &Spelling, line: &str) -> Option<Vec<String>> {
    let is_bracket = |c: char| "[]{}()".contains(c) && !spelling.is_in_a_symbol(c);
    let first = line.find(is_bracket)?;
    let start = line
        .rfind(['=', ':'])
        .filter(|&at| !line[at..].starts_with(|c| spelling.is_in_a_symbol(c)))
        .map_or(0, |at| at + 1);
    // A name such as `np.array` may come before the first bracket.
    let is_called = line[first..].starts_with("([");
    let values = &line[if is_called { first.max(start) } else { start }..];
    let pieces = values
        .split(is_bracket)
        .map(|piece| piece.trim_matches([' ', '\t', ',', ';']))
        .filter(|piece| !piece.is_empty());
    let blanked = |piece: &str| {
        ["null", "None"]
            .iter()
            .filter(|word| spelling.word(word).is_none())
            .fold(piece.to_owned(), |piece, word| piece.replace(word, "."))
    };
    (pieces.clone().count() <= crate::limits::CELLS).then(|| pieces.map(blanked).collect())
}
