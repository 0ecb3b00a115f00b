//! The local server's guards, over a real socket.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

struct Server(Child, String);

impl Server {
    fn start() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xsolve"));
        let mut child = command
            .args(["serve", "--port", "0"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self(child, address.trim_start_matches("http://").trim_end_matches('/').to_owned())
    }

    fn send(&self, head: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.1).unwrap();
        write!(
            stream,
            "{}\r\nConnection: close\r\n\r\n{body}",
            head.replace("HOST", &self.1).replace('\n', "\r\n")
        )
        .unwrap();
        stream
    }

    fn post(&self, route: &str, body: &Value) -> TcpStream {
        let body = body.to_string();
        self.send(
            &format!(
                "POST /api/{route} HTTP/1.1\nHost: HOST\nContent-Type: application/json\nContent-Length: {}",
                body.len()
            ),
            &body,
        )
    }
}

#[cfg(target_os = "linux")]
impl Server {
    /// The process of a job that is running. `Err` if the system does not list children.
    fn job(&self) -> std::io::Result<Option<String>> {
        let children = std::fs::read_to_string(format!("/proc/{0}/task/{0}/children", self.0.id()))?;
        let is_alive = |child: &&str| {
            std::fs::read_to_string(format!("/proc/{child}/stat")).is_ok_and(|stat| !stat.contains(") Z"))
        };
        Ok(children.split_whitespace().find(is_alive).map(str::to_owned))
    }

    fn wait_until(&self, is_working: bool) -> bool {
        // The job would go on for far longer than this waits.
        (0..500).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.job().map_or(true, |job| job.is_some() == is_working)
        })
    }

    fn start_long_work(&self) -> TcpStream {
        let yaml = "{symbols: 64, grid: 64x64, groups: [rows, columns, boxes: 8x8]}";
        let request = self.post("new", &json!({"yaml": yaml, "difficulty": "extreme"}));
        assert!(self.wait_until(true));
        request
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

fn reply(mut stream: TcpStream) -> (u16, String) {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    (text[9..12].parse().unwrap(), text.split_once("\r\n\r\n").unwrap().1.to_owned())
}

#[test]
fn only_its_own_page_is_served() {
    let server = Server::start();
    assert!(server.1.starts_with("127.0.0.1:"));
    for (head, status) in [
        ("GET / HTTP/1.1\nHost: HOST", 200),
        ("GET / HTTP/1.1\nHost: HOST\nOrigin: http://HOST", 200),
        ("GET / HTTP/1.1\nHost: elsewhere.example", 403),
        ("GET / HTTP/1.0", 403),
        ("GET / HTTP/1.1\nHost: HOST\nOrigin: http://elsewhere.example", 403),
        ("GET / HTTP/1.1\nHost: HOST\nOrigin: null", 403),
        ("GET /../Cargo.toml HTTP/1.1\nHost: HOST", 404),
        ("GET /api/new HTTP/1.1\nHost: HOST", 405),
        ("POST /api/new HTTP/1.1\nHost: HOST\nContent-Type: text/plain", 415),
        ("POST /api/new HTTP/1.1\nHost: HOST\nContent-Type: application/json\nContent-Length: 2000000", 413),
    ] {
        assert_eq!(reply(server.send(head, "")).0, status, "{head}");
    }
}

#[test]
fn a_request_reads_no_file() {
    let server = Server::start();
    let (status, body) =
        reply(server.post("count", &json!({"yaml": "name: x\nextends: models/sudoku4.yaml"})));
    assert!(status == 400 && body.contains("cannot extend a file") && body.contains("\"line\":2"), "{body}");
    assert!(reply(server.post("count", &json!({"yaml": "extends: sudoku4"}))).1.contains("288 solutions"));
}

#[test]
#[cfg(target_os = "linux")]
fn abandoned_work_is_dropped() {
    let server = Server::start();
    drop(server.start_long_work());
    assert!(server.wait_until(false));
}

#[test]
#[cfg(target_os = "linux")]
fn a_killed_job_is_not_blamed_on_memory() {
    let server = Server::start();
    let request = server.start_long_work();
    let Ok(job) = server.job() else { return eprintln!("skipped: this system does not list children") };
    Command::new("sh").args(["-c", &format!("kill -KILL {}", job.unwrap())]).status().unwrap();
    let (status, body) = reply(request);
    assert!(status == 500 && body.contains("crashed or was killed"), "{body}");
}

#[test]
fn an_error_on_the_page_names_no_flag() {
    let server = Server::start();
    let (status, body) =
        reply(server.post("count", &json!({"yaml": "extends: sudoku4\ngivens: 12..34..21..43."})));
    assert!(status == 400 && body.contains("or check the model") && !body.contains("--"), "{body}");
}

#[test]
fn an_error_on_the_page_names_no_method_of_the_library() {
    let server = Server::start();
    let (status, body) =
        reply(server.post("count", &json!({"yaml": "extends: sudoku4\n---\nextends: sudoku4"})));
    assert!(status == 400 && body.contains("only the command line") && !body.contains("::"), "{body}");
}
