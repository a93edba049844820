//! Files that were chosen, dropped or pasted. They stay in the browser's hands until they are read.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{Blob, DataTransfer, File, FileList};

/// More files than this from one choice or drop are listed as one.
const MOST_LISTED: usize = 8;

#[wasm_bindgen(raw_module = "headroom/folders.js")]
extern "C" {
    #[wasm_bindgen(js_name = droppedFiles)]
    fn dropped_files(carried: &DataTransfer) -> js_sys::Promise;
}

#[derive(Clone)]
pub struct NamedBlob {
    pub name: String,
    pub blob: Blob,
}

impl NamedBlob {
    pub fn of_text(name: String, text: &str) -> Option<Self> {
        let parts = js_sys::Array::of1(&JsValue::from_str(text));
        Some(Self { name, blob: Blob::new_with_str_sequence(&parts).ok()? })
    }
}

/// One file, or many that are added and removed together.
#[derive(Clone)]
pub struct Attachment {
    pub label: String,
    pub bytes: f64,
    pub files: Rc<[NamedBlob]>,
}

impl Attachment {
    pub fn of(files: Vec<NamedBlob>) -> Self {
        let label = match &files[..] {
            [only] => only.name.clone(),
            all => crate::text!("{} files", all.len()).to_string(),
        };
        Self { label, bytes: files.iter().map(|file| file.blob.size()).sum(), files: files.into() }
    }
}

pub fn listed(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|at| list.get(at))).collect()
}

pub fn attach(files: Vec<File>) -> Vec<Attachment> {
    let named = files.into_iter().map(|file| NamedBlob { name: file.name(), blob: file.into() });
    if named.len() > MOST_LISTED {
        return vec![Attachment::of(named.collect())];
    }
    named.map(|file| Attachment::of(vec![file])).collect()
}

/// Call it during the drop, whose files are gone afterwards.
pub fn dropped(carried: &DataTransfer) -> impl Future<Output = Vec<Attachment>> + use<> {
    let listing = wasm_bindgen_futures::JsFuture::from(dropped_files(carried));
    async {
        let files = listing.await.map(js_sys::Array::unchecked_from_js).unwrap_or_default();
        attach(files.iter().map(File::unchecked_from_js).collect())
    }
}
