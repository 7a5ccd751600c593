//! Map files to geometry, entities, traces and sight.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
