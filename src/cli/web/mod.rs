//! The local page. This process only speaks HTTP; each request's work runs in a process of its
//! own, which is what bounds its memory and lets it be dropped at any moment.

mod http;
pub mod job;
pub mod serve;
