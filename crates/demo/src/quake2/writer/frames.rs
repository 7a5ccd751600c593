//! Each frame as its changes from the one before.

use crate::bytes::Writer;
use crate::quake2::codec::{Entity, EntityHeader, MAX_ENTITIES, Message, PlayerState, op};

/// The most bytes that one entity's change takes, and the end of the list.
const ENTITY_BYTES: usize = 48;
/// Every area of the map is open to view.
const AREAS: [u8; 32] = [0xff; 32];

pub(super) struct Frames {
    number: i32,
    baselines: Vec<Entity>,
    /// What a client holds after the last frame; the entities by number.
    state: PlayerState,
    held: Vec<Option<Entity>>,
}

impl Frames {
    pub fn new(known: Vec<Entity>) -> Self {
        let mut baselines = vec![Entity::default(); MAX_ENTITIES];
        known.into_iter().for_each(|entity| baselines[usize::from(entity.number)] = entity);
        Self { number: 0, baselines, state: PlayerState::default(), held: Vec::new() }
    }

    /// The changes that do not fit into `room` bytes are left for later frames.
    pub fn next(&mut self, state: PlayerState, entities: &[Entity], room: usize) -> Vec<u8> {
        let mut out = Writer::default();
        Message::Frame.write(&mut out);
        out.i32(self.number + 1).i32(if self.number == 0 { -1 } else { self.number });
        out.u8(0).u8(AREAS.len() as u8).bytes(&AREAS);
        state.write(out.u8(op::PLAYER_STATE), &self.state);
        out.u8(op::ENTITIES);
        (self.number, self.state) = (self.number + 1, state);

        let count = entities.iter().map(|entity| usize::from(entity.number) + 1).max().unwrap_or(0);
        self.held.resize(self.held.len().max(count), None);
        let mut wanted = vec![None; self.held.len()];
        entities.iter().for_each(|&entity| wanted[usize::from(entity.number)] = Some(entity));
        for ((held, wanted), baseline) in self.held.iter_mut().zip(wanted).zip(&self.baselines) {
            if *held == wanted || out.0.len() + ENTITY_BYTES > room {
                continue;
            }
            match (&*held, wanted) {
                (old, Some(new)) => {
                    new.write(&mut out, old.as_ref().unwrap_or(baseline), old.is_none())
                }
                (old, None) => {
                    old.iter().for_each(|old| EntityHeader::removing(old.number).write(&mut out))
                }
            }
            *held = wanted.map(|entity| Entity { event: 0, ..entity });
        }
        EntityHeader::END.write(&mut out);
        out.0
    }
}
