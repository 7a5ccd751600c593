//! Messages to a `Recording`: [`Level`] notes what the demo says, and the passes that follow
//! work out what happened. Until the last of them, everybody on the server counts as a player.

mod belongings;
mod blasts;
mod blows;
mod damage;
mod deaths;
mod frames;
mod level;
mod lists;
mod loot;
mod moves;
mod notes;
mod pickups;
mod recording;
mod roster;
mod stated;

pub(super) use level::Level;
