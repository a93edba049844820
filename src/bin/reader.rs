//! The web worker that reads pasted files.

use headroom::ui::paste::jobs::{ListKinds, Read};

headroom::worker!(Read, ListKinds);
