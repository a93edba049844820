//! What several topics say alike.

use crate::engines::singlestore::inputs::query;
use crate::engines::singlestore::rules::traffic::Class;
use crate::quantity::Quantity;
use crate::sheet::{Basis, Entry, Finding, Reporter, Severity, Shortfall};
use crate::text;
use crate::text::Text;

pub fn percent(whole: u64) -> Quantity {
    Quantity::Fraction(whole as f64 / 100.0)
}

pub fn documented_if(is_documented: bool) -> Basis {
    if is_documented { Basis::Documented } else { Basis::Estimate }
}

pub fn error_if(is_certain: bool) -> Severity {
    if is_certain { Severity::Error } else { Severity::Warning }
}

pub fn out_of_memory_error() -> Text {
    text!("ERROR 1712: Not enough memory available to complete the current request.")
}

/// Some of these classes' queries wait, which is an error unless all of them may.
pub fn waits<'r, R: Reporter>(
    report: &'r mut R,
    name: &'static str,
    message: Text,
    cause: impl FnOnce() -> Text,
    classes: &mut dyn Iterator<Item = &Class>,
) -> Entry<'r, Finding, R> {
    let urgent = classes.filter(|class| class.must_run());
    let patient: Vec<_> = urgent.map(|class| class.scope.change(&query::MAY_WAIT, true)).collect();
    let severity = if patient.is_empty() { Severity::Note } else { Severity::Error };
    report.finding(severity, name, message).falls_short(Shortfall::Waits).explain(|finding| {
        finding.detail(text!(
            "{}Queueing can be healthy: it keeps leaves from running out. `REASON_FOR_QUEUEING` in \
             `information_schema.MV_PROCESSLIST` says what holds each query.",
            cause()
        ));
        if !patient.is_empty() {
            finding.trade_off(text!("Let these queries wait"), &patient);
        }
    })
}
