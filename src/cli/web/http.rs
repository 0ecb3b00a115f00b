//! The server: routes, and the guards around them.

use std::convert::Infallible;
use std::io;
use std::path::PathBuf;
use std::process::{Output, Stdio};
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::AsyncWriteExt;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::job;
use crate::cli::output::json::{self, Refused};
use crate::cli::process::progress;

const MOST_BODY_BYTES: usize = 1 << 20;
const MOST_CONNECTIONS: usize = 256;
const MOST_JOBS: usize = 4;
const READ_TIME: Duration = Duration::from_secs(10);

const PAGE: &str = include_str!("../../../assets/serve.html");
const STYLE: &str =
    concat!(include_str!("../../../assets/player.css"), include_str!("../../../assets/serve.css"));
const SCRIPT: &str =
    concat!(include!("../../../assets/scripts.rs"), include_str!("../../../assets/serve.js"));
const POLICY: &str = "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'";
const JSON: &str = "application/json";

struct Site {
    port: u16,
    models: Bytes,
    program: PathBuf,
    jobs: Semaphore,
}

struct Refusal(StatusCode, &'static str);

const TOO_LONG: Refusal =
    Refusal(StatusCode::UNPROCESSABLE_ENTITY, "this takes too long for the page; use the command line");

type Reply = (StatusCode, &'static str, Bytes);

pub fn run(listener: std::net::TcpListener, models: Vec<u8>) -> io::Result<()> {
    let (port, program) = (listener.local_addr()?.port(), std::env::current_exe()?);
    let site = Arc::new(Site { port, models: models.into(), program, jobs: Semaphore::new(MOST_JOBS) });
    let connections = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            let (permit, site) = (Arc::clone(&connections).acquire_owned().await, Arc::clone(&site));
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            tokio::spawn(async move {
                // When the browser hangs up, hyper drops the request's future, and that kills its job.
                let service = hyper::service::service_fn(|request| site.respond(request));
                let mut server = hyper::server::conn::http1::Builder::new();
                let _ = server
                    .timer(TokioTimer::new())
                    .header_read_timeout(READ_TIME)
                    .serve_connection(TokioIo::new(stream), service)
                    .await;
                drop(permit);
            });
        }
    })
}

impl Site {
    async fn respond(&self, request: Request<Incoming>) -> Result<Response<Full<Bytes>>, Infallible> {
        let refused = |Refusal(status, error)| (status, JSON, json::bytes(&Refused { error }).into());
        let (status, kind, body) = self.route(request).await.unwrap_or_else(refused);
        let mut response = Response::new(Full::new(body));
        *response.status_mut() = status;
        let headers = [
            (header::CONTENT_TYPE, kind),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CACHE_CONTROL, "no-store"),
        ];
        response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
        Ok(response)
    }

    /// Another site could reach this port through the browser, by a request of its own or a name of its own.
    fn is_from_the_page(&self, request: &Request<Incoming>) -> bool {
        let values =
            |name| request.headers().get_all(name).iter().map(|value| value.to_str().unwrap_or_default());
        let [host] = values(header::HOST).collect::<Vec<_>>()[..] else { return false };
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
            && port == self.port.to_string()
            && values(header::ORIGIN).all(|origin| origin.strip_prefix("http://") == Some(host))
    }

    async fn route(&self, request: Request<Incoming>) -> Result<Reply, Refusal> {
        if !self.is_from_the_page(&request) {
            return Err(Refusal(
                StatusCode::FORBIDDEN,
                "only xsolve's own page may ask; open the address that it printed",
            ));
        }
        let wrong_method = Refusal(StatusCode::METHOD_NOT_ALLOWED, "this address does not take that method");
        let (kind, body) = match request.uri().path() {
            "/" => ("text/html; charset=utf-8", PAGE.into()),
            "/style.css" => ("text/css; charset=utf-8", STYLE.into()),
            "/script.js" => ("text/javascript; charset=utf-8", SCRIPT.into()),
            "/api/models" => (JSON, self.models.clone()),
            path => {
                let name = job::NAMES.into_iter().find(|&name| path.strip_prefix("/api/") == Some(name));
                let name = name.ok_or(Refusal(StatusCode::NOT_FOUND, "there is nothing at this address"))?;
                return if request.method() == Method::POST {
                    self.work(name, read(request).await?).await
                } else {
                    Err(wrong_method)
                };
            }
        };
        if matches!(*request.method(), Method::GET | Method::HEAD) {
            Ok((StatusCode::OK, kind, body))
        } else {
            Err(wrong_method)
        }
    }

    async fn work(&self, name: &str, request: Bytes) -> Result<Reply, Refusal> {
        let run = async {
            let _turn = self.jobs.acquire().await;
            let mut command = tokio::process::Command::new(&self.program);
            command
                .args(["serve-job", name])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped());
            let mut child = command.kill_on_drop(true).spawn()?;
            if let Some(mut input) = child.stdin.take() {
                input.write_all(&request).await?;
            }
            child.wait_with_output().await
        };
        let output = timeout(job::MOST_TIME, run).await.map_err(|_| TOO_LONG)?;
        let output = output.map_err(|_| {
            Refusal(StatusCode::INTERNAL_SERVER_ERROR, "the work could not be started; restart xsolve serve")
        })?;
        match output.status.code() {
            Some(0) => Ok((
                StatusCode::OK,
                if name == "pdf" { "application/pdf" } else { JSON },
                output.stdout.into(),
            )),
            Some(2) => Ok((StatusCode::BAD_REQUEST, JSON, output.stdout.into())),
            Some(3) => Err(TOO_LONG),
            _ => Err(cause_of_death(name, &output)),
        }
    }
}

