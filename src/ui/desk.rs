//! One sheet's state, and the one reducer that changes it.

use std::rc::Rc;

use yew::Callback;

use crate::sheet::{
    Change, Finding, Group, Mark, Place, Report, Scenario, Scope, Sheet, Slot, Text, Value, link,
};
use crate::text;

#[derive(Clone)]
pub struct Desk {
    pub scenario: Scenario,
    pub pinned: Option<Scenario>,
    pub report: Rc<Report>,
    pub drafts: Vec<Draft>,
    /// What a link or a file held that could not be used.
    pub notices: Vec<Text>,
    /// Steps that can be taken back, the latest last. An edit by hand ends them.
    pub undo: Vec<Step>,
    /// The input whose slider is in use.
    pub active: Option<Slot>,
    /// Whether a slider has moved since the last pause.
    pub is_sliding: bool,
    /// Absent until the first pause.
    pub settled: Option<Rc<Settled>>,
    /// Whether the scenario fits at each stop of the active slider.
    pub track: Option<Rc<[bool]>>,
}

/// Text in a field, kept as it was typed.
#[derive(Clone, PartialEq)]
pub struct Draft {
    pub slot: Slot,
    pub text: Rc<str>,
    pub error: Option<Text>,
}

#[derive(Clone)]
pub struct Step {
    pub what: Text,
    pub before: Scenario,
}

/// What is too slow or too noisy for every slider move, and so waits for a pause.
pub struct Settled {
    pub announcement: String,
    /// For each finding's id, its fix or the lack of one.
    pub fixes: Vec<(String, Option<Vec<Change>>)>,
}

