//! The command line's grammar.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use xsolve::{Engine, Level, Masking, Pattern, Search, Shard};

use super::book::BookArgs;
use super::values::{bytes, clues, level, parsed, positive, seconds};

/// Solve, count and generate puzzles whose board and rules are declared in YAML.
#[derive(Parser)]
#[command(
    name = "xsolve",
    version,
    override_usage = "xsolve [COMMAND] --model MODEL [FILE]... [OPTIONS]",
    after_help = "Without a command, xsolve solves. `xsolve COMMAND --help` lists a command's options.\n\n\
                  Examples:\n  xsolve --model hexagram.yaml\n  xsolve count --limit 2 puzzles.txt\n  xsolve generate -m kadoku -n 3"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Count a puzzle's solutions and show one
    #[command(after_help = "Example:\n  echo \"1 0 0 0 0 0 2 0 0 0 0 0\" | xsolve solve --model hexagram")]
    Solve(SolveArgs),
    /// Count solutions
    #[command(after_help = "Example:\n  xsolve count --limit 2 puzzles.txt")]
    Count(CountArgs),
    /// Make puzzles with one solution each
    #[command(after_help = "Example:\n  xsolve generate -m sudoku-x -n 10 --symmetry rotate180 --seed 1")]
    Generate(GenerateArgs),
    /// Rate puzzles by the reasoning that a person needs
    #[command(after_help = "Example:\n  xsolve grade puzzles.txt")]
    Grade(BatchArgs),
    /// Solve a puzzle step by step, in plain words
    #[command(after_help = "Example:\n  xsolve explain -m killer --next")]
    Explain(ExplainArgs),
    /// Say what is wrong with a model or a puzzle
    #[command(after_help = "Example:\n  xsolve check -m hexagram --puzzle 1.....2.....")]
    Check(BatchArgs),
    /// Print each puzzle's canonical form, which its disguised copies share
    #[command(after_help = "Example:\n  xsolve canon puzzles.txt | sort -u")]
    Canon(CanonArgs),
    /// Draw puzzles as .svg, .png, .pdf or a playable .html, by the ending of --output
    #[command(after_help = "Example:\n  xsolve render puzzles.txt --per-page 4 --answers --output book.pdf")]
    Render(RenderArgs),
    /// Write a puzzle as a link, as YAML, or for another solver
    #[command(after_help = "Example:\n  xsolve export -m killer --to sudokupad")]
    Export(ExportArgs),
    /// Time several engines on the same puzzles, and check that they agree
    #[command(after_help = "Example:\n  xsolve bench -m sudoku --engines dlx,dfs puzzles.txt")]
    Bench(BenchArgs),
    /// Add up the results of count --shard
    #[command(
        after_help = "Example:\n  for i in 1 2; do xsolve count -m sudoku6 --no-stdin --shard $i/2 --format json; done | xsolve merge"
    )]
    Merge(MergeArgs),
    /// List the bundled models, or print one
    #[command(after_help = "Example:\n  xsolve models jigsaw > mine.yaml")]
    Models(ModelsArgs),
    /// List the bundled languages, or print one's file of translations
    #[command(after_help = "Example:\n  xsolve languages en > de.yaml")]
    Languages {
        /// The language whose file to print; that of en is the form for a new one
        code: Option<String>,
    },
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(xsolve completions bash)")]
    Completions { shell: clap_complete::Shell },
    /// Print the licences of xsolve, its fonts and the code that it includes
    #[command(visible_alias = "licenses", after_help = "Example:\n  xsolve licences > NOTICES")]
    Licences,
    /// Open a local page to play puzzles and edit models
    #[cfg(feature = "web")]
    #[command(after_help = "Example:\n  xsolve serve -m kadoku")]
    Serve(ServeArgs),
    #[cfg(feature = "web")]
    #[command(hide = true)]
    ServeJob { name: String },
}

