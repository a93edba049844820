//! The web worker for recommendations, plans, solving and exports. It downloads each engine's
//! adviser when it is first asked about that engine.

use headroom::advice::Adviser;
use headroom::ui::tools::jobs::{self, Explore, Export, Questions, Recommend, Solve};
use headroom::ui::tools::plan::jobs::{MakePlan, ReadMachines};
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

headroom::worker!(Recommend, Questions, Solve, Explore, Export, MakePlan, ReadMachines);

macro_rules! split_advisers {
    ($($engine:ident),*) => {
        $(#[wasm_split($engine, fallible)]
        fn $engine() -> Result<&'static Adviser, SplitLoaderError> {
            Ok(&headroom::engines::$engine::ADVISER)
        })*

        async fn adviser(sheet: &str) -> Option<&'static Adviser> {
            match sheet {
                $(stringify!($engine) => $engine().await.ok(),)*
                _ => None,
            }
        }
    };
}

headroom::with_engines!(split_advisers);

/// Whether it could be downloaded.
#[wasm_bindgen(js_name = loadAdviser)]
pub async fn load_adviser(sheet: String) -> bool {
    adviser(&sheet).await.map(jobs::add_adviser).is_some()
}
