//! Prerenders a page, so that its opening example shows before the wasm arrives.

use base64::prelude::{BASE64_STANDARD, Engine};
use headroom::engines::SHEETS;
use headroom::sheet::Sheet;
use headroom::ui::page::EXTRAS;
use headroom::ui::page::{self, Page, Props, Route};
use sha2::{Digest, Sha256};
use yew::ServerRenderer;

use crate::assets::Assets;

pub fn render(template: &str, sheet: Option<&'static Sheet>, assets: &Assets) -> String {
    let site = if sheet.is_some() { "../" } else { "./" };
    let starter = sheet.map(|sheet| format!("start_{}", sheet.id));
    let starter = starter.filter(|name| assets.names.contains(&format!("{name}.js")));
    template
        .replace("{{ policy }}", &policy(template))
        .replace("{{ title }}", &page::title(sheet))
        .replace("{{ description }}", sheet.map_or(page::SLOGAN, |sheet| sheet.summary))
        .replace("{{ site }}", site)
        .replace("{{ assets }}", &format!("{site}{}", assets.folder))
        .replace("{{ build }}", starter.as_deref().unwrap_or("app"))
        .replace("{{ app }}", &markup(sheet))
}

fn markup(sheet: Option<&'static Sheet>) -> String {
    let props = move || {
        let route = Route { sheet: sheet.map_or("", |sheet| sheet.id).into(), ..Route::default() };
        Props { sheets: SHEETS, extras: Some(&EXTRAS), host: None, route }
    };
    pollster::block_on(ServerRenderer::<Page>::with_props(props).hydratable(false).render())
}

/// Allows the template's inline script and styles by hash, and nothing from another origin.
pub fn policy(template: &str) -> String {
    format!(
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'{}; style-src 'self'{}; img-src \
         'self' data:; base-uri 'none'; form-action 'none'; object-src 'none'",
        hashes(template, "script"),
        hashes(template, "style"),
    )
}

fn hashes(template: &str, element: &str) -> String {
    let (open, close) = (format!("<{element}"), format!("</{element}>"));
    let contents = template
        .split(&open)
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('>')?.1.split_once(&close)?.0));
    contents
        .map(|content| format!(" 'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(content))))
        .collect()
}
