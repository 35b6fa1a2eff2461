//! The `--svg` option.

use std::fs;
use std::path::PathBuf;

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

    /// Draws and saves the picture, if one was asked for. One that cannot be drawn leaves the file alone.
    pub fn save(&self, draw: impl FnOnce() -> std::result::Result<String, PictureError>) -> Result<()> {
        let Some(path) = &self.svg else { return Ok(()) };
        fs::write(path, draw()?).map_err(|error| Failure::new(format!("cannot write {}: {error}", path.display())))
    }
}

/// Catches a mistyped folder now, and not after a long search.
fn file(text: &str) -> std::result::Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let is_other_kind = ["png", "jpg", "jpeg", "gif", "pdf"]
        .iter()
        .any(|other| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(other)));
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        _ if text.is_empty() || text == "-" || path.is_dir() => Err("name a file, such as picture.svg".into()),
        _ if is_other_kind => Err("the picture is SVG, so end its name in .svg".into()),
        Some(folder) => Err(format!("there is no folder {}", folder.display())),
        None => Ok(path),
    }
}
