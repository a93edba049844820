//! The text of `EXPLAIN PLAN` as a tree.

use crate::formats::DEEPEST;
use crate::quantity::read_real;
use crate::text;
use crate::text::Text;

const MOST_STEPS: usize = 2000;

pub struct Step<'a> {
    /// Without `Ignite`: `Sort`.
    pub name: &'a str,
    pub line: usize,
    /// Each `name=[value]`.
    pub attributes: Vec<(&'a str, &'a str)>,
    /// The planner's estimate of its output.
    pub rows: Option<u64>,
    pub inputs: Vec<Step<'a>>,
    indent: usize,
}

/// A line and what is wrong there.
pub type Fault = (usize, Text);

impl<'a> Step<'a> {
    pub fn attribute(&self, wanted: &str) -> Option<&'a str> {
        self.attributes.iter().find_map(|&(name, value)| (name == wanted).then_some(value))
    }

    fn inputs_needed(&self) -> usize {
        match self.name {
            name if name.ends_with("Join") => 2,
            name if name.ends_with("Scan") => 0,
            "Values" | "IndexCount" | "IndexBound" => 0,
            _ => 1,
        }
    }
}

/// The indentation, the operator's name and what follows it. A table's border or quote may lead,
/// and any other words before an operator leave it without indentation.
pub fn split_step(line: &str) -> Option<(usize, &str, &str)> {
    let step = line.trim_start_matches([' ', '\t', '|', '\'', '"', '[']);
    let (indent, after) = match step.strip_prefix("Ignite") {
        Some(after) => (line.len() - step.len(), after),
        None => (0, step.split_once("Ignite").filter(|_| step.contains(": rowcount = "))?.1),
    };
    let rest = after.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let name = &after[..after.len() - rest.len()];
    let is_step = rest.contains("=[") && rest.starts_with('(') || rest.starts_with(": rowcount");
    is_step.then_some((indent, name, rest))
}

/// Every plan in the text. A step that is no deeper than a finished plan's inputs starts a new one.
pub fn plans<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Vec<Step<'a>>, Fault> {
    let (mut plans, mut open) = (Vec::new(), Vec::<Step<'a>>::new());
    let mut previous_line = 0;
    for (count, (line, parts)) in
        lines.filter_map(|(line, text)| Some((line, split_step(text)?))).enumerate()
    {
        if count == MOST_STEPS || open.len() > DEEPEST {
            return Err((
                line,
                text!("it has more than {} operators or {} levels.", MOST_STEPS, DEEPEST),
            ));
        }
        let step = step(line, parts)?;
        while open.len() > 1 && open.last().is_some_and(|last| last.indent >= step.indent) {
            close(&mut open, &mut plans)?;
        }
        // A border shifts a plan's first line, so the root's own indentation says nothing.
        if let [root] = &open[..] {
            let is_finished = root.inputs.len() >= root.inputs_needed();
            let is_sibling = root.inputs.last().is_some_and(|input| input.indent == step.indent);
            let takes_more =
                ["Minus", "Intersect", "UnionAll"].iter().any(|name| root.name.ends_with(name));
            if is_finished && !(is_sibling && takes_more && line <= previous_line + 2) {
                close(&mut open, &mut plans)?;
            }
        }
        open.push(step);
        previous_line = line;
    }
    while !open.is_empty() {
        close(&mut open, &mut plans)?;
    }
    Ok(plans)
}

fn close<'a>(open: &mut Vec<Step<'a>>, plans: &mut Vec<Step<'a>>) -> Result<(), Fault> {
    let Some(step) = open.pop() else { return Ok(()) };
    if step.inputs.len() < step.inputs_needed() {
        return Err((
            step.line,
            text!("this operator's input is missing. Copy the whole plan, with its indentation."),
        ));
    }
    open.last_mut().map_or(plans, |parent| &mut parent.inputs).push(step);
    Ok(())
}

fn step<'a>(
    line: usize,
    (indent, name, rest): (usize, &'a str, &'a str),
) -> Result<Step<'a>, Fault> {
    let (arguments, cost) = rest.rsplit_once(": rowcount = ").unwrap_or((rest, ""));
    let inside = match arguments.trim_end_matches([' ', '|', '\'', '"']) {
        "" => Some(""),
        arguments => arguments
            .strip_prefix('(')
            .and_then(|it| it.strip_suffix(')'))
            .filter(|it| it.ends_with(']')),
    };
    let rows = cost.split_once(',').and_then(|(rows, _)| read_real(rows));
    let Some(inside) = inside.filter(|_| cost.is_empty() || rows.is_some()) else {
        return Err((
            line,
            text!("this line is cut off. In sqlline, run `!set maxWidth 10000` first."),
        ));
    };
    let attribute = |entry: &'a str| {
        let (name, value) = entry.split_once("=[")?;
        Some((name, value.strip_suffix(']')?))
    };
    let attributes = entries(inside).filter_map(attribute).collect();
    Ok(Step {
        name,
        line,
        attributes,
        rows: rows.map(|rows| rows.ceil() as u64),
        inputs: Vec::new(),
        indent,
    })
}

/// The parts between commas that are outside brackets and string literals.
pub fn entries(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quoted) = (0, false);
    let parts = list.split(move |character| {
        match character {
            '\'' => quoted = !quoted,
            '(' | '[' | '{' if !quoted => depth += 1,
            ')' | ']' | '}' if !quoted => depth -= 1,
            _ => {}
        }
        character == ',' && depth == 0 && !quoted
    });
    parts.map(str::trim).filter(|part| !part.is_empty())
}

/// `list` without the brackets around it.
pub fn inside(list: &str) -> &str {
    list.get(1..list.len().saturating_sub(1)).unwrap_or_default()
}
