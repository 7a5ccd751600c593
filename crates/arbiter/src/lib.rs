//! Layers propose, filters veto, and a trace says why.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
