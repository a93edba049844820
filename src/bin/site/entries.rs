//! The files besides pages whose addresses outlast a release.

use std::path::Path;
use std::{fs, io};

use headroom::engines::SHEETS;

use crate::assets::Assets;
use crate::pages;

/// Each file's path in the site, and its template.
pub const TEMPLATES: [(&str, &str); 4] = [
    ("embed.js", include_str!("../../../web/embed.js")),
    ("embed/index.html", include_str!("../../../web/frame.html")),
    ("manifest.webmanifest", include_str!("../../../web/manifest.webmanifest")),
    ("sw.js", include_str!("../../../web/sw.js")),
];

/// Only embeds use these, so a visitor to the site need not download them.
const NOT_OFFLINE: [&str; 4] = ["embed.js", "embed_bg.wasm", "frame.css", "frame.js"];

pub fn write(site: &Path, assets: &Assets) -> io::Result<()> {
    let pages = SHEETS.iter().map(|sheet| format!("{}/", sheet.id)).chain(["./".into()]);
    let files = assets.names.iter().filter(|name| !NOT_OFFLINE.contains(&name.as_str()));
    let files = files.map(|name| format!("{}{name}", assets.folder));
    let [pages, files] = [pages.collect::<Vec<_>>(), files.collect()].map(|list| list.join(" "));

    fs::create_dir(site.join("embed"))?;
    for (path, template) in TEMPLATES {
        let text = template
            .replace("{{ policy }}", &pages::policy(""))
            .replace("{{ assets }}", &assets.folder)
            .replace("{{ pages }}", &pages)
            .replace("{{ files }}", &files);
        fs::write(site.join(path), text)?;
    }
    Ok(())
}
