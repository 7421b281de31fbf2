//! Semel's HTTP API, live events and built interface.
