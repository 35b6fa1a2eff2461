//! Stdout for a solution, which may run to terabytes: no buffer, and on Linux no copy into a pipe.

#[cfg(target_os = "linux")]
mod pipe;

#[cfg(target_os = "linux")]
pub use pipe::stdout;

/// Stdout as it is. Its buffer lets large writes through.
#[cfg(not(target_os = "linux"))]
pub fn stdout() -> std::io::Result<impl benares::Sink> {
    Ok(benares::Copying(crate::patient::Patient(std::io::stdout().lock())))
}