impl Command {
    /// The server and its jobs have nothing to report on a signal, and their children must not inherit a blocked one.
    pub fn is_of_the_server(&self) -> bool {
        match self {
            #[cfg(feature = "web")]
            Self::Serve(_) | Self::ServeJob { .. } => true,
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// One plain line per result
    Line,
    /// One JSON object per line
    Json,
}

#[derive(Args)]
pub struct ModelArgs {
    /// A model's file, a file in ./models/, a bundled model, or an exact-cover problem in a .dlx file; or a link or
    /// puzzle of f-puzzles, SudokuPad, ISS or Tatham's collection, as a file or as text [default: the bundled sudoku]
    #[arg(short, long)]
    pub model: Option<String>,
    /// Respell the symbols: a list such as H,He,Li or a theme (elements, music, fruit, letters)
    #[arg(long, value_name = "LIST|THEME", allow_hyphen_values = true)]
    pub symbols: Option<String>,
}

#[derive(Args)]
pub struct InputArgs {
    /// Files of puzzles; - is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// A puzzle, as text
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub puzzle: Vec<String>,
    /// Each cell lists its candidates
    #[arg(long)]
    pub pencilmarks: bool,
    /// The column or key that holds the puzzles: its name, or its number from 1
    #[arg(long, value_name = "NAME")]
    pub column: Option<String>,
    /// Never read standard input
    #[arg(long)]
    pub no_stdin: bool,
}

#[derive(Args)]
pub struct OutputArgs {
    /// Write to this file, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// How results are written
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Args)]
pub struct RunArgs {
    /// How to search: auto, dlx, dfs or sat
    #[arg(long, default_value = "auto", value_parser = parsed::<Engine>)]
    pub engine: Engine,
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive)]
    pub threads: Option<u64>,
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Report time and nodes on standard error
    #[arg(long)]
    pub stats: bool,
}

impl RunArgs {
    pub fn needs_matrix(&self) -> bool {
        self.search(None).needs_matrix()
    }

    pub fn search(&self, limit: Option<u64>) -> Search {
        let search = Search::new().engine(self.engine).threads(self.threads.unwrap_or(0) as usize);
        search.limit(limit.unwrap_or(u64::MAX)).timeout(self.timeout.unwrap_or(Duration::MAX))
    }
}

/// What the commands that take puzzles share.
#[derive(Args)]
pub struct BatchArgs {
    #[command(flatten)]
    pub model: ModelArgs,
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub run: RunArgs,
}

#[derive(Args)]
pub struct SolveArgs {
    #[command(flatten)]
    pub batch: BatchArgs,
    /// Stop counting here [default: 1000, or no limit with --all]
    #[arg(long, value_name = "N", value_parser = positive)]
    pub limit: Option<u64>,
    /// Show every solution
    #[arg(long)]
    pub all: bool,
    #[command(flatten)]
    pub book: BookArgs,
}

#[derive(Args)]
pub struct RenderArgs {
    #[command(flatten)]
    pub batch: BatchArgs,
    #[command(flatten)]
    pub book: BookArgs,
}

#[derive(Args)]
pub struct ExplainArgs {
    #[command(flatten)]
    pub batch: BatchArgs,
    /// Give a hint: only the steps up to the next symbol
    #[arg(long)]
    pub next: bool,
}

#[derive(Args)]
#[command(mut_arg("format", |format| format.default_value("line")))]
pub struct CanonArgs {
    #[command(flatten)]
    pub batch: BatchArgs,
    /// Print a hash of the rules and the givens together, to compare puzzles of different models; a collection implies it
    #[arg(long)]
    pub key: bool,
}

#[derive(Args)]
pub struct CountArgs {
    #[command(flatten)]
    pub batch: BatchArgs,
    /// Stop counting here
    #[arg(long, value_name = "N", value_parser = positive)]
    pub limit: Option<u64>,
    /// Sample the search tree for 4 seconds, or for --timeout, and give a figure with an interval
    #[arg(long, conflicts_with_all = ["limit", "shard"])]
    pub estimate: bool,
    /// Count only share I of N; merge adds up the shares' --format json results
    #[arg(long, value_name = "I/N", value_parser = parsed::<Shard>, conflicts_with = "limit")]
    pub shard: Option<Shard>,
    /// The most that a count's cache may take, such as 500MB or 2GiB; a bare number is in MB
    #[arg(long, value_name = "SIZE", default_value = "1GB", value_parser = bytes)]
    pub memory: usize,
}

