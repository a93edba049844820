//! The limit that the verdict is about, with its margin and its key figures.

use super::figures;
use crate::engines::singlestore::errors;
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::rules::queues::Resource;
use crate::sheet::{Basis, FigureSpec, Report, Reporter, Scope};
use crate::text;
use crate::text::Text;

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// A class, and what it runs out of in its queue, if that is what binds.
    Queries(Scope, Option<Resource>),
    Memory,
    Disk,
    Cpu,
    PoolMemory(Scope),
}

pub struct Gauge {
    pub limit: &'static str,
    /// The limit is reached at 1.
    pub used: f64,
    pub subject: Subject,
    pub margin: Text,
}

/// Keeps the first limit that is passed, which is the verdict's, or else the fullest.
#[derive(Default)]
pub struct Summary(Option<Gauge>);

impl Summary {
    pub fn offer(&mut self, report: &mut Report, gauge: Gauge) {
        report.load(gauge.limit, gauge.used);
        if self.0.as_ref().is_none_or(|kept| kept.used <= 1.0 && gauge.used > kept.used) {
            self.0 = Some(gauge);
        }
    }

    pub fn conclude<R: Reporter>(self, model: &Model<'_>, report: &mut R) -> Subject {
        let mut subject = Subject::Queries(model.classes[0].scope, None);
        report.margin(text!("No limit is near."));
        if let Some(gauge) = self.0 {
            subject = gauge.subject;
            report.margin(gauge.margin);
        }
        if R::IS_FULL {
            subject = subject_of_error(model).unwrap_or(subject);
        }
        if let Subject::Queries(scope, _) = subject {
            name_class(model, scope, report);
        }
        let (own_scope, specs) = key_figures(subject);
        for figure in &mut report.figures {
            figure.is_key = figure.scope.holds(own_scope) && specs.contains(&figure.spec);
        }
        subject
    }
}

fn subject_of_error(model: &Model<'_>) -> Option<Subject> {
    if errors::needs_host(model.top) {
        return Some(Subject::Memory);
    }
    errors::exhausted_pool(model.top).map(|pool| Subject::PoolMemory(pool.scope))
}

/// It goes first, since the first class's figures carry no number.
fn name_class(model: &Model<'_>, scope: Scope, report: &mut impl Reporter) {
    let class = model.classes.iter().find(|class| class.scope == scope);
    if let Some(class) = class.filter(|_| model.classes.len() > 1) {
        let working = || text!("the class that takes most of the fullest limit");
        report.figure(&figures::BINDING_CLASS, class.number, Basis::Estimate, working);
        report.figures.rotate_right(1);
    }
}

fn key_figures(subject: Subject) -> (Scope, Vec<&'static FigureSpec>) {
    match subject {
        Subject::Queries(scope, resource) => {
            let of_resource: &[_] = match resource {
                Some(Resource::Connections) => {
                    &[&figures::CONNECTIONS_PER_QUERY, &figures::QUEUE_CONNECTIONS]
                }
                Some(Resource::Threads) => &[&figures::BINDING_LIMIT, &figures::QUEUE_THREADS],
                Some(Resource::Memory) => &[&figures::BINDING_LIMIT, &figures::QUEUE_MEMORY],
                _ => &[&figures::CONNECTIONS_PER_QUERY, &figures::BINDING_LIMIT],
            };
            let counts = [
                &figures::BINDING_CLASS,
                &figures::QUERIES_PER_AGGREGATOR,
                &figures::QUERIES_IN_CLUSTER,
            ];
            (scope, [&counts, of_resource].concat())
        }
        Subject::Memory => (
            Scope::TOP,
            vec![
                &figures::HOST_CLAIMED,
                &figures::MAXIMUM_MEMORY,
                &figures::MAXIMUM_TABLE_MEMORY,
                &figures::STORED,
                &figures::RUNNING_MEMORY,
                &figures::AVAILABLE_QUERY_MEMORY,
            ],
        ),
        Subject::Disk => (
            Scope::TOP,
            vec![
                &figures::COLUMNSTORE_DISK,
                &figures::LOG_DISK,
                &figures::DISK_NEEDED,
                &figures::BLOB_CACHE,
            ],
        ),
        Subject::Cpu => (Scope::TOP, vec![&figures::CPU_TOTAL]),
        Subject::PoolMemory(scope) => (
            scope,
            vec![
                &figures::AVAILABLE_QUERY_MEMORY,
                &figures::POOL_MEMORY,
                &figures::POOL_QUERY_MEMORY,
                &figures::POOL_RUNNING_MEMORY,
            ],
        ),
    }
}
