//! Takes Headroom's verdict, runs the queries, and runs each failure again with the advice.
//! The trials and their profiles are left in `probe/target/record`.

use std::collections::BTreeMap;
use std::fs;

use headroom::engines::drill::ADVISER;
use headroom::sheet::{Outcome, Scenario};
use serde_json::{Value, json};

use super::cluster::{Cluster, Machine};
use super::draw::{self, QUERIES, Query, SLICES, WIDTHS, Workload};
use super::trial::{Evidence, Retry, Tally, Trial, judged, summary};
use crate::common::{self, maven};
use crate::support::{PROBE, exported, scenario};

const MACHINES: usize = 12;
const TRIALS_ON_EACH: usize = 5;
const ROOMY: Machine = Machine { nodes: 1, cores: 8, direct_mib: 4096 };
const THRIFTIEST: &str = "planner.width.max_per_node=1&exec.queue.enable=true&exec.queue.small=1&\
                          exec.queue.large=1&exec.queue.memory_reserve_ratio=0.9&\
                          planner.memory.min_memory_per_buffered_op=40M";

struct Field {
    cluster: Cluster,
    profiles: BTreeMap<String, Value>,
    tables_written: u64,
}

#[test]
#[ignore = "runs queries on Drill for half an hour"]
fn no_run_fails_under_a_plain_fits() {
    let record = maven::folder(PROBE).join("target/record");
    fs::create_dir_all(record.join("profiles")).unwrap();
    let mut field = Field { cluster: Cluster::new(), profiles: BTreeMap::new(), tables_written: 0 };
    field.take_profiles();
    for (name, profile) in &field.profiles {
        fs::write(record.join("profiles").join(name), format!("{profile}\n")).unwrap();
    }

    let (mut rng, mut trials, mut lines) = (common::seeded(), Vec::new(), String::new());
    for _ in 0..MACHINES {
        let machine = draw::machine(&mut rng);
        for _ in 0..TRIALS_ON_EACH {
            let evidence = Evidence::BOTH[trials.len() % 2];
            let trial = field.trial(machine, &draw::workload(&mut rng, machine), evidence);
            println!(
                "{} {}: {:?}",
                trial.profile,
                trial.pairs,
                trial.error.as_ref().map(|_| "failed")
            );
            lines += &(serde_json::to_string(&trial).unwrap() + "\n");
            fs::write(record.join("trials.jsonl"), &lines).unwrap();
            trials.push(trial);
        }
    }
    println!("{}", summary(&trials, &Tally::by_evidence(&trials, |trial| trial.verdicts)));
    let failed = trials.iter().filter(|trial| trial.error.is_some());
    let unwarned = failed.filter(|trial| trial.verdicts.contains(&Outcome::Fits));
    assert_eq!(Vec::from_iter(unwarned.map(|trial| &trial.pairs)), [""; 0]);
}

impl Field {
    fn take_profiles(&mut self) {
        for width in WIDTHS {
            let settings = scenario(&format!("{SLICES}&planner.width.max_per_node={width}"));
            for query in &QUERIES {
                let ids = self.run(ROOMY, &settings, query, 1).unwrap();
                let profile = trimmed(&self.cluster.profile(&ids[0]));
                self.profiles.insert(format!("{}-{width}.json", query.name), profile);
            }
        }
    }

    fn trial(&mut self, machine: Machine, workload: &Workload, evidence: Evidence) -> Trial {
        let profile = format!("{}-{}.json", workload.query.name, workload.width);
        let pairs = workload.pairs.clone();
        let verdicts = Evidence::BOTH.map(|it| it.verdict(&self.profiles[&profile], &pairs));
        let error =
            self.run(machine, &scenario(&pairs), workload.query, workload.concurrency).err();
        let retry = error.as_ref().map(|error| {
            let known = judged(&[&evidence.text(&self.profiles[&profile]), error], &pairs);
            let (is_advised, changes) = advice(&known);
            let settings = scenario(&format!("{pairs}&{changes}"));
            let error = self.run(machine, &settings, workload.query, workload.concurrency).err();
            Retry { evidence, is_advised, changes, error }
        });
        Trial { profile, pairs, verdicts, error, retry }
    }

    /// The settings reach Drill as Headroom exports them.
    fn run(
        &mut self,
        machine: Machine,
        settings: &Scenario,
        query: &Query,
        concurrency: u64,
    ) -> Result<Vec<String>, String> {
        let statements = |format: &str| {
            let script = exported(settings, format);
            script
                .lines()
                .filter_map(|it| it.strip_suffix(';'))
                .map(String::from)
                .collect::<Vec<_>>()
        };
        self.cluster.start(machine);
        self.cluster.configure(&statements("sql"));
        let session = |_| {
            self.tables_written += 1;
            let sql = query.sql.replace("{table}", &format!("copy{}", self.tables_written));
            [statements("session"), vec![sql]].concat()
        };
        let sessions: Vec<_> = (0..concurrency).map(session).collect();
        self.cluster.run(&sessions)
    }
}

/// Whether Headroom has settings that fit, and those or else the thriftiest.
pub fn advice(known: &Scenario) -> (bool, String) {
    match ADVISER.recommend(known).ok().filter(|it| it.report.fits()) {
        Some(recommended) => (true, common::pairs(&known.alterations(&recommended.advice))),
        None => (false, THRIFTIEST.into()),
    }
}

/// Without the times and counters that no reader looks at.
fn trimmed(value: &Value) -> Value {
    const KEPT: &str = "plan state totalCost queueName optionsJson fragmentProfile majorFragmentId \
                        minorFragmentProfile maxMemoryUsed operatorProfile operatorTypeName \
                        peakLocalMemoryAllocated metric metricId longValue doubleValue";
    match value {
        Value::Object(fields) => {
            let kept = fields.iter().filter(|(name, _)| KEPT.split(' ').any(|it| it == *name));
            Value::Object(kept.map(|(name, field)| (name.clone(), trimmed(field))).collect())
        }
        Value::Array(items) => {
            let is_read =
                |item: &&Value| item["metricId"].as_u64().is_none_or(|id| id == 5 || id == 6);
            json!(items.iter().filter(is_read).map(trimmed).collect::<Vec<_>>())
        }
        other => other.clone(),
    }
}
