//! The module behind the pages and the embeds. What only a `wasm_split` function reaches is
//! downloaded when that function is first called.

use headroom::sheet::Sheet;
use headroom::ui::embed;
use headroom::ui::lazy::{self, Arriving};
use headroom::ui::page::{self, Browser, Loaders, Rest, View};
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_split_helpers::SplitLoaderError;
use wasm_split_helpers::wasm_split;

type Loaded<T> = Result<T, SplitLoaderError>;

macro_rules! split_sheets {
    ($($engine:ident),*) => {
        pastey::paste! {
            $(#[wasm_split($engine, fallible)]
            fn $engine() -> Loaded<&'static Sheet> {
                Ok(&headroom::engines::$engine::BRIEF)
            }

            #[wasm_split([<$engine _full>], fallible)]
            fn [<$engine _full>]() -> Loaded<&'static Sheet> {
                Ok(&headroom::engines::$engine::SHEET)
            })*

            fn brief(id: &str) -> Option<Arriving<&'static Sheet>> {
                match id {
                    $(stringify!($engine) => Some(arriving($engine())),)*
                    _ => None,
                }
            }

            fn full(id: &str) -> Option<Arriving<&'static Sheet>> {
                match id {
                    $(stringify!($engine) => Some(arriving([<$engine _full>]())),)*
                    _ => None,
                }
            }
        }
    };
}

headroom::with_engines!(split_sheets);

#[wasm_split(page, fallible)]
fn rest_of_page(screen: &'static str) -> Loaded<Arriving<Rest>> {
    lazy::load_sheets_with(full);
    let loaders = Loaders { front: || arriving(front_view()), dialogs: || arriving(dialog_view()) };
    Ok(Box::pin(Rest::with_screen(screen, loaders)))
}

#[wasm_split(front, fallible)]
fn front_view() -> Loaded<View> {
    Ok(page::front::view)
}

#[wasm_split(dialogs, fallible)]
fn dialog_view() -> Loaded<View> {
    Ok(page::dialog::view)
}

#[wasm_split(embed, fallible)]
fn start_embed(host: embed::Host) -> Loaded<()> {
    embed::start(host, embed::Loaders { brief, rest: || arriving(rest_of_embed()) });
    Ok(())
}

#[wasm_split(embed_full, fallible)]
fn rest_of_embed() -> Loaded<&'static embed::Rest> {
    lazy::load_sheets_with(full);
    Ok(&embed::REST)
}

fn arriving<T>(download: impl Future<Output = Loaded<T>> + 'static) -> Arriving<T> {
    Box::pin(async { download.await.ok() })
}

#[wasm_bindgen(js_name = startPage)]
pub fn start_page(host: page::Host) {
    let rest = |screen| -> Arriving<Rest> {
        Box::pin(async move { rest_of_page(screen).await.ok()?.await })
    };
    page::start(Browser { host, brief, rest });
}

/// Brings a tag's calculator up to date with the tag.
#[wasm_bindgen(js_name = showEmbed)]
pub fn show_embed(host: embed::Host) {
    wasm_bindgen_futures::spawn_local(async move {
        if start_embed(host.clone()).await.is_err() {
            host.fail();
        }
    });
}

fn main() {}
