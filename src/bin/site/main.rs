//! Makes dist/ from the compiled wasm, web/, style/ and docs/. `./x build` runs it.

mod assets;
mod entries;
mod esbuild;
mod manual;
mod packs;
mod pages;
mod styles;
mod tool;
mod wasm;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

/// Files that are assets as they are.
const COPIED: [&str; 3] = ["icon.svg", "icon-192.png", "icon-512.png"];

/// Where one run reads and writes.
pub struct Build {
    /// Cargo's output.
    compiled: PathBuf,
    /// Files on their way.
    scratch: PathBuf,
    /// What will be the release's folder of assets.
    assets: PathBuf,
    /// Whether to skip the slow steps that only save bytes.
    is_quick: bool,
}

fn main() -> Result<()> {
    let compiled: PathBuf = env::args_os().nth(1).context("run this through `./x build`")?.into();
    let scratch = PathBuf::from("target/site-scratch");
    let site = scratch.join("dist");
    let is_quick = compiled.ends_with("quick");
    let build = Build { compiled, assets: scratch.join("assets"), scratch, is_quick };
    remove_folder(&build.scratch)?;
    fs::create_dir_all(&build.assets)?;

    let (app, workers) = rayon::join(|| wasm::app(&build), || wasm::workers(&build));
    let embed_script = app?;
    workers?;
    styles::write(&build)?;
    for name in COPIED {
        fs::copy(Path::new("web/icons").join(name), build.assets.join(name))?;
    }
    for name in ["frame.js", "offline.js"] {
        fs::write(build.assets.join(name), esbuild::module(&Path::new("web").join(name), &[])?)?;
    }

    let pages = pages::Template::read()?;
    let entries = entries::Templates::read(embed_script)?;
    let assets = assets::gather(&build.assets, &site, &(pages.text() + &entries.text()))?;
    pages.write(&site, &assets)?;
    entries.write(&site, &assets)?;
    manual::write(&site, &assets)?;

    // Last, so that a build that fails leaves the site as it was.
    remove_folder(Path::new("dist"))?;
    Ok(fs::rename(site, "dist")?)
}

fn remove_folder(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(())
}

/// The names in a folder, in order.
fn names_in(folder: &Path) -> Result<Vec<String>> {
    let name =
        |entry: std::io::Result<fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into());
    let mut names = fs::read_dir(folder)?.map(name).collect::<Result<Vec<String>>>()?;
    names.sort();
    Ok(names)
}
