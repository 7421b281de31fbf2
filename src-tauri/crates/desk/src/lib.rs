//! Semel's use cases and workers.
