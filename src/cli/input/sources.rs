//! Decides where the puzzles come from, and streams them.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::{Path, PathBuf};

use xsolve::{Advice, Board, BoardReader, InputError, Model};

use crate::cli::args::{self, InputArgs};
use crate::cli::process::exit::Failure;
use crate::cli::process::interrupt::Waiting;
use crate::cli::process::progress;

/// A puzzle, and where it was read.
pub struct Puzzle<'a> {
    pub board: Board,
    pub place: Option<(&'a str, usize)>,
}

impl AsRef<Board> for Puzzle<'_> {
    fn as_ref(&self) -> &Board {
        &self.board
    }
}

enum Source {
    Text(String),
    File(Box<Path>),
    Stdin,
}

/// The sources of a run, each with the name that errors call it.
pub struct Sources {
    list: Vec<(String, Source)>,
    /// Whether it goes without saying that each model's own puzzle is meant.
    quiet: bool,
    pencilmarks: bool,
    column: Option<String>,
}

impl Sources {
    pub fn new(args: &InputArgs) -> Result<Self, Failure> {
        let mut sources: Vec<_> =
            args.puzzle.iter().map(|text| ("--puzzle".to_owned(), Source::Text(text.clone()))).collect();
        let stdin = || ("standard input".to_owned(), Source::Stdin);
        for path in &args.files {
            let name =
                path.to_string_lossy().escape_debug().to_string().replace("\\\\", "\\").replace("\\'", "'");
            if name == "-" && args.no_stdin {
                return Err(Failure::usage(
                    "`-` is standard input, which --no-stdin forbids",
                    "remove one of the two",
                ));
            } else if name == "-" {
                sources.push(stdin());
            } else {
                check_file(path, &name)?;
                sources.push((name, Source::File(path.as_path().into())));
            }
        }
        if sources.is_empty() && !args.no_stdin && stdin_holds_anything() {
            sources.push(stdin());
        }
        Ok(Self { list: sources, quiet: false, pencilmarks: args.pencilmarks, column: args.column.clone() })
    }

    pub fn collection() -> Self {
        Self { list: Vec::new(), quiet: true, pencilmarks: false, column: None }
    }

    /// The files, or else standard input.
    pub fn of_files(files: &[PathBuf]) -> Result<Self, Failure> {
        Self::new(&InputArgs {
            files: files.to_vec(),
            puzzle: Vec::new(),
            no_stdin: false,
            pencilmarks: false,
            column: None,
        })
    }

    pub fn readers(&self) -> impl Iterator<Item = (&str, impl Read)> {
        self.list.iter().map(|(name, source)| (name.as_str(), Opened { source, reader: None }))
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The puzzles or, if there is no source, the model's own.
    pub fn puzzles<'a>(&'a self, model: &'a Model) -> Puzzles<'a> {
        let own = self.is_empty().then(|| {
            let which = if model.givens().clues() > 0 { "own givens" } else { "empty board" };
            if !self.quiet {
                progress::say(format_args!("note: no puzzle was given, so this is the model's {which}"));
            }
            Puzzle { board: model.givens().clone(), place: None }
        });
        Puzzles { model, own, all: self, sources: self.list.iter(), current: None }
    }

    fn open<'a>(&self, model: &'a Model, name: &str, source: &'a Source) -> BoardReader<'a, Opened<'a>> {
        let mut reader = model.read_boards(name, Opened { source, reader: None });
        if self.pencilmarks {
            reader = reader.pencilmarks();
        }
        if let Some(column) = &self.column {
            reader = reader.column(column);
        }
        reader
    }
}

/// A file name's ending, or the one before it if it is gzip's.
pub fn ending(name: &str) -> Option<&OsStr> {
    Path::new(name.strip_suffix(".gz").unwrap_or(name)).extension()
}

/// Fails before any work is done, so that a slip in the last name does not cost a long run.
fn check_file(path: &Path, name: &str) -> Result<(), Failure> {
    let is_model = ending(name).is_some_and(|ending| ending == "yaml" || ending == "yml" || ending == "dlx");
    let (cause, cure) = match path.metadata() {
        _ if is_model => (
            "is named as a model, not as a file of puzzles".to_owned(),
            format!("write `--model {name}`; or, if it only lists boards, pipe it in"),
        ),
        Ok(found) if found.is_dir() => ("is a folder".to_owned(), "name the files in it".to_owned()),
        Ok(_) => return Ok(()),
        Err(_) if name.contains("://") => {
            return Err(Failure::usage("a link is not a file of puzzles", "give it as --model, in quotes"));
        }
        Err(error) if args::is_command(name) => {
            (format!("cannot be read: {error}"), format!("the command comes first: `xsolve {name} …`"))
        }
        Err(error) => (
            format!("cannot be read: {error}"),
            "check the path; a puzzle's own text goes after --puzzle".to_owned(),
        ),
    };
    Err(Failure::usage(format!("{name}: {cause}"), cure))
}

/// Whether it is a link, a game ID or the like.
fn is_a_model(source: &Source) -> bool {
    /// Longer than any link, and quick to read again.
    const LONGEST_FILE: u64 = 1 << 16;
    match source {
        Source::Text(text) => Model::from_text("puzzle", text).is_ok(),
        Source::File(path) => {
            path.metadata().is_ok_and(|found| found.is_file() && found.len() <= LONGEST_FILE)
                && Model::from_path(path).is_ok()
        }
        Source::Stdin => false,
    }
}

fn stdin_holds_anything() -> bool {
    let _waiting = Waiting::start();
    !io::stdin().is_terminal() && io::stdin().lock().fill_buf().is_ok_and(|bytes| !bytes.is_empty())
}

/// Opens a source at its first read, so that any failure is reported in its place in the stream.
struct Opened<'a> {
    source: &'a Source,
    reader: Option<Box<dyn Read + Send + 'a>>,
}

impl Read for Opened<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let _waiting = Waiting::start();
        let reader = match (&mut self.reader, self.source) {
            (Some(reader), _) => reader,
            (none, Source::Text(text)) => none.insert(Box::new(text.as_bytes())),
            (none, Source::File(path)) => none.insert(Box::new(File::open(path)?)),
            (none, Source::Stdin) => none.insert(Box::new(io::stdin())),
        };
        reader.read(buffer)
    }
}

pub struct Puzzles<'a> {
    model: &'a Model,
    own: Option<Puzzle<'a>>,
    all: &'a Sources,
    sources: std::slice::Iter<'a, (String, Source)>,
    current: Option<(&'a str, BoardReader<'a, Opened<'a>>)>,
}

impl<'a> Iterator for Puzzles<'a> {
    type Item = Result<Puzzle<'a>, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let placed =
            |name, read: xsolve::NumberedBoard| Puzzle { place: Some((name, read.line)), board: read.board };
        if let Some((name, reader)) = &mut self.current
            && let Some(item) = reader.next()
        {
            return Some(item.map(|read| placed(*name, read)));
        }
        let Some((name, source)) = self.sources.next() else { return self.own.take().map(Ok) };
        let (_, reader) = self.current.insert((name, self.all.open(self.model, name, source)));
        let first = reader.next().unwrap_or_else(|| Err(reader.nothing_found()));
        if first.as_ref().is_err_and(|error| !error.advice().contains(&Advice::ReadAsModel))
            && is_a_model(source)
        {
            progress::say(format_args!(
                "note: {name} is a puzzle with rules of its own, so give it as --model"
            ));
        }
        Some(first.map(|read| placed(name, read)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.current.as_ref().map_or(0, |(_, reader)| reader.size_hint().0), None)
    }
}
