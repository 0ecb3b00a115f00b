//! `serve`: opens the port, and lists the models that the page offers.

use std::io::{self, IsTerminal, Write};
use std::net::{Ipv4Addr, TcpListener};

use serde::Serialize;
use xsolve::Model;

use super::http;
use crate::cli::args::ServeArgs;
use crate::cli::input::subject;
use crate::cli::output::json;
use crate::cli::process::exit::{Failure, Status};
use crate::cli::process::progress;

/// The browser keeps progress per port, so the same one is tried first each time.
const USUAL_PORT: u16 = 7878;

pub fn run(args: &ServeArgs) -> Result<Status, Failure> {
    let models = models(args)?;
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
    http::run(listener, json::bytes(&models)).map_err(cannot_listen)?;
    Ok(Status::Done)
}

#[derive(Serialize)]
struct Offered {
    name: String,
    yaml: String,
}

/// The models that the page offers, the chosen one first. Files are read here, and never for a request.
fn models(args: &ServeArgs) -> Result<Vec<Offered>, Failure> {
    let chosen = subject::solver(&args.model)?;
    let (chosen, mut models) = (chosen.model(), Vec::new());
    let yaml = |model: &Model| model.to_yaml(model.givens());
    for name in Model::bundled_names() {
        let place = if yaml(&Model::bundled(name)?) == yaml(chosen) { 0 } else { models.len() };
        models.insert(place, Offered { name: name.to_owned(), yaml: Model::bundled_yaml(name)?.to_owned() });
    }
    if yaml(&Model::from_yaml("", &models[0].yaml)?) != yaml(chosen) {
        models.insert(0, Offered { name: format!("{} (--model)", chosen.name()), yaml: yaml(chosen) });
    }
    Ok(models)
}
