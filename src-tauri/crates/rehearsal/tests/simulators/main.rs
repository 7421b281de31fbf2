//! The simulators, seen through their sockets as any client would see them.

mod bluesky;
mod client;
mod deletion;
mod faults;
mod mastodon;
mod newsroom;
mod site;
