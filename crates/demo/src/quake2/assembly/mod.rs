//! Messages to a `Recording`: [`Level`] notes what the demo says, and the passes that follow
//! work out what happened. Until the last of them, everybody on the server counts as a player.
//!
//! - Names and not numbers tell models, sounds and items, as mods renumber them.
//! - A frame whose base is missing builds on the latest frame, as edited demos have such frames.
//! - A pause is a time in which the players are frozen or nothing changes.
//! - The match runs from "Fight!" to the time or frag limit, or to "Match ended".
//! - Teams come from OpenTDM's labels, or the skins of capture the flag.
//! - Deaths come from obituaries in id's wording, unless three players share the name; otherwise from the
//!   body and the score that changed.
//! - Weapons that are not in hand, and their ammunition, are added up from the pickups since the spawn.
//! - Players who were never seen and never died are spectators.

mod belongings;
mod blasts;
mod damage;
mod deaths;
mod frames;
mod hits;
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
