//! The flags that one JVM starts with, in the order in which it reads them.

use std::collections::BTreeMap;

use super::flag::{Flag, read_percentage, read_size};
use super::memory::Heap;
use super::refusal::Refusal;
use crate::formats::{Field, Flaw, Settings};
use crate::quantity::Bytes;

const TOOL_OPTIONS: &str = "JAVA_TOOL_OPTIONS";
/// The launcher reads it from Java 9.
const LAUNCHER_OPTIONS: &str = "JDK_JAVA_OPTIONS";
const OVERRIDING_OPTIONS: &str = "_JAVA_OPTIONS";
const COMMENT_MARKS: [&str; 5] = ["//", "::", "rem ", "REM ", "<!--"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flags {
    /// The last value of each flag, as it is written.
    last: Vec<(Flag, Field)>,
    /// The first value of each flag that the JVM cannot read. A later one does not mend it.
    unreadable: Vec<(Flag, Field)>,
}

impl Flags {
    /// It beats the command line.
    pub const OVERRIDING_VARIABLE: &str = OVERRIDING_OPTIONS;
    /// The variables that the JVM reads by itself.
    const VARIABLES: [&str; 3] = [TOOL_OPTIONS, LAUNCHER_OPTIONS, OVERRIDING_OPTIONS];

    /// Each field is a part of the command line, such as the value of `JVM_OPTS`.
    pub fn of<'f>(command_line: impl IntoIterator<Item = &'f Field>) -> Self {
        let mut flags = Self::default();
        for (flag, value) in command_line.into_iter().flat_map(flags_in) {
            flags.add(flag, value);
        }
        flags
    }

    /// This command line, with what the JVM's own variables put before and after it.
    pub fn in_environment(self, environment: &Settings, java: Option<u64>) -> Self {
        let launcher = environment.get(LAUNCHER_OPTIONS).filter(|_| java != Some(8));
        let before = Self::of(environment.get(TOOL_OPTIONS).into_iter().chain(launcher));
        before.then(self).then(Self::of(environment.get(OVERRIDING_OPTIONS)))
    }

    /// The flags of any text: a script, an options file, or the output of `ps` or `jcmd`. Of a
    /// script's variables the final values count; elsewhere, every line but comments.
    pub fn found_in<'t>(
        script: &Settings,
        lines: impl Iterator<Item = (usize, &'t str)>,
        java: Option<u64>,
    ) -> Self {
        let assigned = Self::of(script.iter().map(|setting| &setting.value));
        let mut flags = Self::of_variables(script);
        for (line, text) in lines.filter(|(_, text)| text.contains("-X")) {
            let code = text.split('#').next().unwrap_or_default().trim_start();
            if COMMENT_MARKS.iter().any(|mark| code.starts_with(mark)) {
                continue;
            }
            for (flag, value) in flags_in(&Field::new(code, line)) {
                if assigned.written(flag).is_none() {
                    flags.add(flag, value);
                }
            }
        }
        flags.in_environment(script, java)
    }

    fn of_variables(script: &Settings) -> Self {
        let mut latest: BTreeMap<&str, (usize, Self)> = BTreeMap::new();
        for (place, setting) in script.iter().enumerate() {
            let mut flags = Self::of([&setting.value]);
            let earlier = latest.remove(setting.key.as_str());
            // Start scripts pass their options through functions, which usually only add to them.
            if let Some((_, earlier)) = earlier.filter(|_| setting.value.flaw.is_some()) {
                flags = earlier.in_doubt().then(flags);
            }
            if !flags.is_empty() && !Self::VARIABLES.contains(&setting.key.as_str()) {
                latest.insert(&setting.key, (place, flags));
            }
        }
        let in_order: BTreeMap<usize, Self> = latest.into_values().collect();
        in_order.into_values().fold(Self::default(), Self::then)
    }

    /// These flags, followed on the command line by `later`.
    pub fn then(mut self, later: Self) -> Self {
        for (flag, value) in later.unreadable.into_iter().chain(later.last) {
            self.add(flag, value);
        }
        self
    }

    fn in_doubt(mut self) -> Self {
        for (_, value) in &mut self.last {
            value.flaw.get_or_insert(Flaw::Conditional);
        }
        self
    }

    fn add(&mut self, flag: Flag, value: Field) {
        let is_first = self.unreadable.iter().all(|(known, _)| *known != flag);
        if is_first && is_whole(&value) && flag.spell(&value.text).is_none() {
            self.unreadable.push((flag, value.clone()));
        }
        self.last.retain(|(known, _)| *known != flag);
        self.last.push((flag, value));
    }

    pub fn is_empty(&self) -> bool {
        self.last.is_empty()
    }

    fn written(&self, flag: Flag) -> Option<&Field> {
        self.last.iter().find(|(known, _)| *known == flag).map(|(_, value)| value)
    }

    fn whole(&self, flag: Flag) -> Option<&Field> {
        self.written(flag).filter(|value| is_whole(value))
    }

    /// The value that counts, spelled for `Reading::set`: `8G`, `4096B`, `75%`, `true`. It keeps
    /// its flaw. `None` if the flag is absent or the JVM cannot read it.
    pub fn get(&self, flag: Flag) -> Option<Field> {
        match self.written(flag) {
            Some(value) if is_whole(value) => Some(value.with_text(flag.spell(&value.text)?)),
            None if flag == Flag::HeapShare => {
                let percent = self.heap_share()? * 100.0;
                Some(self.written(Flag::HeapDivisor)?.with_text(format!("{percent}%")))
            }
            flawed => flawed.cloned(),
        }
    }

    pub fn size(&self, flag: Flag) -> Option<Bytes> {
        read_size(&self.whole(flag)?.text)
    }

    pub fn switch(&self, flag: Flag) -> Option<bool> {
        self.whole(flag)?.text.parse().ok()
    }

    /// From 0 to 1.
    pub fn heap_share(&self) -> Option<f64> {
        if let Some(percent) = self.whole(Flag::HeapShare) {
            return Some(read_percentage(&percent.text)? / 100.0);
        }
        let divisor: u32 = self.whole(Flag::HeapDivisor)?.text.parse().ok()?;
        (divisor > 0).then(|| 1.0 / f64::from(divisor))
    }

    /// What the flags say of the heap. `MaxRAM` stands in for the memory, and so settles it.
    pub fn heap(&self, java: u64) -> Heap {
        let heap = Heap {
            java,
            max: self.size(Flag::MaxHeap),
            initial: self.size(Flag::InitialHeap),
            share: self.heap_share(),
            compressed: self.switch(Flag::CompressedOops),
        };
        Heap { max: heap.max.or(self.size(Flag::MaxRam).map(|ram| heap.within(ram))), ..heap }
    }

    /// Why the JVM would not start, at most once for each flag.
    pub fn refusals(&self, java: Option<u64>) -> Vec<Refusal> {
        let unreadable =
            self.unreadable.iter().map(|(flag, value)| Refusal::unreadable(*flag, value));
        let whole = self.last.iter().filter(|(_, value)| is_whole(value));
        let out_of_range = whole.filter_map(|(flag, value)| Refusal::of_value(*flag, value, java));
        let mut refusals: Vec<Refusal> = Vec::new();
        for found in unreadable.chain(out_of_range).chain(self.heap_below_start()) {
            if refusals.iter().all(|known| known.flag != found.flag) {
                refusals.push(found);
            }
        }
        refusals
    }

    fn heap_below_start(&self) -> Option<Refusal> {
        let line = self.whole(Flag::MaxHeap)?.line;
        let max = self.size(Flag::MaxHeap)?;
        let initial = self.size(Flag::InitialHeap)?;
        (max < initial).then(|| Refusal::heap_below_start(line, max, initial))
    }
}

fn is_whole(value: &Field) -> bool {
    matches!(value.flaw, None | Some(Flaw::Conditional))
}

fn flags_in(options: &Field) -> impl Iterator<Item = (Flag, Field)> {
    let words = options.text.split(|c: char| c.is_whitespace() || "\"'[]<>;,\\".contains(c));
    words.filter_map(|word| {
        let word = word[word.find("-X")?..].trim_end_matches(['.', ')']);
        let (flag, value) = Flag::in_word(word)?;
        let is_reference = value.starts_with(['%', '@']) || value.contains(['$', '`', '{']);
        let flaw = match options.flaw {
            _ if is_reference => Some(Flaw::Unresolved),
            // An unknown variable elsewhere among the options does not touch this flag.
            Some(Flaw::Unresolved) if flag.spell(value).is_some() => None,
            Some(Flaw::Unresolved) if value.starts_with(|c: char| c.is_ascii_digit()) => None,
            flaw => flaw,
        };
        // Prose and stack traces mention `-Xmx` without a value.
        let is_mention = flaw.is_none() && !value.starts_with(char::is_alphanumeric);
        (!is_mention).then(|| (flag, Field { flaw, ..options.with_text(value) }))
    })
}
