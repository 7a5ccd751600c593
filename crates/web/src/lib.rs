//! The local server and the pages for watching and playing.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
