//! One connector per social network, behind one trait.

mod connector;

pub use connector::*;
