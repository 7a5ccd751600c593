//! The directed graph of a map as people travelled it.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
