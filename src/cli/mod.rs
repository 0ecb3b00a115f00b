//! Arguments, printing and exit codes. It uses only the library's public API.

mod args;
mod batch;
mod bench;
mod check;
mod completions;
mod export;
mod generate;
mod input;
mod interrupt;
mod merge;
mod model_files;
mod models;
mod output;
mod pictures;
mod progress;
mod reason;
mod report;
mod share;
mod solve;
mod subject;
mod time_limit;
mod values;
#[cfg(feature = "web")]
mod web;

use std::io;
use std::process::ExitCode;

use args::Command;

/// The exit status. A run ends with the highest that applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done = 0,
    NoSolution = 1,
    BadInput = 2,
    GaveUp = 3,
}

/// What ends a command early.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Input(#[from] xsolve::InputError),
    #[error("{cause}\nhelp: {cure}")]
    Usage { cause: String, cure: String },
    #[error("cannot write {target}: {error}\nhelp: check the path, its permissions and the free space")]
    Output { target: String, error: io::Error },
    #[error("{0}")]
    GaveUp(String),
}

impl Failure {
    fn usage(cause: impl Into<String>, cure: impl Into<String>) -> Self {
        Self::Usage { cause: cause.into(), cure: cure.into() }
    }
}

pub fn main() -> ExitCode {
    let command = args::parse();
    if !command.is_of_the_server() {
        interrupt::listen();
    }
    let result = match command {
        Command::Solve(args) => solve::solve(&args),
        Command::Count(args) => solve::count(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Grade(args) => reason::grade(&args),
        Command::Explain(args) => reason::explain(&args),
        Command::Check(args) => check::run(&args),
        Command::Render(args) => pictures::render(&args),
        Command::Export(args) => export::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Models(args) => models::run(&args),
        Command::Completions { shell } => completions::run(shell),
        #[cfg(feature = "web")]
        Command::Serve(args) => web::serve(&args),
        #[cfg(feature = "web")]
        Command::ServeJob { name } => web::job::run(&name),
    };
    let status = result.unwrap_or_else(|failure| match failure {
        Failure::Output { error, .. } if error.kind() == io::ErrorKind::BrokenPipe => Status::Done,
        failure => {
            progress::say(format_args!("error: {failure}"));
            if matches!(failure, Failure::GaveUp(_)) { Status::GaveUp } else { Status::BadInput }
        }
    });
    ExitCode::from(status as u8)
}
