//! Makes a release's wasm and JavaScript smaller. Trunk could run wasm-opt, but would need the
//! options repeated for every build, and its minifier gives up on these scripts.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::{fs, io};

const WASM_OPT: [&str; 11] = [
    "-Oz",
    // A second pass finds a little more.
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

/// wasm-bindgen's names end in hashes, which cost a starting build 3 KB however it is compressed.
const SHORTEN_NAMES: &str = "--minify-imports-and-exports-and-modules";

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
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let starter = name.strip_suffix("_bg.wasm").filter(|build| build.starts_with("start_"));
    let mut command = Command::new("wasm-opt");
    command.args(WASM_OPT).args(starter.map(|_| SHORTEN_NAMES)).arg(path).arg("-o").arg(path);
    let Output { status, stdout, .. } = command.stderr(Stdio::inherit()).output()?;
    if !status.success() {
        return Err(io::Error::other("wasm-opt failed"));
    }
    let Some(build) = starter else { return Ok(()) };
    let bindings = path.with_file_name(format!("{build}.js"));
    let renamed =
        with_short_names(fs::read_to_string(&bindings)?, &String::from_utf8_lossy(&stdout));
    fs::write(bindings, renamed.replace(&format!("\"./{build}_bg.js\""), "a"))
}

/// `names` has a line `old => new` for each import and export.
fn with_short_names(bindings: String, names: &str) -> String {
    let mut names: Vec<_> = names.lines().filter_map(|line| line.split_once(" => ")).collect();
    names.sort_by_key(|(old, _)| Reverse(old.len()));
    names.into_iter().fold(bindings, |bindings, (old, new)| {
        let bindings = bindings.replace(&format!("wasm.{old}"), &format!("wasm.{new}"));
        if old.starts_with("__wb") { bindings.replace(old, new) } else { bindings }
    })
}
