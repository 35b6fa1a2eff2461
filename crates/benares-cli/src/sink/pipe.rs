//! Lends blocks of text to a pipe with `vmsplice`, which spares the kernel's copy.
//!
//! The pipe then refers to our pages, and its reader gets whatever they hold when it reads. Nothing tells us when that
//! is, since a reader may pass the pages on to another pipe. So a block that has been lent is never written or freed
//! again: it is immutable, and we leak a reference to it. Leaks are bounded, and past the bound blocks are copied.
#![allow(unsafe_code)]

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::FileTypeExt;
use std::sync::Arc;

use benares::Sink;
use rustix::pipe::{IoSliceRaw, SpliceFlags, fcntl_getpipe_size, fcntl_setpipe_size, vmsplice};

use crate::patient::Patient;

/// The size that we ask the pipe to have, so that writer and reader wake each other less often.
const PIPE_BYTES: usize = 512 << 10;

/// The most bytes that are ever leaked.
const MAX_LENT_BYTES: usize = 8 << 20;

pub struct Stdout {
    file: Patient<File>,
    /// Cleared if the file is no pipe, or the system refuses a loan.
    lends: bool,
    /// The addresses of the blocks that were leaked, and so are never another's.
    lent: HashSet<*const u8>,
    lent_bytes: usize,
}

pub fn stdout() -> io::Result<Stdout> {
    let file = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    let is_pipe = file.metadata().is_ok_and(|about| about.file_type().is_fifo());
    if is_pipe && fcntl_getpipe_size(&file).is_ok_and(|size| size < PIPE_BYTES) {
        // A user may have spent their allowance of pipe memory. The pipe is then only slower.
        let _ = fcntl_setpipe_size(&file, PIPE_BYTES);
    }
    // On a pipe's reading end `vmsplice` works the other way round, and would write to the block.
    let write_only = |flags: rustix::fs::OFlags| flags & rustix::fs::OFlags::RWMODE == rustix::fs::OFlags::WRONLY;
    let lends = is_pipe && rustix::fs::fcntl_getfl(&file).is_ok_and(write_only);
    Ok(Stdout { file: Patient(file), lends, lent: HashSet::new(), lent_bytes: 0 })
}

impl Stdout {
    /// Makes sure that a block is never freed, if the bound allows.
    fn leak(&mut self, block: &Arc<[u8]>) -> bool {
        if self.lent_bytes + block.len() <= MAX_LENT_BYTES && self.lent.insert(block.as_ptr()) {
            self.lent_bytes += block.len();
            std::mem::forget(Arc::clone(block));
        }
        self.lent.contains(&block.as_ptr())
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Sink for Stdout {
    fn write_block(&mut self, block: &Arc<[u8]>) -> io::Result<()> {
        let mut rest = &block[..];
        if self.lends && self.leak(block) {
            while self.lends && !rest.is_empty() {
                // SAFETY: the file is the writing end of a pipe, so the kernel only reads `rest`. The leaked
                // reference keeps those bytes allocated and shared, and so unchanged, for the life of the process.
                match unsafe { vmsplice(&self.file.0, &[IoSliceRaw::from_slice(rest)], SpliceFlags::empty()) } {
                    Ok(taken @ 1..) => rest = &rest[taken..],
                    Err(rustix::io::Errno::INTR) => {}
                    // If the pipe itself has failed, the plain write below says so.
                    _ => self.lends = false,
                }
            }
        }
        self.file.write_all(rest)
    }
}
