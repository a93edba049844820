//! The figures of the first screen. They describe the class, operator or region that binds.

use super::figures::{
    DATA_IN_RAM, DATA_MEMORY, DISK_NEEDED, NODE_MEMORY, OCCUPIED_MEMORY, QUERIES_THAT_FIT,
    QUERY_MEMORY, REGION_USED, ROWS_THAT_FIT, TABLE_MEMORY,
};
use super::nearest::Limit;
use crate::engines::ignite::model::{Class, Model};
use crate::engines::ignite::rules::operator::Operator;
use crate::engines::ignite::rules::quota::{self, Level};
use crate::engines::ignite::rules::{heap, query};
use crate::quantity::{Bytes, Quantity};
use crate::sheet::{Basis, FigureSpec, Item, Reporter, Scope};
use crate::text;
use crate::text::Text;

const KEY_FIGURES: usize = 4;

/// The class and the operator that weigh most on the nearest limit.
pub struct Focus<'m, 'a> {
    pub class: &'m Class<'a>,
    pub position: usize,
    pub item: Item<'a>,
    /// What the other classes take.
    pub others_reserved: Bytes,
    pub others_occupied: Bytes,
    /// The most rows that fit, if there is a limit.
    pub most_rows: Option<u64>,
}

pub fn report<'m, 'a>(
    model: &'m Model<'a>,
    limit: Limit,
    report: &mut impl Reporter,
) -> Focus<'m, 'a> {
    let focus = Focus::find(model, limit);
    let class = focus.class.item.scope;
    let first = report.figures.len();
    rows_that_fit(model, &focus, report);
    queries_that_fit(model, &focus, report);
    for figure in &mut report.figures[first..] {
        figure.rests_on_placeholder = !model.has_queries;
    }

    let top = Scope::TOP;
    let of_queries = [
        (&ROWS_THAT_FIT, focus.item.scope),
        (&QUERIES_THAT_FIT, class),
        (&QUERY_MEMORY, class),
        (&OCCUPIED_MEMORY, top),
    ];
    let mut wanted = Vec::from_iter((limit == Limit::Host).then_some((&NODE_MEMORY, top)));
    if model.has_data() {
        let mut of_data = of_data(model, limit);
        if model.has_queries {
            of_data.truncate(3);
        }
        wanted.append(&mut of_data);
    }
    if model.has_queries || !model.has_data() {
        wanted.extend(of_queries);
    }
    let mut left = KEY_FIGURES;
    for (spec, scope) in wanted {
        let found = report.figures.iter_mut().find(|it| it.spec == spec && it.scope == scope);
        if let Some(figure) = found.filter(|figure| left > 0 && !figure.is_key) {
            figure.is_key = true;
            left -= 1;
            if model.classes.len() > 1 && class.holds(scope) {
                let note =
                    || text!("Of query class {}, which weighs most.", focus.class.item.index());
                figure.note.get_or_insert_with(note);
            }
        }
    }
    focus
}

/// A region has only one of the second and the third.
fn of_data(model: &Model<'_>, limit: Limit) -> Vec<(&'static FigureSpec, Scope)> {
    let largest = || (0..model.regions.len()).max_by_key(|&it| model.regions[it].data);
    let position = if let Limit::Region(position) = limit { Some(position) } else { largest() };
    let region = model.regions[position.unwrap_or_default()].item.scope;
    let mut figures = vec![(&DATA_MEMORY, region), (&REGION_USED, region), (&DATA_IN_RAM, region)];
    figures.insert(if limit == Limit::Disk { 0 } else { 3 }, (&DISK_NEEDED, Scope::TOP));
    figures.push((&NODE_MEMORY, Scope::TOP));
    let table = model.tables.iter().max_by_key(|table| table.memory());
    figures.extend(table.map(|table| (&TABLE_MEMORY, table.item.scope)));
    figures
}

