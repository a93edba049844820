//! What is written once on top of any sheet: recommending, solving, planning, comparing and exporting.

mod adviser;
mod assessment;
mod compare;
mod dial;
mod draft;
mod export;
mod goal;
pub mod json;
pub mod markdown;
pub mod plan;
mod recommendation;
mod solve;
mod sweep;

pub use adviser::{Adviser, Question};
pub use assessment::{Assessment, Fix};
pub use compare::{Comparison, Row};
pub use draft::{Advice, Draft};
pub use export::Snippet;
pub use goal::Goal;
pub use recommendation::{AdviceView, Recommendation, RecommendationView};
pub use solve::{Query, Solution, Trial};
pub use sweep::{Dimension, Point, Survey, Sweep};
