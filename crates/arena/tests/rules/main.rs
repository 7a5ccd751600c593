//! The rules and perception, through small maps and puppet agents.

mod corpus;
mod hazards;
mod items;
mod matches;
mod movers;
mod perception;
mod quake2;
mod replay_observer;
mod spawning;
mod stage;
mod weapons;
