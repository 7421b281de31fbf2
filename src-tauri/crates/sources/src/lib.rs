//! Reading feeds, pages and images. Everything that comes out is plain text, a web address or a fresh JPEG.

mod download;
mod error;
pub mod feed;
mod html;
pub mod image;
mod link;
pub mod page;
mod text;

pub use error::Error;
