//! Puts a release's files in one folder named after their content, so no cache can mix releases.

use std::fs;
use std::path::Path;

use anyhow::Result;
use sha2::{Digest, Sha256};

use crate::names_in;

pub struct Assets {
    /// From the top of the site, with its last slash.
    pub folder: String,
    pub names: Vec<String>,
}

/// The name covers the templates of the other files too, so that every release has its own.
pub fn gather(loose: &Path, site: &Path, templates: &str) -> Result<Assets> {
    let names = names_in(loose)?;
    let mut digest = Sha256::new_with_prefix(templates);
    for name in &names {
        digest.update(name);
        digest.update(fs::read(loose.join(name))?);
    }
    let folder = format!("assets/{:.12x}/", digest.finalize());
    fs::create_dir_all(site.join("assets"))?;
    fs::rename(loose, site.join(&folder))?;
    Ok(Assets { folder, names })
}
