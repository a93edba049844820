//! One container, or one process, whatever file described it.

use super::template::field;
use super::{Evidence, Product};
use crate::formats::yaml::Node;
use crate::formats::{Field, Flaw, Setting, Settings};
use crate::jvm::{Flag, read_size};
use crate::quantity::Bytes;

/// The kind of file, which decides how a quantity is spelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Kubernetes,
    Helm,
    Compose,
    /// `kubectl describe`.
    Described,
    /// An `hs_err` file or the kernel's report of a kill, whose memory is in bytes.
    Crashed,
}

/// Its names and variables may be secrets. They are for telling what it runs, never for showing.
#[derive(Clone, Debug, Default)]
pub struct Container {
    pub form: Form,
    pub line: usize,
    pub(super) name: String,
    /// The name of its pod or workload.
    pub(super) owner: String,
    pub(super) has_siblings: bool,
    pub image: Option<Image>,
    pub product: Option<Product>,
    pub evidence: Evidence,
    /// `None` where the file does not say how many there are.
    pub replicas: Option<Field>,
    pub memory: Option<Field>,
    /// The limit is the whole pod's, which its other containers share.
    pub shares_memory: bool,
    pub memory_request: Option<Field>,
    pub cpu: Option<Field>,
    pub variables: Settings,
    /// More variables come from somewhere that the text does not show.
    pub has_unseen_variables: bool,
    /// The entry point and its arguments, on one line.
    pub command: Option<Field>,
    /// The line of a volume that is held in its memory.
    pub memory_volume: Option<usize>,
    /// The line that says it was killed for lack of memory.
    pub killed: Option<usize>,
    pub java: Option<u64>,
    /// Its part of a Helm values file, whose other keys only the chart knows.
    pub values: Node,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    /// In lower case, with its registry.
    pub repository: String,
    pub tag: Field,
}

impl Image {
    pub(super) fn read(reference: &Field) -> Self {
        let name = reference.text.split('@').next().unwrap_or_default().trim();
        let tagged = name.rsplit_once(':').filter(|(_, tag)| !tag.contains('/'));
        let (repository, tag) = tagged.unwrap_or((name, ""));
        Self { repository: repository.to_ascii_lowercase(), tag: reference.with_text(tag) }
    }

    /// The first two numbers of a tag such as `2.17.0-jdk11`.
    pub fn version(&self) -> Option<(u64, u64)> {
        let mut numbers = self.tag.text.trim_start_matches('v').split(['.', '-']).map(str::parse);
        Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
    }

    fn java(&self) -> Option<u64> {
        let (_, after) = self.tag.text.split_once("jdk")?;
        after.trim_start_matches('-').split(['.', '-']).next()?.parse().ok()
    }
}

impl Container {
    /// Works out what follows from all that was read.
    pub(super) fn finished(mut self) -> Self {
        if let Some((product, evidence)) = Product::of(&self) {
            self.product = Some(product);
            self.evidence = evidence;
        }
        self.java = self.java.or_else(|| self.image.as_ref()?.java());
        self
    }

    /// Whether what the file leaves out is unset. A patch names no image.
    pub fn is_whole(&self) -> bool {
        self.image.is_some()
    }

    /// `None` unless it has a memory limit that can be read.
    pub fn limit(&self) -> Option<Bytes> {
        self.form.memory(&self.memory.as_ref()?.text).ok()?
    }

    /// Whether both have the same limits, and give their JVMs the same sizes.
    pub fn is_like(&self, other: &Self) -> bool {
        let cpu = |it: &Self| it.cpu.as_ref().map(|cpu| cpu.text.clone());
        self.limit() == other.limit() && cpu(self) == cpu(other) && self.sizes().eq(other.sizes())
    }

    fn sizes(&self) -> impl Iterator<Item = &str> {
        let values = self.variables.iter().map(|setting| &setting.value).chain(&self.command);
        let is_size = |word: &&str| {
            Flag::in_word(word).is_some()
                || word.ends_with(['g', 'G', 'm', 'M']) && read_size(word).is_some()
        };
        values.flat_map(|value| value.text.split_whitespace()).filter(is_size)
    }

    pub(super) fn is_engine(&self) -> bool {
        self.product.is_some_and(|product| product != Product::Other)
    }

    pub(super) fn says_anything(&self) -> bool {
        self.memory.is_some() || self.cpu.is_some() || self.mentions("-X")
    }

    /// Whether its name, or its pod's, holds this word.
    pub fn is_called(&self, word: &str) -> bool {
        self.name.contains(word) || self.owner.contains(word)
    }

    /// Whether its image's name holds this text.
    pub fn is_from(&self, repository: &str) -> bool {
        self.image.as_ref().is_some_and(|image| image.repository.contains(repository))
    }

    /// Whether its command or a variable's value holds this text.
    pub fn mentions(&self, text: &str) -> bool {
        let values = self.variables.iter().map(|setting| &setting.value);
        values.chain(&self.command).any(|value| value.text.contains(text))
    }

    /// Reads Kubernetes' `resources`, which Helm values copy.
    pub(super) fn set_resources(&mut self, resources: &Node) {
        self.memory = resources.at("limits.memory").and_then(field);
        self.cpu = resources.at("limits.cpu").and_then(field);
        self.memory_request = resources.at("requests.memory").and_then(field);
    }

    /// `None` is a value that comes from elsewhere, such as a Secret.
    pub(super) fn set_variable(&mut self, name: &str, value: Option<Field>, line: usize) {
        let unresolved = || Field { flaw: Some(Flaw::Unresolved), ..Field::new("", line) };
        self.variables
            .0
            .push(Setting { key: name.into(), value: value.unwrap_or_else(unresolved) });
    }
}

/// One line from parts that are each a string or a list of words.
pub(super) fn joined<'n>(parts: impl IntoIterator<Item = &'n Node>) -> Option<Field> {
    let words = parts.into_iter().flat_map(|part| part.items().iter().chain([part]));
    words.filter_map(field).reduce(|mut line, word| {
        line.text.extend([" ", &word.text]);
        line
    })
}
