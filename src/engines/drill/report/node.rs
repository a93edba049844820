//! The sizes that a Drillbit's JVM starts with.

use super::figures::{CODE_CACHE, DIRECT, HEAP, PROCESS};
use crate::engines::drill::inputs::node as input;
use crate::engines::drill::model::Model;
use crate::quantity::Bytes;
use crate::sheet::{Basis, Reporter};
use crate::text;
use crate::text::Text;

pub fn process(model: &Model<'_>, report: &mut impl Reporter) {
    let (given, process) = (model.environment, model.process);
    let rest = |cap: Bytes, other: Bytes| {
        text!("{} − {} − {}, down to whole GiB", cap, other, process.code_cache)
    };
    let working =
        |given_size: Option<Bytes>, from_cap: &dyn Fn(Bytes) -> Text| match (given_size, given.cap)
        {
            (Some(size), Some(_)) => text!("{}, down to whole GiB under a process cap", size),
            (Some(_), None) => text!("as set"),
            (None, Some(cap)) => from_cap(cap),
            (None, None) => text!("the default"),
        };
    let direct = || working(given.direct, &|cap| rest(cap, given.heap.unwrap_or(process.heap)));
    let heap = || {
        working(given.heap, &|cap| match given.direct {
            Some(direct) => rest(cap, direct),
            None => text!("round(6.12 × ln({}) − 13.2) GiB, at least 1", cap.whole_mib() / 1024),
        })
    };
    let total = given.cap.or(given.heap.zip(given.direct).map(|(heap, direct)| heap + direct));
    let code_cache = || match (given.code_cache, total) {
        (Some(_), _) => text!("as set"),
        (None, Some(total)) => {
            text!("for {} in all (512 MiB up to 4 GiB, 768 MiB up to 10 GiB, then 1 GiB)", total)
        }
        (None, None) => text!("the default"),
    };
    report.figure(&DIRECT, process.direct, Basis::Engine, direct);
    report.figure(&HEAP, process.heap, Basis::Engine, heap);
    report.figure(&CODE_CACHE, process.code_cache, Basis::Engine, code_cache);
    report.resolve(model.top.cell(&input::DIRECT), process.direct);
    report.resolve(model.top.cell(&input::HEAP), process.heap);
    report.resolve(model.top.cell(&input::CODE_CACHE), process.code_cache);
    let sum = || text!("{} + {} + {}", process.heap, process.direct, process.code_cache);
    report.figure(&PROCESS, process.total(), Basis::Engine, sum).note(|| {
        text!(
            "Drill keeps the direct memory that it frees, so plan for all of it to stay resident."
        )
    });
}
