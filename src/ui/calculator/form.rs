//! The form: sections, repeated groups and their fields.

use std::rc::Rc;

use yew::prelude::*;

use super::field;
use crate::sheet::{Group, Item, Member, Scope, Section};
use crate::text;
use crate::ui::editor::{Action, Dispatch, Editor, send};
use crate::ui::memo::{Piece, memo};
use crate::ui::prose::{all, button, tag, unless_prerendering};

pub fn view(editor: &Rc<Editor>, dispatch: &Dispatch) -> Html {
    let sheet = editor.scenario.sheet;
    let members =
        Form { editor, dispatch, is_folded: false }.members(editor.scenario.top(), sheet.form);
    html! { <div class="form" role="group" aria-label="Inputs">{members}</div> }
}

#[derive(Clone, Copy)]
struct Form<'a> {
    editor: &'a Rc<Editor>,
    dispatch: &'a Dispatch,
    is_folded: bool,
}

impl Form<'_> {
    fn members(&self, item: Item<'_>, members: &'static [Member]) -> Html {
        let view = |member: &Member| match *member {
            // Most fields are folded away at their defaults. They wait, so the page is live sooner.
            Member::Input(input)
                if self.is_folded
                    && self.editor.settled.is_none()
                    && item.set_value(input).is_none() =>
            {
                Html::default()
            }
            Member::Input(input) => field::view(self.editor, self.dispatch, item.scope.cell(input)),
            Member::Section(section) => self.section(item, section),
            Member::Group(group) => self.group(item, group),
        };
        members.iter().map(view).collect()
    }

    fn section(&self, item: Item<'_>, section: Section) -> Html {
        let form = Self { is_folded: self.is_folded || section.folded, ..*self };
        let members = || form.members(item, section.members);
        if !section.folded {
            return tag("div", "section", all([tag("h2", "", section.title.into()), members()]));
        }
        let changed = match count_set(item, section.members) {
            0 => Html::default(),
            count => tag("span", "count", text!("{} set", count).to_string().into()),
        };
        let id = item.scope.key(section.title).replace(' ', "-");
        html! {
            <details class="section" {id}>{tag("summary", "", all([section.title.into(), changed]))}{unless_prerendering(members)}</details>
        }
    }

    fn group(&self, parent: Item<'_>, group: &'static Group) -> Html {
        let count = parent.items(group).count();
        let is_alone = group.required && count == 1;
        let items = parent.items(group).map(|item| self.item(parent.scope, group, item, is_alone));
        let add = (count < Group::MOST_ITEMS.into()).then(|| {
            let onclick = send(self.dispatch, Action::AddItem(parent.scope, group));
            button("quiet add", ["Add ", group.label].concat(), None, onclick)
        });
        all([items.collect(), add.unwrap_or_default()])
    }

    fn item(&self, parent: Scope, group: &'static Group, item: Item<'_>, is_alone: bool) -> Html {
        let (editor, dispatch) = (self.editor.clone(), self.dispatch.clone());
        let members = memo(Fields { editor, dispatch, scope: item.scope, group });
        if is_alone {
            return tag("div", "", all([Html::default(), members]));
        }
        let name = text!("{} {}", group.label, item.index()).to_string();
        let remove = send(self.dispatch, Action::RemoveItem(parent, group, item.index()));
        let remove = button("icon close", "", Some(["Remove ", &name].concat()), remove);
        tag(
            "div",
            "item",
            all([tag("div", "item-head", all([tag("h3", "", name.into()), remove])), members]),
        )
    }
}

/// The fields of one item. With 64 items, comparing each field on every move would cost a frame.
struct Fields {
    editor: Rc<Editor>,
    dispatch: Dispatch,
    scope: Scope,
    group: &'static Group,
}

impl Piece for Fields {
    fn can_keep(&self, shown: &Self) -> bool {
        self.scope == shown.scope && shown.editor.has_same_fields(&self.editor, self.scope)
    }

    fn view(&self) -> Html {
        let form = Form { editor: &self.editor, dispatch: &self.dispatch, is_folded: false };
        let item = self.editor.scenario.item(self.scope);
        item.map(|item| form.members(item, self.group.members)).unwrap_or_default()
    }
}

fn count_set(item: Item<'_>, members: &'static [Member]) -> usize {
    let count = |member: &Member| match *member {
        Member::Input(input) => usize::from(item.set_value(input).is_some()),
        Member::Section(section) => count_set(item, section.members),
        Member::Group(group) => {
            item.items(group).map(|inner| count_set(inner, group.members)).sum()
        }
    };
    members.iter().map(count).sum()
}