#[derive(Clone)]
pub enum Action {
    Type(Slot, Rc<str>),
    Set(Slot, Option<Value>),
    Slide(Slot, Option<Value>),
    Activate(Slot),
    Mark(Slot, Mark, bool),
    AddItem(Scope, &'static Group),
    RemoveItem(Scope, &'static Group, u8),
    /// Applies the fix of the finding with this id.
    Fix(Rc<str>),
    /// Replaces the scenario in one step that can be undone. `what` says what was done.
    Adopt {
        scenario: Scenario,
        what: Text,
        notices: Vec<Text>,
    },
    Pin(Option<Scenario>),
    Undo,
    ForgetUndo,
    DismissNotices,
    Settle,
}

pub type Dispatch = Callback<Action>;

/// Fixing is a search, so only the findings at the top of the list get it unasked.
const MOST_FIXES: usize = 8;

/// A desk is replaced rather than edited in place, so identity is all that components compare.
impl PartialEq for Desk {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Desk {
    /// No fragment opens the sheet's first example.
    pub fn open(sheet: &'static Sheet, fragment: &str) -> Self {
        let fragment = match sheet.examples.first() {
            Some(example) if fragment.is_empty() => example.link,
            _ => fragment,
        };
        let link::Opened { scenario, pinned, notices } = link::read(sheet, fragment);
        Self {
            report: Rc::new(scenario.evaluate_with_charts()),
            scenario,
            pinned,
            drafts: Vec::new(),
            notices,
            undo: Vec::new(),
            active: None,
            is_sliding: false,
            settled: None,
            track: None,
        }
    }

    pub fn link(&self) -> String {
        link::write(&self.scenario, self.pinned.as_ref())
    }

    /// Fields whose text the results do not reflect.
    pub fn refused(&self) -> impl Iterator<Item = &Draft> {
        self.drafts.iter().filter(|draft| draft.error.is_some())
    }

    /// `None` until the fix has been looked for.
    pub fn fix_of(&self, finding: &Finding) -> Option<Option<&[Change]>> {
        let id = finding.id();
        self.settled
            .as_ref()?
            .fixes
            .iter()
            .find(|(fixed, _)| *fixed == id)
            .map(|(_, fix)| fix.as_deref())
    }

    /// Whether every field in `scope` looks the same on both desks.
    pub fn has_same_fields(&self, other: &Self, scope: Scope) -> bool {
        fn same<T: PartialEq>(these: &[T], those: &[T], counts: impl Fn(&&T) -> bool) -> bool {
            these.iter().filter(&counts).eq(those.iter().filter(&counts))
        }
        let holds = |slot: Slot| scope.holds(slot.scope);
        let is_active = |desk: &Self| desk.active.is_some_and(holds);
        self.settled.is_some() == other.settled.is_some()
            && self.scenario.item(scope) == other.scenario.item(scope)
            && !(is_active(self) || is_active(other))
            && same(&self.drafts, &other.drafts, |draft| holds(draft.slot))
            && same(&self.report.resolved, &other.report.resolved, |(slot, _)| holds(*slot))
            && same(&self.report.irrelevant, &other.report.irrelevant, |slot| holds(**slot))
    }

    pub fn after(&self, action: Action) -> Self {
        let mut desk = Self { is_sliding: matches!(action, Action::Slide(..)), ..self.clone() };
        desk.reduce(action);
        if desk.scenario != self.scenario {
            desk.report = Rc::new(desk.scenario.evaluate_with_charts());
        }
        desk
    }

    fn reduce(&mut self, action: Action) {
        match action {
            Action::Type(slot, text) => {
                let outcome =
                    slot.input.read(&text, Place::Field).and_then(|value| self.edit(slot, value));
                self.drop_draft(slot);
                self.drafts.push(Draft { slot, text, error: outcome.err() });
            }
            Action::Set(slot, value) | Action::Slide(slot, value) => {
                if self.edit(slot, value).is_ok() {
                    self.drop_draft(slot);
                }
            }
            Action::Activate(slot) => self.activate(slot),
            Action::Mark(slot, mark, on) => self.scenario.set_mark(slot, mark, on),
            Action::AddItem(parent, group) => {
                let mut scenario = self.scenario.clone();
                scenario.add_item(parent, group);
                let refusal = self.replace_by_hand(scenario).err();
                self.notices.extend(refusal);
                self.track = None;
            }
            Action::RemoveItem(parent, group, index) => {
                let mut scenario = self.scenario.clone();
                scenario.remove_item(parent, group, index);
                self.adopt(scenario, text!("Removed {} {}.", group.label, index));
            }
            Action::Fix(id) => self.fix(&id),
            Action::Adopt { scenario, what, notices } => {
                self.notices = notices;
                self.adopt(scenario, what);
            }
            Action::Pin(pinned) => {
                match link::check_length(&link::write(&self.scenario, pinned.as_ref())) {
                    Ok(()) => self.pinned = pinned,
                    Err(refusal) => self.notices.push(refusal),
                }
            }
            Action::Undo => {
                if let Some(step) = self.undo.pop() {
                    self.notices.clear();
                    self.replace(step.before);
                }
            }
            Action::ForgetUndo => self.undo.clear(),
            Action::DismissNotices => self.notices.clear(),
            Action::Settle => self.settle(),
        }
    }

    fn edit(&mut self, slot: Slot, value: Option<Value>) -> Result<(), Text> {
        let mut scenario = self.scenario.with(&[Change { slot, value }])?;
        scenario.set_mark(slot, Mark::Assumed, false);
        // Measuring the link costs as much as writing it, which a slider's move cannot spare.
        if slot.input.is_numeric() && self.scenario.set_value(slot).is_some() {
            self.scenario = scenario;
            self.undo.clear();
        } else {
            self.replace_by_hand(scenario)?;
        }
        self.activate(slot);
        Ok(())
    }

    fn replace_by_hand(&mut self, scenario: Scenario) -> Result<(), Text> {
        link::check_length(&link::write(&scenario, self.pinned.as_ref()))?;
        self.scenario = scenario;
        self.undo.clear();
        Ok(())
    }

    fn adopt(&mut self, scenario: Scenario, what: Text) {
        if let Err(refusal) = link::check_length(&link::write(&scenario, self.pinned.as_ref())) {
            return self.notices.push(refusal);
        }
        self.undo.push(Step { what, before: self.scenario.clone() });
        self.replace(scenario);
    }

    fn replace(&mut self, scenario: Scenario) {
        self.drafts.retain(|draft| {
            draft.error.is_some()
                && scenario.item(draft.slot.scope).is_some()
                && scenario.set_value(draft.slot) == self.scenario.set_value(draft.slot)
        });
        (self.scenario, self.active, self.track) = (scenario, None, None);
    }

    fn fix(&mut self, id: &str) {
        let finding = self.report.findings.iter().find(|finding| finding.id() == id);
        if let Some(changes) = finding.and_then(|finding| self.scenario.fix(&self.report, finding))
            && let Ok(fixed) = self.scenario.with(&changes)
        {
            self.adopt(fixed, text!("Set {}.", describe(&changes)));
        }
    }

    fn activate(&mut self, slot: Slot) {
        if self.active != Some(slot) {
            (self.active, self.track) = (Some(slot), None);
            self.drafts.retain(|draft| draft.error.is_some());
        }
    }

    fn drop_draft(&mut self, slot: Slot) {
        self.drafts.retain(|draft| draft.slot != slot);
    }

    fn settle(&mut self) {
        let findings = self.report.findings.iter().take(MOST_FIXES);
        let fixes = findings
            .map(|finding| (finding.id(), self.scenario.fix(&self.report, finding)))
            .collect();
        let announcement = self.report.verdict().to_string();
        self.settled = Some(Rc::new(Settled { announcement, fixes }));
        if self.track.is_none() {
            let slider = self.active.filter(|slot| slot.input.is_numeric());
            self.track = slider.map(|slot| self.scenario.fitting(slot).into());
        }
    }
}

/// "`a` to 8 GiB, `b` to 4"
pub fn describe(changes: &[Change]) -> Text {
    Text::list(changes.iter().map(|Change { slot, value }| {
        let value = value.clone().or_else(|| slot.input.default());
        text!("`{}` to {}", slot.key(), slot.input.show(value.as_ref()))
    }))
}

/// A listener that dispatches one fixed action.
pub fn send<E: 'static>(dispatch: &Dispatch, action: Action) -> Callback<E> {
    dispatch.reform(move |_| action.clone())
}
