//! Loads the files and folders that a command names.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::engines::IMPORTERS;
use crate::import::{self, File, Intake, LARGEST_FILE};
use crate::text;
use crate::text::Text;

const STANDARD_INPUT: &str = "-";

/// A file that was named and cannot be loaded is a refusal. One in a folder is left out.
pub fn load_all(paths: &[PathBuf]) -> Result<Intake<'static>, Text> {
    let mut found = Vec::new();
    for path in paths {
        match is_folder(path) {
            true => list(path, &mut found)?,
            false => found.push((path.clone(), true)),
        }
    }
    import::check_count(found.len())?;
    let mut intake = Intake::new(IMPORTERS);
    for (path, is_named) in found {
        let name = name_of(&path);
        match load(&path) {
            Ok(text) => intake.add(File::new(name, text))?,
            Err(why) if is_named => return Err(text!("{}: {}", name, why)),
            Err(why) => intake.leave_out(&name, why),
        }
    }
    Ok(intake)
}

pub fn is_folder(path: &Path) -> bool {
    path != Path::new(STANDARD_INPUT) && path.is_dir()
}

pub fn name_of(path: &Path) -> String {
    if path == Path::new(STANDARD_INPUT) {
        return "standard input".into();
    }
    path.display().to_string()
}

/// The files in a folder and below it, by name, less hidden ones and linked folders.
fn list(folder: &Path, found: &mut Vec<(PathBuf, bool)>) -> Result<(), Text> {
    let is_hidden = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let before = found.len();
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| !is_hidden(entry)) {
        let path = entry.map_err(|error| text!("{}.", error.to_string()))?.into_path();
        if path.is_file() {
            found.push((path, false));
            import::check_count(found.len())?;
        }
    }
    if found.len() == before {
        return Err(text!("{}: The folder has no files.", name_of(folder)));
    }
    Ok(())
}

fn load(path: &Path) -> Result<String, Text> {
    let failure = |error: std::io::Error| text!("{}.", error.to_string());
    let mut bytes = Vec::new();
    let stream: Box<dyn Read> = if path == Path::new(STANDARD_INPUT) {
        Box::new(std::io::stdin())
    } else {
        let size = path.metadata().map_err(failure)?.len();
        import::check_size(size)?;
        bytes.reserve_exact(size as usize + 1);
        Box::new(std::fs::File::open(path).map_err(failure)?)
    };
    stream.take(LARGEST_FILE.0 as u64 + 1).read_to_end(&mut bytes).map_err(failure)?;
    import::check_size(bytes.len() as u64)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
