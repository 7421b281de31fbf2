//! Semel's HTTP clients, the private-address guard and the redaction of secrets.

#[derive(Clone)]
pub struct Http;
