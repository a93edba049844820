//! Stylesheets that load after the first paint.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// Joins the files of style/dialogs, so that they cost one request.
pub fn write(site: &Path) -> io::Result<()> {
    let paths = fs::read_dir("style/dialogs")?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<PathBuf>>>()?;
    paths.sort();
    let joined = paths.iter().map(fs::read_to_string).collect::<io::Result<String>>()?;
    fs::write(site.join("dialogs.css"), joined)
}
