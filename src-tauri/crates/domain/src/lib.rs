//! Semel's rules, with no I/O and no clock: time is always a parameter.

#[macro_use]
mod word;

pub mod address;
mod ids;
mod network;
mod outcome;
mod time;

pub use ids::*;
pub use network::*;
pub use outcome::*;
pub use time::*;
