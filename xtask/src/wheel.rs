//! The Python package as a wheel in `dist/`.
//!
//! A wheel that is linked as usual needs a glibc as new as the builder's. Zig can link against an old one, so that the
//! wheel installs on old machines too.

use std::process::Command;

use anyhow::Result;

use crate::python::environment;
use crate::{root, run};

pub fn build() -> Result<()> {
    let interpreter = environment("wheel", "requirements-wheel.txt")?;
    let mut maturin = Command::new(interpreter.with_file_name("maturin"));
    maturin.current_dir(root()).args(["build", "--release", "--out", "dist", "--interpreter"]).arg(&interpreter);
    if cfg!(target_os = "linux") {
        // This is glibc 2.17, the oldest that Rust's own library runs on.
        maturin.args(["--zig", "--compatibility", "manylinux2014"]).env("CARGO_ZIGBUILD_PYTHON_PATH", &interpreter);
    }
    run(&mut maturin)
}
