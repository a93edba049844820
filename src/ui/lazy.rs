//! Code that is downloaded when it is first needed. src/bin/app.rs says where the module is split.
//!
//! Whatever the page names directly is part of its first download, so it reaches a sheet only
//! through [`sheet`].

use std::pin::Pin;
use std::sync::OnceLock;

use crate::sheet::Sheet;

/// Gives `None` when the download fails. Asking again tries again.
pub type Arriving<T> = Pin<Box<dyn Future<Output = Option<T>>>>;

/// Gives `None` for an id that no sheet has.
pub type LoadSheet = fn(&str) -> Option<Arriving<&'static Sheet>>;

pub const FAILURE: &str = "That could not be loaded. Check the connection and try again.";

static LOAD_SHEET: OnceLock<LoadSheet> = OnceLock::new();

pub fn load_sheets_with(load: LoadSheet) {
    LOAD_SHEET.get_or_init(|| load);
}

pub async fn sheet(id: &str) -> Option<&'static Sheet> {
    LOAD_SHEET.get()?(id)?.await
}
