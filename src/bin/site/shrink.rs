//! Makes a release's wasm and JavaScript smaller. Trunk could run wasm-opt, but would need the
//! options repeated for every build, and its minifier gives up on these scripts.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::{fs, io};

const WASM_OPT: [&str; 10] = [
    "-Oz",
    "--enable-bulk-memory",
    "--enable-nontrapping-float-to-int",
    "--strip-producers",
    "--strip-target-features",
    "--zero-filled-memory",
    "--traps-never-happen",
    // The lowest addresses are the far end of the stack.
    "--low-memory-unused",
    // These two make the file a little larger, and compress better.
    "--one-caller-inline-max-function-size=20",
    "--reorder-functions-by-name",
];

pub fn assets(site: &Path) -> io::Result<()> {
    for entry in fs::read_dir(site)? {
        let path = entry?.path();
        match path.extension().and_then(OsStr::to_str) {
            Some("js") => fs::write(&path, script(&fs::read_to_string(&path)?)?)?,
            Some("wasm") => wasm(&path)?,
            _ => {}
        }
    }
    Ok(())
}

/// Shrinks the inline script, and joins the inline styles so that they need one hash.
pub fn template(template: &str) -> io::Result<String> {
    let boot = fs::read_to_string("web/boot.js")?;
    Ok(template.replace(boot.trim(), &script(&boot)?).replace("</style><style>", ""))
}

fn script(source: &str) -> io::Result<String> {
    Ok(minifier::js::minify(source).map_err(io::Error::other)?.to_string())
}

fn wasm(path: &Path) -> io::Result<()> {
    let status = Command::new("wasm-opt").args(WASM_OPT).arg(path).arg("-o").arg(path).status()?;
    status.success().then_some(()).ok_or_else(|| io::Error::other("wasm-opt failed"))
}
