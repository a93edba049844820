//! The form: sections, repeated groups and their fields. What is folded is not rendered, but for the
//! values that a printed page must show.

use yew::prelude::*;

use super::field;
use super::fold::Folding;
use super::props::Props;
use crate::sheet::{Group, Item, Member, Scope, Section};
use crate::text;
use crate::text::Text;
use crate::ui::editor::{Action, Fold, send};
use crate::ui::memo::unless_held;
use crate::ui::prose::{button, prose};

/// A group's further items begin folded.
const OPEN_ITEMS: usize = 6;

pub fn view(props: &Props) -> Html {
    let form = Form { props: props.clone(), is_folded: false };
    let members = form.members(props.editor.scenario.top(), props.editor.scenario.sheet.form);
    html! { <div class="form" role="group" aria-label="Inputs">{members}</div> }
}

#[derive(Clone)]
struct Form {
    props: Props,
    /// Within a closed section.
    is_folded: bool,
}

impl Form {
    fn members(&self, item: Item<'_>, members: &'static [Member]) -> Html {
        let view = |member: &Member| match *member {
            _ if self.is_folded
                && (self.props.details.is_none() || count_set(item, *member) == 0) =>
            {
                Html::default()
            }
            Member::Input(input) => field::view(&self.props, item.scope.cell(input)),
            Member::Section(section) if section.folded => self.folding_section(item, section),
            Member::Section(section) => html! {
                <div class="section"><h2>{section.title}</h2>{self.members(item, section.members)}</div>
            },
            Member::Group(group) => self.group(item, group),
        };
        members.iter().map(view).collect()
    }

    fn folding(&self, fold: Fold, begins_open: bool) -> Folding<'_> {
        let is_open = self.props.editor.folds.is_open(fold).unwrap_or(begins_open);
        Folding { fold, is_open, dispatch: &self.props.dispatch }
    }

    fn folding_section(&self, item: Item<'_>, section: Section) -> Html {
        let folding = self.folding(Fold::Section(item.scope, section.title), false);
        let inner = Self { is_folded: self.is_folded || !folding.is_open, ..self.clone() };
        let count = count_set(item, section.member());
        let summary = summary(section.title.into(), (count > 0).then(|| text!("{} set", count)));
        let id = item.scope.key(section.title).replace(' ', "-");
        let body = inner.members(item, section.members);
        folding.view("section", Some(id), summary, body)
    }

    fn group(&self, parent: Item<'_>, group: &'static Group) -> Html {
        let count = parent.items(group).count();
        let is_alone = group.required && count == 1;
        let item = |(position, item): (usize, Item<'_>)| {
            let (form, parent, scope) = (self.clone(), parent.scope, item.scope);
            unless_held(self.is_dragged_outside(scope), move || {
                match form.props.editor.scenario.item(scope) {
                    Some(item) if is_alone => {
                        html! { <div>{form.members(item, group.members)}</div> }
                    }
                    Some(item) => form.item(parent, group, item, position < OPEN_ITEMS),
                    None => Html::default(),
                }
            })
        };
        let add = (count < Group::MOST_ITEMS.into()).then(|| {
            let onclick = send(&self.props.dispatch, Action::AddItem(parent.scope, group));
            button("quiet add", ["Add ", group.label].concat(), None, onclick)
        });
        html! { <>{parent.items(group).enumerate().map(item).collect::<Html>()}{add}</> }
    }

    /// With 64 items, looking at each on every move would cost a frame.
    fn is_dragged_outside(&self, scope: Scope) -> bool {
        self.props.editor.is_dragged()
            && !self.props.editor.active.is_some_and(|cell| scope.holds(cell.scope))
    }

    fn item(
        &self,
        parent: Scope,
        group: &'static Group,
        item: Item<'_>,
        begins_open: bool,
    ) -> Html {
        let folding = self.folding(Fold::Item(item.scope), begins_open);
        let name = text!("{} {}", group.label, item.index()).to_string();
        let remove = send(&self.props.dispatch, Action::RemoveItem(parent, group, item.index()));
        let remove = button("icon close", "", Some(["Remove ", &name].concat()), remove);
        let (digest, body) = match folding.is_open {
            true => (None, self.members(item, group.members)),
            false => (Some(digest(item, group)), Html::default()),
        };
        html! { <div class="item">{folding.view("", None, summary(name.into(), digest), body)}{remove}</div> }
    }
}

fn summary(title: AttrValue, aside: Option<Text>) -> Html {
    html! { <>{title}<span class="count">{aside.as_ref().map(prose)}</span></> }
}

/// An item's own values in a line.
fn digest(item: Item<'_>, group: &'static Group) -> Text {
    let part = |member: Member| match member {
        Member::Input(input) => {
            Some(text!("{}: {}", input.label, input.show(Some(item.set_value(input)?))))
        }
        Member::Group(inner) => match item.items(inner).count() {
            0 => None,
            count => Some(text!("{} × {}", count, inner.label)),
        },
        Member::Section(_) => None,
    };
    Text::join(" · ", Member::flatten(group.members).into_iter().filter_map(part))
}

fn count_set(item: Item<'_>, member: Member) -> usize {
    let within = |item: Item<'_>, members: &[Member]| {
        members.iter().map(|&member| count_set(item, member)).sum::<usize>()
    };
    match member {
        Member::Input(input) => usize::from(item.set_value(input).is_some()),
        Member::Section(section) => within(item, section.members),
        Member::Group(group) => item.items(group).map(|inner| within(inner, group.members)).sum(),
    }
}
