//! Chores, run as `cargo xtask CHORE`.

mod bench;
mod python;
mod test;
mod web;
mod wheel;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

const USAGE: &str = "\
usage: cargo xtask CHORE

  test [SUITE…]    run every test
  lint-python      check the format, lints, types and stubs of the Python package
  bench [GROUP…]   time the product beside its yardsticks
  web [--build]    build the page in web/dist and serve it, or only build it
  wheel            build the Python package in dist/, for machines old and new";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.split_first() {
        Some((chore, suites)) if chore == "test" => test::run(suites),
        Some((chore, groups)) if chore == "bench" => bench::run(groups),
        Some((chore, flags)) if chore == "web" => web::run(flags),
        Some((chore, [])) if chore == "lint-python" => python::lint(),
        Some((chore, [])) if chore == "wheel" => wheel::build(),
        _ => bail!(USAGE),
    }
}

/// The root of the repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the repository")
}

/// Cargo's folder for what it builds.
fn target() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Cargo, at the root of the repository.
fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root());
    cargo
}

/// Runs a command, which must succeed.
fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} ended with {status}");
    Ok(())
}
