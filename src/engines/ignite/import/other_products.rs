//! Ignite 3 and GridGain, whose files look like Ignite 2's and whose memory works otherwise.

use crate::deployment::Product;
use crate::import::{Match, Reader, Reading, Source};
use crate::jvm::read_size;
use crate::text;
use crate::text::Text;

pub const LOOK_ALIKES: Reader = Reader {
    kind: "Ignite 3 or GridGain (not covered)",
    command: "grep -h 'ver\\.' $IGNITE_HOME/work/log/ignite-*.log",
    precedence: 0,
    recognise: |source| Match::sure_if(find(source).is_some()),
    read,
};

const PRODUCTS: [Product; 3] = [Product::GridGain9, Product::Ignite3, Product::GridGain8];
/// Each mark names itself to the user, so none may be more than a product's own word.
const MARKS: [(Product, &str); 18] = [
    (Product::GridGain9, "GRIDGAIN9_"),
    (Product::GridGain9, "gridgain-config.conf"),
    (Product::Ignite3, "IGNITE3_"),
    (Product::Ignite3, "JVM_MAX_MEM="),
    (Product::Ignite3, "nodeFinder"),
    (Product::Ignite3, "aipersist"),
    (Product::Ignite3, "aimem"),
    (Product::Ignite3, "IGN-SQL-"),
    (Product::Ignite3, "IGN-CMN-"),
    (Product::Ignite3, "org.apache.ignite.internal.app."),
    (Product::GridGain8, "sqlGlobalMemoryQuota"),
    (Product::GridGain8, "sqlQueryMemoryQuota"),
    (Product::GridGain8, "sqlOffloadingEnabled"),
    (Product::GridGain8, "setSqlGlobalMemoryQuota"),
    (Product::GridGain8, "setSqlQueryMemoryQuota"),
    (Product::GridGain8, "org.gridgain.grid."),
    (Product::GridGain8, "Copyright(C) GridGain"),
    (Product::GridGain8, "GRIDGAIN_HOME"),
];
/// No more of a JSON document is searched: a long one is a plan or a profile.
const JSON_HEAD: usize = 2048;

/// The product, and what showed it.
fn find(source: &Source<'_>) -> Option<(Product, Text)> {
    let runs = |product: &Product| !source.deployment().running(*product).is_empty();
    if runs(&Product::Ignite) {
        return None;
    }
    if let Some(product) = PRODUCTS.into_iter().find(runs) {
        return Some((product, text!("its container")));
    }
    let text = source.bare_text();
    let head = (0..=JSON_HEAD.min(text.len())).rev().find_map(|end| text.get(..end));
    let text = head.filter(|_| text.starts_with('{')).unwrap_or(text);
    let is_used = |mark: &str| text.match_indices(mark).any(|(at, _)| is_live(&text[..at]));
    let (product, mark) = MARKS.into_iter().find(|(_, mark)| is_used(mark))?;
    Some((product, text!("`{}`", mark.trim_end_matches(['=', '_', '-', '.']))))
}

/// Whether what follows starts a word, outside a comment.
fn is_live(before: &str) -> bool {
    let near = &before.as_bytes()[before.len().saturating_sub(200)..];
    let line = near.rsplit(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii_start();
    let is_comment = ["#", "//", "<!--", "*"].iter().any(|mark| line.starts_with(mark.as_bytes()));
    !is_comment && !before.ends_with(|c: char| c.is_alphanumeric() || c == '_')
}

fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let Some((product, evidence)) = find(source) else { return };
    let (name, difference) = match product {
        Product::Ignite3 => ("Ignite 3", "It stores data and runs SQL in another way."),
        Product::GridGain9 => ("GridGain 9", "It is built on Ignite 3, and has quotas of its own."),
        _ => ("GridGain 8", "Its SQL quotas are its own, and bind the H2 engine."),
    };
    let variables = source.deployment().running(product).into_iter().map(|it| &it.variables);
    let heap =
        variables.chain([source.shell()]).find_map(|it| read_size(&it.get("JVM_MAX_MEM")?.text));
    let heap = heap.map_or(Text::default(), |heap| text!(", with a heap of {}", heap));
    reading.not_covered(text!(
        "This is {}{}, going by {}. The sheet describes Apache Ignite 2 and does not cover it. {}",
        name,
        heap,
        evidence,
        difference
    ));
}
