//! Runs each request's work in a process of its own, and keeps what those say of their progress.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use hyper::StatusCode;
use hyper::body::Bytes;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{ChildStderr, Command};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::job;
use super::request::Home;
use crate::cli::process::progress;

/// An editor keeps two busy, so this serves two tabs and bounds the memory of them all.
const MOST_JOBS: usize = 4;

pub struct Refusal(pub StatusCode, pub &'static str);

const TOO_LONG: Refusal =
    Refusal(StatusCode::UNPROCESSABLE_ENTITY, "this takes too long for the page; use the command line");

pub struct Workshop {
    program: PathBuf,
    home: Option<Home>,
    jobs: Semaphore,
    /// The latest report of each running job that has a ticket.
    reports: Mutex<HashMap<u64, Bytes>>,
}

/// Forgets a job's report, also when the browser hangs up and the work is dropped.
struct Reporting<'w>(&'w Workshop, Option<u64>);

impl Drop for Reporting<'_> {
    fn drop(&mut self) {
        if let Some(ticket) = self.1 {
            self.0.reports().remove(&ticket);
        }
    }
}

impl Workshop {
    pub fn new(home: Option<Home>) -> io::Result<Self> {
        let (program, jobs) = (std::env::current_exe()?, Semaphore::new(MOST_JOBS));
        Ok(Self { program, home, jobs, reports: Mutex::default() })
    }

    /// The latest report of a job, as JSON.
    pub fn progress(&self, ticket: Option<u64>) -> Bytes {
        let report = ticket.and_then(|ticket| self.reports().get(&ticket).cloned());
        report.unwrap_or(Bytes::from_static(b"null"))
    }

    pub async fn work(
        &self,
        name: &str,
        ticket: Option<u64>,
        request: Bytes,
    ) -> Result<(StatusCode, Bytes), Refusal> {
        let ran = timeout(job::MOST_TIME, self.run(name, ticket, request)).await.map_err(|_| TOO_LONG)?;
        let (status, reply, last_words) = ran.map_err(|_| {
            Refusal(StatusCode::INTERNAL_SERVER_ERROR, "the work could not be started; restart xsolve serve")
        })?;
        match status.code() {
            Some(0) => Ok((StatusCode::OK, reply.into())),
            Some(2) => Ok((StatusCode::BAD_REQUEST, reply.into())),
            Some(3) => Err(TOO_LONG),
            _ => Err(cause_of_death(name, status, &last_words)),
        }
    }

    /// Gives how the job ended, its reply, and what else it had to say.
    async fn run(
        &self,
        name: &str,
        ticket: Option<u64>,
        request: Bytes,
    ) -> io::Result<(ExitStatus, Vec<u8>, String)> {
        let _turn = self.jobs.acquire().await;
        let mut command = Command::new(&self.program);
        command.args(["serve-job", name]).envs(Home::variables(self.home.as_ref()));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.kill_on_drop(true).spawn()?;
        let (Some(mut input), Some(mut output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        input.write_all(&request).await?;
        drop(input);
        let reply = tokio::spawn(async move {
            let mut reply = Vec::new();
            output.read_to_end(&mut reply).await.map(|_| reply)
        });
        let last_words = self.listen(errors, ticket).await?;
        Ok((child.wait().await?, reply.await??, last_words))
    }

    /// Keeps the job's reports until it ends. Gives its other lines.
    async fn listen(&self, errors: ChildStderr, ticket: Option<u64>) -> io::Result<String> {
        let _reporting = Reporting(self, ticket);
        let mut lines = BufReader::new(errors).split(b'\n');
        let mut others = String::new();
        while let Some(line) = lines.next_segment().await? {
            match line.strip_prefix(job::REPORT.as_bytes()) {
                Some(report) => {
                    self.reports().extend(ticket.map(|ticket| (ticket, Bytes::copy_from_slice(report))))
                }
                None => others.extend([&*String::from_utf8_lossy(&line), "\n"]),
            }
        }
        Ok(others)
    }

    fn reports(&self) -> MutexGuard<'_, HashMap<u64, Bytes>> {
        self.reports.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Running out of memory aborts a job just as a bug does, so only its last words tell the two apart.
fn cause_of_death(name: &str, status: ExitStatus, last_words: &str) -> Refusal {
    /// What Rust's allocator says, and what that of CaDiCaL's C++ does.
    const OUT_OF_MEMORY: [&str; 2] = ["memory allocation of", "std::bad_alloc"];
    if OUT_OF_MEMORY.iter().any(|sign| last_words.contains(sign)) {
        return Refusal(
            StatusCode::UNPROCESSABLE_ENTITY,
            "this needs too much memory for the page; use the command line",
        );
    }
    progress::say(format_args!("error: the work on /api/{name} ended with {status}\n{}", last_words.trim()));
    Refusal(
        StatusCode::INTERNAL_SERVER_ERROR,
        "the work crashed or was killed; the terminal of xsolve serve has the details, for a bug report",
    )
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
            let refusal = cause_of_death("count", ExitStatus::default(), last_words);
            assert_eq!(refusal.1.contains("memory"), is_memory, "{last_words}");
        }
    }
}
