//! From Cargo's output to the wasm files that browsers load, and the scripts that load them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, anyhow};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use wasm_bindgen_cli_support::Bindgen;

use crate::{Build, esbuild, packs, tool};

const WASM_OPT: [&str; 15] = [
    "-Oz",
    // A second pass finds a little more.
    "-Oz",
    "--enable-bulk-memory",
    "--enable-multivalue",
    "--enable-mutable-globals",
    "--enable-nontrapping-float-to-int",
    "--enable-reference-types",
    "--enable-sign-ext",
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

/// Writes app.wasm, its packs and page.js. Gives the script of embeds, which is no asset.
pub fn app(build: &Build) -> Result<String> {
    let folder = build.scratch.join("app");
    let main = folder.join("main.wasm");
    let whole = fs::read(build.compiled.join("app.wasm"))?;
    let mut options = wasm_split_cli_support::Options::new(&whole);
    options.output_dir = &folder;
    options.main_out_path = &main;
    options.link_name = packs::LOADERS;
    let split = wasm_split_cli_support::transform(options).map_err(|error| anyhow!("{error:?}"))?;

    let bound = bind(&main, &folder, "app", true)?;
    // The names of wasm-bindgen's imports end in hashes, which cost 3 KB however they are compressed.
    let renaming = optimise(build, &bound, &["--minify-imports"])?;
    fs::copy(bound, build.assets.join("app.wasm"))?;
    split.split_modules.par_iter().try_for_each(|chunk| optimise(build, chunk, &[]).map(drop))?;
    let splits: BTreeMap<_, _> = split.prefetch_map.into_iter().collect();
    packs::write(&splits, &folder, &build.assets)?;

    let mut options = [bindings(&folder, "app"), rename_imports(&renaming, &folder)?].concat();
    options.push(format!("--define:PACKS={:?}", splits.keys().collect::<Vec<_>>()));
    let script = |entry: &str, assets: &str| {
        let place = format!("--define:ASSETS=\"{assets}\"");
        esbuild::module(Path::new(entry), &[&options[..], &[place]].concat())
    };
    fs::write(build.assets.join("page.js"), script("web/page.js", "./")?)?;
    script("web/embed.js", "{{ assets }}")
}

/// Writes NAME.wasm and NAME.js.
pub fn worker(build: &Build, name: &str) -> Result<()> {
    let folder = build.scratch.join(name);
    let bound = bind(&build.compiled.join(name).with_extension("wasm"), &folder, name, false)?;
    optimise(build, &bound, &[])?;
    let asset = build.assets.join(name);
    fs::copy(bound, asset.with_extension("wasm"))?;
    let script = esbuild::module(Path::new("web/worker.js"), &bindings(&folder, name))?;
    Ok(fs::write(asset.with_extension("js"), script)?)
}

/// Runs wasm-bindgen, and gives the path of the module that it wrote.
fn bind(module: &Path, folder: &Path, name: &str, has_chunks: bool) -> Result<PathBuf> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.omit_default_module_path(true);
    bindgen.keep_lld_exports(has_chunks).demangle(false).generate(folder)?;
    Ok(folder.join(format!("{name}_bg.wasm")))
}

/// Lets scripts import wasm-bindgen's as `bindings`.
fn bindings(folder: &Path, name: &str) -> Vec<String> {
    vec![format!("--alias:bindings=./{}/{name}.js", folder.display())]
}

/// Gives what wasm-opt printed.
fn optimise(build: &Build, module: &Path, options: &[&str]) -> Result<String> {
    if build.is_quick {
        return Ok(String::new());
    }
    let mut command = Command::new("wasm-opt");
    tool::output_of(command.args(WASM_OPT).args(options).arg(module).arg("-o").arg(module))
}

/// The options with which esbuild follows wasm-opt's renaming, which has lines of `old => new`.
fn rename_imports(renaming: &str, folder: &Path) -> Result<Vec<String>> {
    let names: BTreeMap<_, _> =
        renaming.lines().filter_map(|line| line.split_once(" => ")).collect();
    let cache = folder.join("names.json");
    fs::write(&cache, serde_json::to_string(&names)?)?;
    let pattern = names.into_keys().collect::<Vec<_>>().join("|");
    Ok(vec![format!("--mangle-props=^({pattern})$"), format!("--mangle-cache={}", cache.display())])
}
