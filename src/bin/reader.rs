//! The web worker that reads pasted files.

use headroom::ui::paste::jobs::{Add, ListKinds, Read};

headroom::worker!(Add, Read, ListKinds);
