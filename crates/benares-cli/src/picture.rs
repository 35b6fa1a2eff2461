//! The `--svg` option.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use benares::PictureError;
use clap::Args;

use crate::failure::{Failure, Result};

#[derive(Args)]
pub struct Picture {
    /// Also draw a picture, and save it in this file
    #[arg(long, value_name = "FILE", value_parser = file)]
    svg: Option<PathBuf>,
}

impl Picture {
    pub fn is_wanted(&self) -> bool {
        self.svg.is_some()
    }

    /// Draws and saves the picture, if one was asked for. One that cannot be drawn or saved whole leaves the file alone.
    pub fn save(&self, draw: impl FnOnce() -> std::result::Result<String, PictureError>) -> Result<()> {
        let Some(path) = &self.svg else { return Ok(()) };
        replace(path, &draw()?).map_err(|error| Failure::new(format!("cannot write {}: {error}", path.display())))
    }
}

/// Writes a new file beside the old one, and then gives it the old one's name.
fn replace(path: &Path, svg: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device, such as /dev/stdout.
        return fs::write(path, svg);
    }
    // Opening it shows that we may write there, and makes the file that a link points to.
    let permissions = File::options().create(true).append(true).open(path)?.metadata()?.permissions();
    let path = path.canonicalize()?;
    let write = || {
        let mut new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        new.as_file_mut().write_all(svg.as_bytes())?;
        new.as_file().set_permissions(permissions)?;
        new.as_file().sync_all()?;
        new.persist(&path).map(drop).map_err(io::Error::from)
    };
    write().inspect_err(|_| drop(old.is_none().then(|| fs::remove_file(&path))))
}

/// Whether the path is a file that holds anything but a picture in SVG.
fn holds_other_data(path: &Path) -> bool {
    let mut opening = Vec::new();
    if !path.is_file() {
        return false;
    } else if File::open(path).and_then(|file| file.take(4096).read_to_end(&mut opening)).is_err() {
        return true;
    }
    let opening = String::from_utf8_lossy(&opening);
    let opening = opening.trim_start_matches('\u{feff}').trim_start();
    let root = opening.split('<').skip(1).find(|tag| !tag.starts_with(['?', '!']));
    let is_svg = opening.starts_with('<') && root.is_some_and(|tag| tag.starts_with("svg"));
    !opening.is_empty() && !is_svg
}

/// Catches a mistyped name now, and not after a long search.
fn file(text: &str) -> std::result::Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let is_other_kind = ["png", "jpg", "jpeg", "gif", "pdf"]
        .iter()
        .any(|other| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(other)));
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        _ if text.is_empty() || text == "-" || path.is_dir() => Err("name a file, such as picture.svg".into()),
        _ if is_other_kind => Err("the picture is SVG, so end its name in .svg".into()),
        _ if holds_other_data(&path) => {
            Err("that file is not SVG, and the picture would replace it; name another, such as picture.svg".into())
        }
        Some(folder) => Err(format!("there is no folder {}", folder.display())),
        None => Ok(path),
    }
}
