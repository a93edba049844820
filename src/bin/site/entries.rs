//! The files besides pages whose addresses outlast a release.

use std::fs;
use std::path::Path;

use anyhow::Result;
use headroom::engines::SHEETS;

use crate::assets::Assets;
use crate::pages;

/// Only embeds and the manual use these, so a visitor to the site need not download them.
const NOT_OFFLINE: [&str; 5] =
    ["embed.wasm", "embed_full.wasm", "frame.css", "frame.js", "manual.css"];

/// Each file's path in the site, and its template.
pub struct Templates([(&'static str, String); 4]);

impl Templates {
    pub fn read(embed_script: String) -> Result<Self> {
        Ok(Self([
            ("embed.js", embed_script),
            ("embed/index.html", fs::read_to_string("web/frame.html")?),
            ("manifest.webmanifest", fs::read_to_string("web/manifest.webmanifest")?),
            ("sw.js", fs::read_to_string("web/sw.js")?),
        ]))
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|(_, template)| template.as_str()).collect()
    }

    pub fn write(&self, site: &Path, assets: &Assets) -> Result<()> {
        let pages = SHEETS.iter().map(|sheet| format!("{}/", sheet.id)).chain(["./".into()]);
        let files = assets.names.iter().filter(|name| !NOT_OFFLINE.contains(&name.as_str()));
        let files = files.map(|name| format!("{}{name}", assets.folder));
        let [pages, files] =
            [pages.collect::<Vec<_>>(), files.collect()].map(|list| list.join(" "));

        fs::create_dir(site.join("embed"))?;
        for (path, template) in &self.0 {
            let text = template
                .replace("{{ policy }}", &pages::policy(&[], &[]))
                .replace("{{ assets }}", &assets.folder)
                .replace("{{ pages }}", &pages)
                .replace("{{ files }}", &files);
            fs::write(site.join(path), text)?;
        }
        Ok(())
    }
}
