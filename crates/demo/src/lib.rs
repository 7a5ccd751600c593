//! Demo files to recordings and back.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
