//! The body of a job for a worker. Its envelope and checksum are added, so that the rest is read.
#![no_main]

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use benares::{Limits, Progress, Worker};

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let version = env!("CARGO_PKG_VERSION").as_bytes();
    let mut job = [b"BENARES?", &[version.len() as u8][..], version, &[0], body].concat();
    job.extend(crc32fast::hash(&job).to_le_bytes());
    let polls = AtomicU32::new(0);
    let watcher = move |_: &Progress| match polls.fetch_add(1, Relaxed) {
        ..5000 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    let limits = Limits { memory: 16 << 20, watcher: Some(Arc::new(watcher)), ..Limits::default() };
    let _ = Worker::new("fuzz", limits).solve(&job);
});
