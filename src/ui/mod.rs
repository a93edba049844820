//! The Yew components. They name no engine, and only they touch the browser.

pub mod calculator;
pub mod clipboard;
pub mod code_block;
pub mod dialogs;
pub mod editor;
pub mod embed;
pub mod jobs;
pub mod lazy;
pub mod memo;
pub mod page;
pub mod paste;
pub mod prose;
pub mod tool;
pub mod tools;

/// Smaller and faster than the standard allocator for WebAssembly.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
