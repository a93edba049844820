//! What must be given before the workload can be said to fit, and what the rest already asks for.

use super::figures::size;
use crate::engines::drill::inputs::node::NODES;
use crate::engines::drill::inputs::options::FIXED;
use crate::engines::drill::model::Model;
use crate::sheet::Report;
use crate::text;
use crate::text::Text;

/// Call it after the findings.
pub fn report(model: &Model<'_>, report: &mut Report) {
    model.missing().for_each(|cell| report.ask_for(cell));
    requirement(model).into_iter().for_each(|asked| report.requirement(asked));
    // One node is the hardest case, so only an error can turn on the count.
    if model.guesses_nodes() && report.fits() {
        report.not_checked(text!("what further nodes would take off this one"));
    } else if model.guesses_nodes() {
        report.placeholder(model.top, &NODES);
    }
}

fn requirement(model: &Model<'_>) -> Option<Text> {
    if model.knows_direct_memory() {
        return Some(text!("These settings give a Drillbit {} of memory.", model.process.total()));
    }
    let set = model.classes().filter(|class| class.values.is_changed(&FIXED.spec));
    if let Some(fixed) = set.map(|class| class.options().max_query_memory).max() {
        return Some(text!(
            "With these settings, a Drillbit needs at least {} of direct memory.",
            fixed
        ));
    }
    let peaks = model.classes().filter_map(|class| class.query.class.data.observed);
    let peak = peaks.map(|observed| observed.total.as_f64()).reduce(f64::max)?;
    Some(text!("One query used {} on its busiest node.", size(peak)))
}
