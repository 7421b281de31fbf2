//! Scenarios that drive Semel through its public interfaces.