#[derive(Args)]
pub struct MergeArgs {
    /// Files of results [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct GenerateArgs {
    #[command(flatten)]
    pub model: ModelArgs,
    /// How many puzzles to make
    #[arg(short = 'n', long = "count", value_name = "N", default_value_t = 1)]
    pub count: u64,
    /// Make the same puzzles every time [default: chosen and shown]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Hide each cell with this probability, and draw again until the puzzle is unique
    #[arg(long, value_name = "P", conflicts_with = "clues")]
    pub mask: Option<f64>,
    /// Leave this many clues: a number, a range such as 28-32, or `fewest` [default: fewest, but more for beginner and easy]
    #[arg(long, value_name = "N", value_parser = clues)]
    pub clues: Option<Masking>,
    /// Shuffle this solution (text, or a file) instead of finding new ones
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    pub from: Option<String>,
    /// The pattern of the clues and of a template's layout: none, rotate180, rotate90, rotate60, mirror or diagonal
    #[arg(long, default_value = "none", value_parser = parsed::<Pattern>)]
    pub symmetry: Pattern,
    /// The level that each puzzle needs: beginner, easy, medium, hard, expert or extreme. A list makes equal shares
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', action = clap::ArgAction::Set, value_parser = level)]
    pub difficulty: Vec<Level>,
    /// Never make two puzzles that are the same but for a symmetry and a relabelling
    #[arg(long)]
    pub distinct: bool,
    /// Make only share I of N of the puzzles; -n is the total
    #[arg(long, value_name = "I/N", value_parser = parsed::<Shard>, requires = "seed")]
    pub shard: Option<Shard>,
    /// Skip the confirmation by Dancing Links or `sat`
    #[arg(long)]
    pub no_verify: bool,
    /// Accepted for scripts; generate never reads standard input
    #[arg(long, hide = true)]
    no_stdin: bool,
    /// Write to this file, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// How puzzles are written
    #[arg(long, value_enum, default_value_t)]
    pub format: PuzzleFormat,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub book: BookArgs,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum PuzzleFormat {
    /// For people
    #[default]
    Text,
    /// One board line per puzzle
    Line,
    /// One JSON object per line
    Json,
    /// Each puzzle as a complete model
    Yaml,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Target {
    /// Knuth's exact-cover text format
    Dlx,
    /// DIMACS clauses, with the variables' meanings in comments
    Cnf,
    /// A model's file, with bundled kinds by name
    Yaml,
    /// The text of Interactive Sudoku Solver
    Iss,
    /// A link to f-puzzles
    Fpuzzles,
    /// A link to SudokuPad
    Sudokupad,
}

#[derive(Args)]
pub struct ExportArgs {
    #[command(flatten)]
    pub model: ModelArgs,
    #[command(flatten)]
    pub input: InputArgs,
    /// The format to write
    #[arg(long, value_enum)]
    pub to: Target,
    /// Leave the solution out of a link if the search for it takes this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,
    /// Threads for that search [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive)]
    pub threads: Option<u64>,
    /// Write to this file, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct BenchArgs {
    #[command(flatten)]
    pub model: ModelArgs,
    #[command(flatten)]
    pub input: InputArgs,
    /// The engines to time
    #[arg(long, value_delimiter = ',', default_value = "dfs,dlx,auto", value_parser = parsed::<Engine>)]
    pub engines: Vec<Engine>,
    /// Stop counting here [default: 2, or no limit on a .dlx file]
    #[arg(long, value_name = "N", value_parser = positive)]
    pub limit: Option<u64>,
    /// Give up on a puzzle after this long; an engine that does so three times is stopped [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Threads for each engine
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = positive)]
    pub threads: u64,
    /// How many puzzles to generate if none are given [default: 100, fewer on a large board]
    #[arg(short = 'n', long = "count", value_name = "N", value_parser = positive)]
    pub count: Option<u64>,
    /// The seed for generated puzzles
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct ModelsArgs {
    /// The model whose YAML to print, or `kinds` for the bundled kinds of rule
    pub name: Option<String>,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[cfg(feature = "web")]
#[derive(Args)]
pub struct ServeArgs {
    #[command(flatten)]
    pub model: ModelArgs,
    /// The port on 127.0.0.1, or 0 for any free one [default: 7878 if it is free]
    #[arg(long)]
    pub port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    pub no_open: bool,
}

/// Parses the process's arguments, and exits on `--help` or a mistake.
pub fn parse() -> Command {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let first = words.get(1).map(|word| word.to_string_lossy().into_owned());
    let is_command = |word: &str| {
        Command::has_subcommand(word) || ["help", "-h", "--help", "-V", "--version"].contains(&word)
    };
    // A bare word that is not a file is more likely a misspelt command, for which clap has advice.
    let is_slip = |word: &str| {
        !word.starts_with('-')
            && word.chars().all(char::is_alphabetic)
            && !std::path::Path::new(word).exists()
    };
    if first.is_none() {
        words.push("--help".into());
    } else if first.is_some_and(|word| !is_command(&word) && !is_slip(&word)) {
        words.insert(1, "solve".into());
    }
    Cli::parse_from(words).command
}

pub fn is_command(word: &str) -> bool {
    Command::has_subcommand(word)
}
