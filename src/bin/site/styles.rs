//! The stylesheets that are linked rather than inline. Each is joined from its parts, to cost one request.

use std::path::{Path, PathBuf};
use std::{fs, io};

const EMBED: [&str; 5] = ["base", "form", "report", "chart", "embed"];

pub fn write(site: &Path) -> io::Result<()> {
    let dialogs = fs::read_dir("style/dialogs")?.map(|entry| Ok(entry?.path()));
    let mut dialogs = dialogs.collect::<io::Result<Vec<PathBuf>>>()?;
    dialogs.sort();
    join(&dialogs, &site.join("dialogs.css"))?;
    join(&EMBED.map(|name| format!("style/{name}.css").into()), &site.join("embed.css"))
}

fn join(parts: &[PathBuf], whole: &Path) -> io::Result<()> {
    fs::write(whole, parts.iter().map(fs::read_to_string).collect::<io::Result<String>>()?)
}
