//! `completions`.

use clap::CommandFactory;

use crate::cli::args::Cli;
use crate::cli::output::writer::Output;
use crate::cli::process::exit::{Failure, Status};

pub fn run(shell: clap_complete::Shell) -> Result<Status, Failure> {
    let whole = Cli::command();
    // The scripts would offer hidden commands too.
    let shown = whole.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
    let solve = whole.find_subcommand("solve").into_iter().flat_map(clap::Command::get_arguments);
    let mut command = clap::Command::new("xsolve")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommands(shown)
        .args(solve.filter(|arg| !arg.is_positional()));
    let mut out = Output::open(None)?;
    clap_complete::generate(shell, &mut command, "xsolve", &mut out.buffer);
    out.finish().map(|()| Status::Done)
}
