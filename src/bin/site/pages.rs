//! Prerenders the pages, so that a sheet's opening example shows before the wasm arrives.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use headroom::engines::BRIEFS;
use headroom::sheet::Sheet;
use headroom::ui::page::{self, Page, Props, Screen, Start, front};
use sha2::{Digest, Sha256};
use yew::ServerRenderer;

use crate::assets::Assets;
use crate::{esbuild, styles};

pub struct Template {
    html: String,
    script: String,
    sheet_style: String,
    front_style: String,
}

impl Template {
    pub fn read() -> Result<Self> {
        let sheet_style = styles::sheet()?;
        Ok(Self {
            html: fs::read_to_string("web/page.html")?,
            script: esbuild::bundle(Path::new("web/boot.js"), &[])?,
            front_style: sheet_style.clone() + &styles::front()?,
            sheet_style,
        })
    }

    pub fn text(&self) -> String {
        [&self.html, &self.script, &self.front_style].map(String::as_str).concat()
    }

    pub fn write(&self, site: &Path, assets: &Assets) -> Result<()> {
        for sheet in BRIEFS.iter().copied().map(Some).chain([None]) {
            let folder = site.join(sheet.map_or("", |sheet| sheet.id));
            fs::create_dir_all(&folder)?;
            fs::write(folder.join("index.html"), self.render(sheet, assets))?;
        }
        Ok(())
    }

    fn render(&self, sheet: Option<&'static Sheet>, assets: &Assets) -> String {
        let site = if sheet.is_some() { "../" } else { "./" };
        let style = if sheet.is_some() { &self.sheet_style } else { &self.front_style };
        // One policy serves every page, so that a host can send it as a header.
        let policy = policy(&[&self.script], &[&self.sheet_style, &self.front_style]);
        self.html
            .replace("{{ policy }}", &policy)
            .replace("{{ title }}", &page::title(sheet))
            .replace("{{ description }}", sheet.map_or(front::SLOGAN, |sheet| sheet.summary))
            .replace("{{ site }}", site)
            .replace("{{ assets }}", &format!("{site}{}", assets.folder))
            .replace("{{ pack }}", sheet.map_or("front", |sheet| sheet.id))
            .replace("{{ style }}", style)
            .replace("{{ script }}", &self.script)
            .replace("{{ app }}", &markup(sheet))
    }
}

fn markup(sheet: Option<&'static Sheet>) -> String {
    let props = move || {
        let screen = sheet.map_or(Screen::Front(front::view), Screen::Sheet);
        Props { start: Rc::new(Start::prerendered(screen)) }
    };
    pollster::block_on(ServerRenderer::<Page>::with_props(props).hydratable(false).render())
}

/// Allows these inline scripts and styles by hash, and nothing from another origin.
pub fn policy(scripts: &[&str], styles: &[&str]) -> String {
    format!(
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'{}; style-src 'self'{}; img-src \
         'self' data:; base-uri 'none'; form-action 'none'; object-src 'none'",
        hashes(scripts),
        hashes(styles),
    )
}

fn hashes(contents: &[&str]) -> String {
    let hash = |content| format!(" 'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(content)));
    contents.iter().map(hash).collect()
}
