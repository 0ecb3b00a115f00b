//! The server: routes, and the guards around them.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::offers::Offers;
use super::workshop::{Refusal, Workshop};
use super::{files, job};
use crate::cli::output::json::{self, Refused};

const MOST_BODY_BYTES: usize = 1 << 20;
const MOST_CONNECTIONS: usize = 256;
const READ_TIME: Duration = Duration::from_secs(10);

const POLICY: &str = "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'";
const JSON: &str = "application/json";

struct Site {
    port: u16,
    offers: Offers,
    workshop: Workshop,
}

type Reply = (StatusCode, &'static str, Bytes);

pub fn run(listener: std::net::TcpListener, offers: Offers, workshop: Workshop) -> io::Result<()> {
    let site = Arc::new(Site { port: listener.local_addr()?.port(), offers, workshop });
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
        let path = request.uri().path();
        // A page gives long work a ticket, by which it can ask how far that is.
        let ticket = request.uri().query().and_then(|query| query.strip_prefix("ticket=")?.parse().ok());
        if let Some(&(name, _)) = job::JOBS.iter().find(|(name, _)| path.strip_prefix("/api/") == Some(name))
        {
            if request.method() != Method::POST {
                return Err(wrong_method);
            }
            let (status, body) = self.workshop.work(name, ticket, read(request).await?).await?;
            let is_pdf = name == "pdf" && status == StatusCode::OK;
            return Ok((status, if is_pdf { "application/pdf" } else { JSON }, body));
        }
        let (kind, body) = match path {
            "/api/models" => (JSON, self.offers.json().into()),
            "/api/progress" => (JSON, self.workshop.progress(ticket)),
            _ => {
                files::find(path).ok_or(Refusal(StatusCode::NOT_FOUND, "there is nothing at this address"))?
            }
        };
        if matches!(*request.method(), Method::GET | Method::HEAD) {
            Ok((StatusCode::OK, kind, body))
        } else {
            Err(wrong_method)
        }
    }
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
