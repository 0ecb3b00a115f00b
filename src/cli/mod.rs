//! Arguments, printing and exit codes. It uses only the library's public API.

mod args;
mod commands;
mod input;
mod output;
mod process;
#[cfg(feature = "web")]
mod web;

use std::io;
use std::process::ExitCode;

use args::Command;
use commands::{
    bench, canon, check, completions, export, generate, languages, licences, merge, models, pictures, reason,
    solve,
};
use process::exit::{Failure, Status};
use process::{interrupt, progress};

/// glibc gives free memory back to the system once there is 128 kB, or twice the largest block that has been freed.
/// Without such a block, each chunk of a stream may fault its pages in again, which takes a tenth of the time.
fn keep_chunks_memory() {
    /// More than a chunk's puzzles and results take.
    const BYTES: usize = 1 << 20;
    drop(std::hint::black_box(Vec::<u8>::with_capacity(BYTES)));
}

pub fn main() -> ExitCode {
    keep_chunks_memory();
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
        Command::Canon(args) => canon::run(&args),
        Command::Render(args) => pictures::render(&args),
        Command::Export(args) => export::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Models(args) => models::run(&args),
        Command::Completions { shell } => completions::run(shell),
        Command::Languages { code } => languages::run(code.as_deref()),
        Command::Licences => licences::run(),
        #[cfg(feature = "web")]
        Command::Serve(args) => web::serve::run(&args),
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
