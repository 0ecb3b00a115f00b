//! `serve`: opens the port.

use std::io::{self, IsTerminal, Write};
use std::net::{Ipv4Addr, TcpListener};

use super::workshop::Workshop;
use super::{http, offers};
use crate::cli::args::ServeArgs;
use crate::cli::process::exit::{Failure, Status};
use crate::cli::process::progress;

/// The browser keeps progress per port, so the same one is tried first each time.
const USUAL_PORT: u16 = 7878;

pub fn run(args: &ServeArgs) -> Result<Status, Failure> {
    let (offers, home) = offers::offers(&args.model)?;
    let cannot_listen = |error: io::Error| {
        Failure::usage(format!("cannot listen: {error}"), "choose another --port, or 0 for any free one")
    };
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener =
        args.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind).map_err(cannot_listen)?;
    let address = format!("http://{}/", listener.local_addr().map_err(cannot_listen)?);
    let _ = writeln!(io::stdout(), "{address}");
    progress::say(format_args!("note: serving the page at that address; Ctrl-C stops"));
    if !args.no_open && io::stdout().is_terminal() {
        let _ = open::that_detached(&address);
    }
    let workshop = Workshop::new(home).map_err(cannot_listen)?;
    http::run(listener, offers, workshop).map_err(cannot_listen)?;
    Ok(Status::Done)
}
