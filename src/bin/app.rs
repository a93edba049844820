//! The module behind the pages and the embeds. What only a `wasm_split` function reaches is
//! downloaded when that function is first called.

use headroom::sheet::Sheet;
use headroom::ui::dialogs;
use headroom::ui::embed::{self, Mounted};
use headroom::ui::lazy::{self, Arriving};
use headroom::ui::page::{self, DialogView, FrontView, Loaders};
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

type Loaded<T> = Result<T, SplitLoaderError>;

macro_rules! split_sheets {
    ($($engine:ident),*) => {
        $(#[wasm_split($engine, fallible)]
        fn $engine() -> Loaded<&'static Sheet> {
            Ok(&headroom::engines::$engine::SHEET)
        })*

        fn sheet(id: &str) -> Option<Arriving<&'static Sheet>> {
            match id {
                $(stringify!($engine) => Some(arriving($engine())),)*
                _ => None,
            }
        }
    };
}

headroom::with_engines!(split_sheets);

#[wasm_split(front, fallible)]
fn front_view() -> Loaded<FrontView> {
    Ok(page::front::view)
}

#[wasm_split(dialogs, fallible)]
fn dialog_view() -> Loaded<DialogView> {
    Ok(dialogs::view)
}

#[wasm_split(embed, fallible)]
fn mount(host: embed::Host, sheet: Option<&'static Sheet>) -> Loaded<()> {
    Mounted::show(host, sheet);
    Ok(())
}

fn arriving<T>(download: impl Future<Output = Loaded<T>> + 'static) -> Arriving<T> {
    Box::pin(async { download.await.ok() })
}

#[wasm_bindgen(js_name = startPage)]
pub fn start_page(host: page::Host) {
    lazy::load_sheets_with(sheet);
    let loaders = Loaders { front: || arriving(front_view()), dialogs: || arriving(dialog_view()) };
    page::start(host, loaders);
}

/// Brings a tag's calculator up to date with the tag.
#[wasm_bindgen(js_name = showEmbed)]
pub fn show_embed(host: embed::Host) {
    lazy::load_sheets_with(sheet);
    embed::start(host, |host, sheet| arriving(mount(host, sheet)));
}

fn main() {}
