//! Reading feeds, pages and images.
