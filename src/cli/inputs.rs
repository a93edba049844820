//! `headroom inputs`: what a sheet accepts.

use serde::Serialize;

use super::scenario::{SheetOrLink, adviser};
use super::{Output, Screen};
use crate::sheet::{Declared, Place};
use crate::text::Text;

#[derive(clap::Args)]
pub struct Args {
    /// The sheet
    #[arg(value_parser = SheetOrLink)]
    sheet: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listed {
    key: String,
    pattern: String,
    label: &'static str,
    section: &'static str,
    role: &'static str,
    default: Option<String>,
    accepts: Text,
    help: Text,
    measure: Text,
}

pub fn run(args: &Args) -> Result<Output, Text> {
    let inputs = adviser(&args.sheet)?.sheet.declared();
    if args.json {
        return Ok(Output::json(&inputs.iter().map(listed).collect::<Vec<_>>(), true));
    }
    let mut screen = Screen::new();
    for section in inputs.chunk_by(|one, next| one.section == next.section) {
        screen.heading(section[0].section);
        section.iter().for_each(|declared| show(&mut screen, declared));
    }
    if inputs.iter().any(|declared| !declared.groups.is_empty()) {
        screen.gap();
        screen
            .line(0, "N numbers the items of a group from 1. Item 1 needs no prefix in brackets.");
    }
    Ok(screen.finish(true))
}

fn show(screen: &mut Screen, declared: &Declared) {
    let input = declared.input;
    let default = input.show(input.default().as_ref());
    screen.unbroken(1, format_args!("{} = {default}", declared.pattern()));
    screen.aside(
        2,
        format_args!("{} ({}). {}", input.label, input.role.word(), Text::fixed(input.help)),
    );
    screen.aside(2, input.accepted_in_link());
}

fn listed(declared: &Declared) -> Listed {
    let input = declared.input;
    Listed {
        key: declared.first_cell().key(),
        pattern: declared.pattern(),
        label: input.label,
        section: declared.section,
        role: input.role.word(),
        default: input.default().map(|value| input.spell(&value, Place::Link)),
        accepts: input.accepted_in_link(),
        help: Text::fixed(input.help),
        measure: Text::fixed(input.measure),
    }
}
