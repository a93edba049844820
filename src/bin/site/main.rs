//! Turns Trunk's output into the site. Trunk runs it as its last step.

mod assets;
mod entries;
mod pages;
mod shrink;
mod styles;

use std::path::PathBuf;
use std::{env, fs, io};

use headroom::engines::SHEETS;

fn main() -> io::Result<()> {
    let site = env::var_os("TRUNK_STAGING_DIR").map(PathBuf::from);
    let site = site.ok_or_else(|| io::Error::other("run this through `trunk build`"))?;
    let mut template = fs::read_to_string(site.join("index.html"))?;
    fs::remove_file(site.join("index.html"))?;

    if env::var("TRUNK_PROFILE").is_ok_and(|profile| profile == "release") {
        shrink::assets(&site)?;
        template = shrink::template(&template)?;
    }
    styles::write(&site)?;
    let templates = entries::TEMPLATES.map(|(_, template)| template).concat() + &template;
    let assets = assets::gather(&site, &templates)?;
    entries::write(&site, &assets)?;
    for sheet in SHEETS.iter().copied().map(Some).chain([None]) {
        let folder = site.join(sheet.map_or("", |sheet| sheet.id));
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("index.html"), pages::render(&template, sheet, &assets))?;
    }
    Ok(())
}
