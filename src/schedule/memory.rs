//! The memory that a run's counts share.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Debug)]
pub struct Memory {
    bytes: usize,
    /// The sum of all leases.
    leased: AtomicUsize,
}

/// Bytes that are taken until this is dropped.
#[derive(Debug)]
pub struct Lease<'m> {
    memory: &'m Memory,
    bytes: usize,
}

impl Memory {
    pub fn new(bytes: usize) -> Self {
        Self { bytes, leased: AtomicUsize::new(0) }
    }

    pub fn free(&self) -> usize {
        self.bytes.saturating_sub(self.leased.load(Relaxed))
    }

    /// `None` if there is not that much free.
    pub fn lease(&self, bytes: usize) -> Option<Lease<'_>> {
        let add = |leased: usize| leased.checked_add(bytes).filter(|&total| total <= self.bytes);
        self.leased.fetch_update(Relaxed, Relaxed, add).ok()?;
        Some(Lease { memory: self, bytes })
    }

    /// For what a count cannot do without. It is never refused, but leaves less for the caches.
    pub fn require(&self, bytes: usize) -> Lease<'_> {
        self.leased.fetch_add(bytes, Relaxed);
        Lease { memory: self, bytes }
    }
}

impl Lease<'_> {
    /// `None` if there is not that much more free.
    pub fn grow(&mut self, bytes: usize) -> Option<()> {
        self.bytes += std::mem::take(&mut self.memory.lease(bytes)?.bytes);
        Some(())
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.memory.leased.fetch_sub(self.bytes, Relaxed);
    }
}
