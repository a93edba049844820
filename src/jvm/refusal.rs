//! Flags with which the JVM does not start.

use super::flag::{Flag, Syntax, read_size};
use crate::formats::Field;
use crate::quantity::Bytes;
use crate::text;
use crate::text::Text;

const SMALLEST_HEAP: Bytes = Bytes::mib(2);
const LARGEST_CODE_CACHE: Bytes = Bytes::gib(2);

#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub flag: Flag,
    pub line: usize,
    pub message: Text,
    pub advice: Text,
    /// The start of the JVM's own error, as Java 11 and later word it.
    pub jvm_says: &'static str,
}

impl Refusal {
    pub(super) fn unreadable(flag: Flag, value: &Field) -> Self {
        let advice = match flag.syntax() {
            Syntax::Size => text!("Write a whole number and one letter, such as `8g` or `1536m`."),
            Syntax::Percentage => text!("Write a number up to 100, such as `75.0`."),
            Syntax::Count => text!("Write a whole number."),
            Syntax::Switch => text!("Write `-XX:+{}` or `-XX:-{}`.", name(flag), name(flag)),
        };
        let jvm_says = match flag {
            Flag::MaxHeap => "Invalid maximum heap size",
            Flag::InitialHeap => "Invalid initial heap size",
            Flag::CodeCache => "Invalid maximum code cache size",
            _ => "Improperly specified VM option",
        };
        let message =
            text!("The JVM does not start: `{}` cannot be {}.", name(flag), value.quoted());
        Self { flag, line: value.line, message, advice, jvm_says }
    }

    /// Of a value that the JVM can read.
    pub(super) fn of_value(flag: Flag, value: &Field, java: Option<u64>) -> Option<Self> {
        let size = read_size(&value.text);
        let (advice, jvm_says) = match flag {
            Flag::MaxHeap if size? == Bytes::ZERO => return Some(Self::unreadable(flag, value)),
            Flag::MaxHeap if size? < SMALLEST_HEAP => {
                (text!("A number without a letter is bytes. Write `8g` or `1536m`."), "Too small")
            }
            Flag::CodeCache if size? > LARGEST_CODE_CACHE => (
                text!("It can be {} at most.", LARGEST_CODE_CACHE),
                "Invalid ReservedCodeCacheSize",
            ),
            Flag::HeapShare if java == Some(8) && !value.text.contains('.') => (
                text!("Java 8 needs a decimal point, as in `75.0`."),
                "Improperly specified VM option",
            ),
            _ => return None,
        };
        Some(Self { advice, jvm_says, ..Self::unreadable(flag, value) })
    }

    pub(super) fn heap_below_start(line: usize, max: Bytes, initial: Bytes) -> Self {
        Self {
            flag: Flag::MaxHeap,
            line,
            message: text!(
                "The JVM does not start: `-Xmx` is {}, less than the {} of `-Xms`.",
                max,
                initial
            ),
            advice: text!("Give both the same size."),
            jvm_says: "Initial heap size set to a larger value than the maximum heap size",
        }
    }
}

fn name(flag: Flag) -> Text {
    Text::fixed(flag.name())
}
