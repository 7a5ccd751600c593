//! What teammates know of each other beyond what they see.

use crate::{Inventory, PlayerId};
use glam::Vec3;

/// A living player, as a server's team overlay shows them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TeamStatus {
    pub id: PlayerId,
    pub origin: Vec3,
    /// Its ammunition is not shown. `None` where a demo does not tell.
    pub inventory: Option<Inventory>,
}

/// A short message to the team. As people do, it names a place by a major item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TeamReport {
    pub topic: Topic,
    /// A row of the layout's items.
    pub spot: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The sender has just taken the item.
    Took,
    /// The sender has been killed near it.
    Lost,
    /// An opponent is near it.
    Enemy,
    /// The sender lacks it, and is on the way.
    Need,
}
