//! Quake II demos.

mod corpus;
