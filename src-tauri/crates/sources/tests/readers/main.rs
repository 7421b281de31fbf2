//! Reading feeds, pages, tables and images as publishers and people really serve them.

mod corpus;
mod feeds;
mod fetching;
mod images;
mod limits;
mod opml;
mod outbound;
mod pages;
mod properties;
mod tables;
