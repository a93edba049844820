//! The stylesheets. Each is joined from its parts in style/, to cost one request at most.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::{Build, esbuild, names_in};

/// What pages and embeds share.
const CALCULATOR: [&str; 4] = ["base", "form", "report", "chart"];

/// Inline in a sheet's page.
pub fn sheet() -> Result<String> {
    join(CALCULATOR.into_iter().chain(["header", "page"]))
}

/// Inline in the front page besides, and part of dialogs.css for a visitor who gets there later.
pub fn front() -> Result<String> {
    join(["front"])
}

pub fn write(build: &Build) -> Result<()> {
    let dialogs = names_in(Path::new("style/dialogs"))?;
    let dialogs = dialogs.iter().map(|name| format!("dialogs/{}", name.trim_end_matches(".css")));
    let linked = [
        ("dialogs.css", front()? + &join(dialogs)?),
        ("details.css", join(["details", "print"])?),
        ("embed.css", join(CALCULATOR.into_iter().chain(["details", "embed"]))?),
        ("frame.css", join(["frame"])?),
        ("manual.css", join(["base", "header", "manual"])?),
    ];
    linked.iter().try_for_each(|(name, text)| Ok(fs::write(build.assets.join(name), text)?))
}

fn join(parts: impl IntoIterator<Item: AsRef<str>>) -> Result<String> {
    let path = |name: &str| Path::new("style").join(name).with_extension("css");
    parts.into_iter().map(|name| esbuild::bundle(&path(name.as_ref()), &[])).collect()
}
