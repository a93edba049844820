//! The web worker for recommendations, solving and exports.

use headroom::ui::tools::jobs::{Explore, Export, Questions, Recommend, Solve};

headroom::worker!(Recommend, Questions, Solve, Explore, Export);
