//! From Cargo's output to the wasm files that browsers load, and the scripts that load them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, mem};

use anyhow::{Result, anyhow};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use wasm_bindgen_cli_support::{Bindgen, Output};

use crate::{Build, esbuild, packs, tool};

const WASM_OPT: &[&str] = &[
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
    // The lowest addresses are the far end of the stack.
    "--low-memory-unused",
    // These make the file no smaller, but it compresses better.
    "--dealign",
    "--skip-pass=local-cse",
    "--skip-pass=memory-packing",
    "--one-caller-inline-max-function-size=20",
    "--reorder-functions-by-name",
];

/// Writes app.wasm, its packs and page.js. Gives the script of embeds, which is no asset.
pub fn app(build: &Build) -> Result<String> {
    let (main, packs) = split(build, "app", "")?;
    let mut options = bind(build, &main, "app")?;
    options.push(format!("--define:PACKS={packs:?}"));
    fs::write(build.assets.join("page.js"), script("web/page.js", "./", &options)?)?;
    script("web/embed.js", "{{ assets }}", &options)
}

/// Writes the workers' modules, packs and scripts.
pub fn workers(build: &Build) -> Result<()> {
    let (advisers, readers) = rayon::join(
        || worker(build, &split(build, "worker", "worker-")?.0, "worker"),
        || worker(build, &build.compiled.join("reader.wasm"), "reader"),
    );
    advisers.and(readers)
}

fn worker(build: &Build, module: &Path, name: &str) -> Result<()> {
    let script = script("web/worker.js", "./", &bind(build, module, name)?)?;
    Ok(fs::write(build.assets.join(name).with_extension("js"), script)?)
}

/// `assets` is the way from where the script will be to the release's folder.
fn script(entry: &str, assets: &str, options: &[String]) -> Result<String> {
    let place = format!("--define:ASSETS=\"{assets}\"");
    esbuild::module(Path::new(entry), &[options, &[place]].concat())
}

/// Writes a module's packs, each named `prefix` and its split. Gives the path of what is left of
/// the module, and the names of the splits.
fn split(build: &Build, name: &str, prefix: &str) -> Result<(PathBuf, Vec<String>)> {
    let folder = build.scratch.join(name);
    let main = folder.join("main.wasm");
    let whole = fs::read(build.compiled.join(name).with_extension("wasm"))?;
    let mut request = wasm_split_cli_support::Options::new(&whole);
    request.output_dir = &folder;
    request.main_out_path = &main;
    request.link_name = packs::LOADERS;
    let split = wasm_split_cli_support::transform(request).map_err(|error| anyhow!("{error:?}"))?;

    split.split_modules.par_iter().try_for_each(|chunk| optimise(build, chunk))?;
    let splits: BTreeMap<_, _> = split.prefetch_map.into_iter().collect();
    packs::write(&splits, prefix, &folder, &build.assets)?;
    Ok((main, splits.into_keys().collect()))
}

/// Runs wasm-bindgen and writes NAME.wasm. Gives the options with which esbuild finds
/// wasm-bindgen's script as `bindings`, and follows the module's shortened names.
fn bind(build: &Build, module: &Path, name: &str) -> Result<Vec<String>> {
    let folder = build.scratch.join(name);
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.omit_default_module_path(true);
    // Chunks import the linker's exports.
    let mut bound = bindgen.keep_lld_exports(true).demangle(false).generate_output()?;
    let names = shorten_names(&mut bound);
    bound.wasm_mut().customs = Default::default();
    bound.emit(&folder)?;

    let asset = build.assets.join(name).with_extension("wasm");
    fs::rename(folder.join(format!("{name}_bg.wasm")), &asset)?;
    optimise(build, &asset)?;
    fs::write(folder.join("names.json"), serde_json::to_string(&names)?)?;
    Ok(vec![
        format!("--alias:bindings=./{}/{name}.js", folder.display()),
        format!(
            "--mangle-props=^({})$",
            names.into_keys().collect::<Vec<_>>().join("|").replace('$', "\\$")
        ),
        format!("--mangle-cache={}/names.json", folder.display()),
    ])
}

/// wasm-bindgen's names hold hashes, which cost 4 KB however they are compressed.
fn shorten_names(bound: &mut Output) -> BTreeMap<String, String> {
    let module = bound.wasm_mut();
    let imports = module.imports.iter_mut().map(|import| &mut import.name);
    let exports = module.exports.iter_mut().map(|export| &mut export.name);
    let own = imports.filter(|name| name.starts_with("__wb"));
    let closures = exports.filter(|name| name.contains("closures"));
    let shorten = |(number, name): (usize, &mut String)| {
        let short = format!("_{number}");
        (mem::replace(name, short.clone()), short)
    };
    own.chain(closures).enumerate().map(shorten).collect()
}

fn optimise(build: &Build, module: &Path) -> Result<()> {
    if !build.is_quick {
        tool::output_of(Command::new("wasm-opt").args(WASM_OPT).arg(module).arg("-o").arg(module))?;
    }
    Ok(())
}
