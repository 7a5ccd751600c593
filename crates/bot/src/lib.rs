//! The learned layers of a 3D bot, their training and the bot file.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
