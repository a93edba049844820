//! A plan in a ticket, for whoever pays.

use super::{Plan, PlanOption};
use crate::advice::markdown::{code, header, inline, plain, row};
use crate::sheet::{Role, Scenario};

/// The rest are counted.
const MOST_ROWS: usize = 10;

impl Plan {
    /// A report of its own. `page` is the address of the sheet's page.
    pub fn markdown(&self, scenario: &Scenario, page: &str) -> String {
        let sheet = scenario.sheet;
        let given = |cell| {
            let value = scenario.set_value(cell).filter(|_| cell.input.role == Role::Workload)?;
            Some(row(&[plain(&cell.label()), plain(&cell.input.show(Some(value)))]))
        };
        let workload: String = scenario.cells().into_iter().filter_map(given).collect();
        format!(
            "# {} cluster plan\n\n{}\n### Workload\n\n{}{workload}\nThe rules are those of {}. [Open in Headroom](<{page}#{}>)\n",
            sheet.full_name,
            self.section(),
            header(&["Input", "Value"]),
            plain(sheet.versions),
            self.link
        )
    }

    /// The part that the report on a scenario includes.
    pub(in crate::advice) fn section(&self) -> String {
        let mut blocks = vec![format!("**{}**\n", inline(&self.summary.reason))];
        if let Some(best) = self.options.first() {
            blocks.push(self.table());
            blocks.push(format!(
                "Why not fewer than {}: {}\n",
                plain(&best.order()),
                plain(&best.why_not_fewer)
            ));
        }
        blocks.push(list("Assumptions", self.assumptions.iter().map(|it| plain(it))));
        let ruled_out = self
            .ruled_out
            .iter()
            .map(|it| format!("{}: {}", plain(&it.machine), plain(&it.reason)));
        blocks.push(list("Machines that cannot work", ruled_out));
        if let Some(best) = self.options.first() {
            let settings = best.settings.iter().map(|it| {
                format!("{}: {}. {}", code(&it.key), plain(&it.recommended), plain(&it.reason))
            });
            blocks.push(format!(
                "### Settings for {}\n\n{}",
                plain(&best.order()),
                bullets(settings)
            ));
        }
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n")
    }

    fn table(&self) -> String {
        let cells = |option: &PlanOption| {
            row(&[option.order(), option.totals(), self.cost_of(option), option.limit()]
                .map(|it| plain(&it)))
        };
        let rows: String = self.options.iter().take(MOST_ROWS).map(cells).collect();
        let more = match self.options.len().saturating_sub(MOST_ROWS) {
            0 => String::new(),
            more => format!("\n{more} more options rank below these.\n"),
        };
        header(&["Cluster", "In all", "Cost", "Nearest limit"]) + &rows + &more
    }
}

fn list(title: &str, lines: impl ExactSizeIterator<Item = String>) -> String {
    let more = lines.len().checked_sub(MOST_ROWS + 1).map(|more| format!("And {} more.", more + 1));
    match bullets(lines.take(MOST_ROWS).chain(more)) {
        none if none.is_empty() => none,
        lines => format!("### {title}\n\n{lines}"),
    }
}

fn bullets(lines: impl Iterator<Item = String>) -> String {
    lines.map(|line| format!("- {line}\n")).collect()
}
