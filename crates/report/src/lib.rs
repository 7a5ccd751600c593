//! Plots and self-contained pages.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
