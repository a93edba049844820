//! The web worker for recommendations, plans, solving and exports.

use headroom::ui::tools::jobs::{Explore, Export, Questions, Recommend, Solve};
use headroom::ui::tools::plan::jobs::{MakePlan, ReadMachines};

headroom::worker!(Recommend, Questions, Solve, Explore, Export, MakePlan, ReadMachines);
