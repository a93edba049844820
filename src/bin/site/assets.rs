//! Puts a release's files in one folder named after their content, so no cache can mix releases.

use std::path::Path;
use std::{fs, io};

use sha2::{Digest, Sha256};

pub struct Assets {
    /// From the top of the site, with its last slash.
    pub folder: String,
    pub names: Vec<String>,
}

/// The name covers the templates of the other files too, so that every release has its own.
pub fn gather(site: &Path, templates: &str) -> io::Result<Assets> {
    let entries =
        fs::read_dir(site)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    let mut names = entries.collect::<io::Result<Vec<String>>>()?;
    names.sort();

    let mut digest = Sha256::new_with_prefix(templates);
    for name in &names {
        digest.update(name);
        digest.update(fs::read(site.join(name))?);
    }
    let folder = format!("assets/{:.12x}/", digest.finalize());
    fs::create_dir_all(site.join(&folder))?;
    for name in &names {
        fs::rename(site.join(name), site.join(&folder).join(name))?;
    }
    Ok(Assets { folder, names })
}