/// Running out of memory aborts a job just as a bug does, so only its last words tell the two apart.
fn cause_of_death(name: &str, job: &Output) -> Refusal {
    /// What Rust's allocator says, and what that of CaDiCaL's C++ does.
    const OUT_OF_MEMORY: [&str; 2] = ["memory allocation of", "std::bad_alloc"];
    let last_words = String::from_utf8_lossy(&job.stderr);
    if OUT_OF_MEMORY.iter().any(|sign| last_words.contains(sign)) {
        return Refusal(
            StatusCode::UNPROCESSABLE_ENTITY,
            "this needs too much memory for the page; use the command line",
        );
    }
    progress::say(format_args!(
        "error: the work on /api/{name} ended with {}\n{}",
        job.status,
        last_words.trim()
    ));
    Refusal(
        StatusCode::INTERNAL_SERVER_ERROR,
        "the work crashed or was killed; the terminal of xsolve serve has the details, for a bug report",
    )
}

async fn read(request: Request<Incoming>) -> Result<Bytes, Refusal> {
    let too_large =
        Refusal(StatusCode::PAYLOAD_TOO_LARGE, "the page takes models of up to 1 MiB; use the command line");
    if request.body().size_hint().lower() > MOST_BODY_BYTES as u64 {
        return Err(too_large);
    } else if !request
        .headers()
        .get(header::CONTENT_TYPE)
        .is_some_and(|kind| kind.as_bytes().starts_with(JSON.as_bytes()))
    {
        return Err(Refusal(StatusCode::UNSUPPORTED_MEDIA_TYPE, "send application/json"));
    }
    match timeout(READ_TIME, Limited::new(request.into_body(), MOST_BODY_BYTES).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large),
        _ => Err(Refusal(StatusCode::REQUEST_TIMEOUT, "the request did not arrive whole")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_failed_allocation_is_called_too_much_memory() {
        for (last_words, is_memory) in [
            ("memory allocation of 268435456 bytes failed\n", true),
            ("terminate called after throwing an instance of 'std::bad_alloc'\n", true),
            ("thread 'main' panicked at src/lib.rs:1:1:\nindex out of bounds\n", false),
            ("thread 'main' has overflowed its stack\n", false),
        ] {
            let job = Output { status: Default::default(), stdout: Vec::new(), stderr: last_words.into() };
            assert_eq!(cause_of_death("count", &job).1.contains("memory"), is_memory, "{last_words}");
        }
    }
}
