//! How fast this device trains: the reference step, its timings, and the estimates that follow from them.

pub mod estimate;
pub mod link;
pub mod report;
pub mod step;
