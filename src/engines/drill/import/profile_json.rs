//! The parts of a profile's JSON that bear on memory.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer};

use crate::engines::drill::rules::plan::Operator;
use crate::quantity::Bytes;

/// Metric ids. A first aggregate phase counts megabytes too, but sends them on and spills none.
const SORT_SPILL_MB: u32 = 5;
const SPILLED_PARTITIONS: u32 = 5;
const HASH_SPILL_MB: u32 = 6;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Profile<'a> {
    pub start: Option<u64>,
    pub end: Option<u64>,
    pub state: Option<State>,
    pub plan: String,
    pub total_cost: Option<f64>,
    pub queue_name: String,
    pub options_json: String,
    #[serde(borrow)]
    pub fragment_profile: Vec<Major<'a>>,
}

/// A stored profile has the state's number, and the web console's may have its name.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum State {
    Number(u8),
    Name(String),
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Major<'a> {
    pub major_fragment_id: Option<u32>,
    #[serde(borrow)]
    pub minor_fragment_profile: Vec<Minor<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Minor<'a> {
    #[serde(borrow)]
    pub endpoint: Endpoint<'a>,
    pub max_memory_used: u64,
    pub operator_profile: Vec<Instance<'a>>,
}

#[derive(Default, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(default, rename_all = "camelCase")]
pub struct Endpoint<'a> {
    #[serde(borrow)]
    address: Cow<'a, str>,
    user_port: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Instance<'a> {
    #[serde(borrow)]
    operator_type_name: Cow<'a, str>,
    operator_type: i32,
    pub peak_local_memory_allocated: u64,
    #[serde(deserialize_with = "spill_metrics")]
    metric: Vec<Metric>,
}

/// A large profile has hundreds of thousands of other metrics.
fn spill_metrics<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<Metric>, D::Error> {
    let mut metrics = Vec::<Metric>::deserialize(list)?;
    metrics.retain(|metric| {
        [SORT_SPILL_MB, SPILLED_PARTITIONS, HASH_SPILL_MB].contains(&metric.metric_id)
    });
    metrics.shrink_to_fit();
    Ok(metrics)
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Metric {
    metric_id: u32,
    long_value: f64,
    double_value: f64,
}

#[derive(Deserialize)]
pub struct SessionOption {
    pub name: String,
    pub num_val: Option<i64>,
    pub float_val: Option<f64>,
    pub bool_val: Option<bool>,
}

impl Instance<'_> {
    /// Older profiles have only the number.
    pub fn kind(&self) -> Option<Operator> {
        match (&*self.operator_type_name, self.operator_type) {
            ("EXTERNAL_SORT", _) | ("", 17) => Some(Operator::Sort),
            ("HASH_AGGREGATE", _) | ("", 3) => Some(Operator::HashAggregate),
            ("HASH_JOIN", _) | ("", 4) => Some(Operator::HashJoin),
            _ => None,
        }
    }

    fn metric(&self, id: u32) -> f64 {
        let metric = self.metric.iter().find(|metric| metric.metric_id == id);
        metric.map_or(0.0, |metric| metric.long_value + metric.double_value)
    }

    pub fn spilled(&self) -> f64 {
        let mib = match self.kind() {
            Some(Operator::Sort) => self.metric(SORT_SPILL_MB),
            Some(_) if self.metric(SPILLED_PARTITIONS) > 0.0 => self.metric(HASH_SPILL_MB),
            _ => 0.0,
        };
        mib.max(0.0) * Bytes::mib(1).as_f64()
    }

    /// What it would have held without a limit.
    pub fn working_set(&self) -> f64 {
        self.peak_local_memory_allocated as f64 + self.spilled()
    }
}

impl Minor<'_> {
    pub fn buffered(&self) -> impl Iterator<Item = (Operator, &Instance<'_>)> {
        self.operator_profile.iter().filter_map(|instance| Some((instance.kind()?, instance)))
    }

    pub fn buffered_peak(&self) -> f64 {
        self.buffered().map(|(_, instance)| instance.peak_local_memory_allocated as f64).sum()
    }

    /// A writer reports nothing as an operator, so the fragment's own peak counts where there is one.
    pub fn peak(&self) -> f64 {
        match self.max_memory_used {
            0 => self.operator_profile.iter().map(|it| it.peak_local_memory_allocated as f64).sum(),
            used => used as f64,
        }
    }
}
