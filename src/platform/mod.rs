//! The browser. Nothing here knows a page.

pub mod adapter;
pub mod fetch;
pub mod files;
pub mod offline;
pub mod save;
pub mod site;
pub mod storage;
pub mod task;
pub mod theme;
pub mod worker;
