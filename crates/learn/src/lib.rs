//! Learning algorithms that know no game.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