impl<'m, 'a> Focus<'m, 'a> {
    fn find(model: &'m Model<'a>, limit: Limit) -> Self {
        let weight = |class: &&Class<'_>| match limit {
            Limit::Quota(Level::Query) => class.peak(Level::Query) * class.concurrency.min(1),
            Limit::Quota(Level::Global) => class.all_reserved(),
            _ => class.all_occupied(),
        };
        // The last of equals wins, so the search runs backwards.
        let class = model.classes.iter().rev().max_by_key(weight).unwrap_or(&model.classes[0]);
        let weight = |&position: &usize| match limit {
            Limit::Quota(level) => class.operators[position].reserved(level),
            _ => class.operators[position].occupied(),
        };
        let position = (0..class.operators.len()).rev().max_by_key(weight).unwrap_or_default();
        let others = || model.classes.iter().filter(|other| !std::ptr::eq(*other, class));
        let mut focus = Self {
            class,
            position,
            item: class.each_operator().nth(position).map_or(class.item, |(item, _)| item),
            others_reserved: others().map(Class::all_reserved).sum(),
            others_occupied: others().map(Class::all_occupied).sum(),
            most_rows: None,
        };
        focus.most_rows = focus.find_most_rows(model);
        focus
    }

    pub fn operator(&self) -> &'m Operator {
        &self.class.operators[self.position]
    }

    /// What one query reserves, what all reserve, and the live heap, with these rows in the operator.
    pub fn at_rows(&self, model: &Model<'_>, operators: &mut [Operator], rows: u64) -> [Bytes; 3] {
        operators[self.position].rows = rows;
        let queries = self.class.concurrency.max(1);
        [
            query::peak(operators, Level::Query),
            query::peak(operators, Level::Global) * queries + self.others_reserved,
            heap::of_query(operators) * queries + self.others_occupied + model.reserve().own,
        ]
    }

    fn find_most_rows(&self, model: &Model<'_>) -> Option<u64> {
        let limits = [model.quotas.query, model.quotas.global, Some(heap::usable(model.jvm.heap))];
        let mut operators = self.class.operators.clone();
        query::last_passing(0, |rows| {
            let sizes = self.at_rows(model, &mut operators, rows);
            sizes.iter().zip(limits).all(|(&size, limit)| limit.is_none_or(|limit| size <= limit))
                && !(model.quotas.any() && operators[self.position].fails_when_sized())
        })
    }
}

fn limits(model: &Model<'_>) -> Text {
    let quota = |level| Some(text!("the {} {}", model.quotas.at(level)?, Level::name(level)));
    let heap = text!("{} of live heap", heap::usable(model.jvm.heap));
    Text::list(Level::ALL.into_iter().filter_map(quota).chain([heap]))
}

fn rows_that_fit(model: &Model<'_>, focus: &Focus<'_, '_>, report: &mut impl Reporter) {
    let queries = model.demand().queries.max(1);
    let working = || text!("the most with which {} at once stay within {}", queries, limits(model));
    let most = Quantity::or_unlimited(focus.most_rows);
    report.figure_at(focus.item.scope, &ROWS_THAT_FIT, most, Basis::Estimate, working);
}

fn queries_that_fit(model: &Model<'_>, focus: &Focus<'_, '_>, report: &mut impl Reporter) {
    let class = focus.class;
    let fails = model.quotas.query.is_some_and(|quota| class.peak(Level::Query) > quota)
        || model.quotas.any() && class.operators.iter().any(Operator::fails_when_sized);
    let quota_left =
        model.quotas.global.map(|it| quota::usable(it).saturating_sub(focus.others_reserved));
    let heap_left =
        heap::usable(model.jvm.heap).saturating_sub(focus.others_occupied + model.reserve().own);
    let counts = [
        fails.then_some(0),
        quota_left.and_then(|left| left.holds(class.peak(Level::Global))),
        heap_left.holds(class.occupied),
    ];
    let most = Quantity::or_unlimited(counts.into_iter().flatten().min());
    let working = || {
        text!(
            "the most, at {} of quota and {} of heap each, within {}",
            class.peak(Level::Query),
            class.occupied,
            limits(model)
        )
    };
    report.figure_at(class.item.scope, &QUERIES_THAT_FIT, most, Basis::Estimate, working);
}
