//! The data against each region.

use super::figures::{DATA_IN_RAM, DATA_MEMORY, REGION_USED};
use super::nearest::{CLOSE, Limit, Nearest, share};
use crate::engines::ignite::inputs::{
    CHECKPOINT_BUFFER, EVICTION, HOT_SHARE, PAGE_SIZE, WAL_ARCHIVE, WAL_SEGMENT, table,
};
use crate::engines::ignite::model::{Model, Region, Table};
use crate::engines::ignite::rules::region::{Mode, WORKABLE};
use crate::engines::ignite::rules::rounding::{self, COMFORTABLE, TIGHT, with_margin};
use crate::quantity::{Bytes, Quantity};
use crate::sheet::outlook::FULL_SPEED;
use crate::sheet::{Basis, Entry, Finding, Reporter, Severity, Shortfall};
use crate::text;
use crate::text::Text;

const OUT_OF_MEMORY: &str = "Out of memory in data region";

pub fn report(model: &Model<'_>, nearest: &mut Nearest, report: &mut impl Reporter) {
    refusals(model, report);
    let mut fullest = None::<f64>;
    for (position, region) in model.regions.iter().enumerate() {
        settings(region, report);
        let Some(data) = region.data else { continue };
        report.figure_at(region.item.scope, &DATA_MEMORY, data, Basis::Estimate, || {
            working(model, position)
        });
        let judged = match region.capacity() {
            Some(capacity) if region.is_persistent() => {
                Some(persistent(model, region, capacity, report))
            }
            Some(capacity) => Some(in_memory(model, position, capacity, report)),
            None if region.is_persistent() => {
                let sentence = text!("{} of data is on the busiest node's disk.", data);
                nearest.offer(Limit::Region(position), 0.5, &sentence, report);
                None
            }
            None => {
                report.ask_for(region.item.cell(region.size_input));
                None
            }
        };
        if let Some((used, sentence)) = judged {
            // Persistent data beyond its region fails nothing.
            let rank = if region.is_persistent() { used.min(CLOSE) } else { used };
            nearest.offer(Limit::Region(position), rank, &sentence, report);
            fullest = Some(used.max(fullest.unwrap_or_default()));
        }
    }
    if let Some(used) = fullest {
        report.load("data region", used);
    }
    if !model.is_persistent() {
        report.hide(model.top.cell(&HOT_SHARE));
        report.hide(model.top.cell(&WAL_SEGMENT));
        report.hide(model.top.cell(&WAL_ARCHIVE));
    }
}

fn refusals(model: &Model<'_>, report: &mut impl Reporter) {
    let page = model.top.get(&PAGE_SIZE);
    if !page.0.is_power_of_two() {
        let message = text!("The node does not start with pages of {} bytes.", page.0);
        report
            .finding(Severity::Refusal, "page_size_refused", message)
            .engine_says(|| text!("Page size must be a power of 2"))
            .try_setting(|| [model.top.change(&PAGE_SIZE, Bytes(page.0.next_power_of_two()))]);
    }
    for (position, region) in model.regions.iter().enumerate() {
        if model.regions[..position].iter().any(|earlier| earlier.name == region.name) {
            let message =
                text!("The node does not start with two regions named `{}`.", region.name.clone());
            report.finding(Severity::Refusal, "region_name_taken", message).at(region.item.scope);
        }
    }
}

fn settings(region: &Region<'_>, report: &mut impl Reporter) {
    let item = region.item;
    report.hide(if region.is_persistent() {
        item.cell(&EVICTION)
    } else {
        item.cell(&CHECKPOINT_BUFFER)
    });
    let Some(size) = region.size else { return };
    report.resolve(item.cell(region.size_input), size);
    report.resolve(item.cell(&CHECKPOINT_BUFFER), region.buffer());
    if region.is_persistent() && size < WORKABLE {
        let message =
            text!("A persistent region of {} can fill with dirty pages between checkpoints.", size);
        report
            .finding(Severity::Warning, "data_region_tiny", message)
            .at(item.scope)
            .engine_says(|| Text::fixed(OUT_OF_MEMORY))
            .try_setting(|| [item.change(region.size_input, Some(WORKABLE))]);
    }
}

fn working(model: &Model<'_>, position: usize) -> Text {
    let tables = model.tables.iter().filter(|table| table.region.unwrap_or_default() == position);
    let of_tables: Bytes = tables.map(|table| table.memory()).sum();
    let other = model.regions[position].data.unwrap_or_default().saturating_sub(of_tables);
    text!(
        "{} of tables + {} of other data, on the busiest of {} nodes",
        of_tables,
        other,
        model.nodes
    )
}

