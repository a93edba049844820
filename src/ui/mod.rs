//! The Yew components. They name no engine, and only they touch the browser.

pub mod calculator;
pub mod clipboard;
pub mod code_block;
pub mod desk;
pub mod dialogs;
pub mod embed;
pub mod jobs;
pub mod page;
pub mod paste;
pub mod prose;
pub mod tools;
