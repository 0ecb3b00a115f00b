//! The local page. This process only speaks HTTP; each request's work runs in a process of its
//! own, which is what bounds its memory and lets it be dropped at any moment.

mod edits;
mod files;
mod findings;
mod games;
mod http;
pub mod job;
mod offers;
mod request;
pub mod serve;
mod workshop;
