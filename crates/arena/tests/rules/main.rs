//! The rules and perception, through small maps and puppet agents.

mod corpus;
mod hazards;
mod items;
mod matches;
mod movers;
mod perception;
mod quake2;
mod spawning;
mod stage;
mod weapons;
mod witness;