/// How full the region is, and a sentence on that.
fn in_memory(
    model: &Model<'_>,
    position: usize,
    capacity: Bytes,
    report: &mut impl Reporter,
) -> (f64, Text) {
    let region = &model.regions[position];
    let (data, size) = (region.data.unwrap_or_default(), region.size.unwrap_or_default());
    let used = share(data, capacity);
    let working = || text!("{} / {} that a region of {} holds", data, capacity, size);
    report.figure_at(
        region.item.scope,
        &REGION_USED,
        Quantity::Fraction(used),
        Basis::Estimate,
        working,
    );

    let is_certain = region.least_data == data;
    let is_full = region.least_data > capacity;
    let amount = match (is_certain, is_full) {
        (true, _) => text!("{}", data),
        (false, true) => text!("At least {}", region.least_data),
        (false, false) => text!("Up to {}", data),
    };
    let sentence = text!(
        "{} of data on the busiest node {} the {} region `{}`.",
        amount,
        if is_full { text!("overfills") } else { text!("fills {} of", Quantity::Fraction(used)) },
        size,
        region.name.clone()
    );
    // A plan must hold the declared lengths; otherwise the real ones decide.
    if used > 1.0 && !is_full && !model.top.get(&FULL_SPEED) {
        let open = model.tables.iter().filter(|table| is_open(table, position));
        open.for_each(|table| report.ask_for(table.item.cell(&table::LENGTHS)));
    } else if used > CLOSE {
        let finding = crowded(region, is_full, sentence.clone(), report).at(region.item.scope);
        finding.explain(|finding| {
            for margin in [COMFORTABLE, TIGHT, 100] {
                let size = rounding::finely_up(region.size_for(with_margin(data, margin)));
                finding.try_setting(&[region.item.change(region.size_input, Some(size))]);
            }
        });
    }
    (used, sentence)
}

fn is_open(table: &Table<'_>, region: usize) -> bool {
    table.region.unwrap_or_default() == region && table.shape.least_packing.is_some()
}

fn crowded<'r, R: Reporter>(
    region: &Region<'_>,
    is_full: bool,
    sentence: Text,
    report: &'r mut R,
) -> Entry<'r, Finding, R> {
    let evicts = region.pages.mode == Mode::Evicting
        && region.pages.can_evict_for(region.largest_row, region.size.unwrap_or_default());
    let (severity, name, detail) = match (is_full, evicts) {
        (true, false) => (
            Severity::Error,
            "data_region_full",
            "The node halts. Regions are off the heap, so neither the heap nor the SQL quotas will help.",
        ),
        (true, true) => {
            (Severity::Warning, "rows_evicted", "Eviction drops rows without an error.")
        }
        (false, _) => (Severity::Warning, "data_region_close", "Less than a tenth is left."),
    };
    let finding = report.finding(severity, name, sentence).detail(|| Text::fixed(detail));
    match severity {
        Severity::Error => finding.engine_says(|| Text::fixed(OUT_OF_MEMORY)),
        _ => finding.falls_short(Shortfall::Slower),
    }
}

fn persistent(
    model: &Model<'_>,
    region: &Region<'_>,
    capacity: Bytes,
    report: &mut impl Reporter,
) -> (f64, Text) {
    let (item, data) = (region.item, region.data.unwrap_or_default());
    let in_ram = Quantity::Fraction(share(capacity, data).min(1.0));
    let working = || text!("min(100%, {} / {})", capacity, data);
    report.figure_at(item.scope, &DATA_IN_RAM, in_ram, Basis::Estimate, working);
    let sentence = text!(
        "The {} region `{}` keeps {} of the busiest node's {} of data in RAM.",
        region.size.unwrap_or_default(),
        region.name.clone(),
        in_ram,
        data
    );
    let hot = Bytes((data.as_f64() * model.top.get(&HOT_SHARE)) as u128);
    if data > capacity {
        let finding = report
            .finding(Severity::Note, "data_on_disk", sentence.clone())
            .at(item.scope)
            .detail(|| text!("The rest is read from disk as pages are replaced."));
        if hot > capacity {
            let size = rounding::finely_up(region.size_for(data));
            finding
                .falls_short(Shortfall::Slower)
                .try_setting(|| [item.change(region.size_input, Some(size))]);
        }
    }
    (share(hot, capacity), sentence)
}
