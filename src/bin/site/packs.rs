//! Puts all the chunks that one split needs in one file, for web/packs.js.
//!
//! The splitter makes a chunk for each set of splits that share some code, so a sheet needs dozens
//! of tiny ones. Together they cost one request and compress far better.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use wasm_encoder::{CustomSection, Module};

/// The script from which the module imports a loader for each split.
pub const LOADERS: &str = "./loaders.js";

/// A pack is a wasm module, so that hosts compress it. Each chunk is a custom section, after a
/// byte that numbers it.
pub fn write(
    splits: &BTreeMap<String, Vec<String>>,
    prefix: &str,
    folder: &Path,
    assets: &Path,
) -> Result<()> {
    let mut all: Vec<&String> = splits.values().flatten().collect();
    all.sort();
    all.dedup();
    let mut loaders = String::from("import { loader } from \"headroom/packs.js\";\n");
    for (split, chunks) in splits {
        let base = base_of(split);
        let is_own = |chunk: &String| {
            chunks.contains(chunk) && base.is_none_or(|base| !splits[base].contains(chunk))
        };
        let mut pack = Module::new();
        for (number, chunk) in all.iter().enumerate().filter(|(_, chunk)| is_own(chunk)) {
            let mut data = vec![u8::try_from(number)?];
            data.extend(fs::read(folder.join(chunk).with_extension("wasm"))?);
            pack.section(&CustomSection { name: "chunk".into(), data: data.into() });
        }
        fs::write(assets.join(format!("{prefix}{split}.wasm")), pack.finish())?;
        let names =
            base.into_iter().chain([split.as_str()]).map(|name| format!("\"{prefix}{name}\""));
        let names = names.collect::<Vec<_>>().join(", ");
        loaders += &format!("export const __wasm_split_load_{split} = loader({names});\n");
    }
    Ok(fs::write(folder.join(LOADERS), loaders)?)
}

/// The split that is never loaded later than this one, whose chunks its pack can leave out.
fn base_of(split: &str) -> Option<&str> {
    match split {
        "front" | "dialogs" => Some("page"),
        _ => split.strip_suffix("_full"),
    }
}
