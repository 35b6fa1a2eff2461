//! The Python package's tests and lints, in a virtual environment under `target/python`.
//!
//! The package is laid out there from its sources and a plain `cargo build`. Maturin would compile every dependency
//! again, with flags of its own.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::{cargo, root, run, target};

pub fn test() -> Result<()> {
    let command = target().join(format!("debug/benares{EXE_SUFFIX}"));
    run(Package::debug()?.python().args(["-m", "pytest", "--quiet"]).env("BENARES_COMMAND", command))
}

pub fn lint() -> Result<()> {
    let package = Package::debug()?;
    ["ruff format --check", "ruff check", "mypy", "mypy.stubtest benares._native --mypy-config-file pyproject.toml"]
        .into_iter()
        .try_for_each(|tool| run(package.python().arg("-m").args(tool.split(' '))))
}

/// The package, ready to be imported.
pub struct Package {
    pub interpreter: PathBuf,
    /// The folder that holds it.
    pub folder: PathBuf,
}

impl Package {
    fn debug() -> Result<Package> {
        // With `--tests` the dependencies have the features that they have in `cargo test`, and are not built twice.
        run(cargo().args(["build", "--workspace", "--locked", "--lib", "--tests"]))?;
        Package::lay_out("debug")
    }

    pub fn release() -> Result<Package> {
        run(cargo().args(["build", "--release", "--quiet", "--package", "benares-py"]))?;
        Package::lay_out("release")
    }

    fn lay_out(profile: &str) -> Result<Package> {
        let (interpreter, folder) =
            (environment("venv", "requirements-dev.txt")?, target().join("python").join(profile));
        let package = folder.join("benares");
        if package.exists() {
            fs::remove_dir_all(&package)?;
        }
        fs::create_dir_all(&package)?;
        for source in fs::read_dir(root().join("crates/benares-py/python/benares"))? {
            let source = source?;
            if source.file_type()?.is_file() {
                fs::copy(source.path(), package.join(source.file_name()))?;
            }
        }
        let module = package.join(if cfg!(windows) { "_native.pyd" } else { "_native.abi3.so" });
        fs::copy(target().join(profile).join(format!("{DLL_PREFIX}benares_py{DLL_SUFFIX}")), module)?;
        Ok(Package { interpreter, folder })
    }

    fn python(&self) -> Command {
        let mut python = Command::new(&self.interpreter);
        python.current_dir(root()).env("PYTHONPATH", &self.folder);
        python
    }
}

/// The interpreter of a virtual environment, which is made afresh when the requirements change.
pub fn environment(name: &str, requirements: &str) -> Result<PathBuf> {
    let folder = target().join("python").join(name);
    let (system, own) = if cfg!(windows) { ("python", "Scripts/python.exe") } else { ("python3", "bin/python") };
    let (interpreter, installed) = (folder.join(own), folder.join("requirements.txt"));
    let requirements = root().join("crates/benares-py").join(requirements);
    if !interpreter.exists() || fs::read(&installed).ok() != Some(fs::read(&requirements)?) {
        let advice = "this needs Python 3.10 or later with venv (on Debian: python3-venv); PYTHON names another";
        let system = std::env::var_os("PYTHON").unwrap_or(system.into());
        run(Command::new(system).args(["-m", "venv", "--clear"]).arg(&folder)).context(advice)?;
        let pip = ["-m", "pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check", "--requirement"];
        run(Command::new(&interpreter).args(pip).arg(&requirements)).context(advice)?;
        fs::copy(requirements, installed)?;
    }
    Ok(interpreter)
}
