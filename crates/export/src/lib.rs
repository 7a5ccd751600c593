//! Recordings as Parquet and CSV tables.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
