//! The events of one instant as sounds, effects, prints and hidden records.

use super::players::{Puppet, entity_of};
use super::precache::Precache;
use super::safe;
use super::stream::Stream;
use crate::quakeworld::codec::{Message, Sound, TempEntity, print_level, temp};
use crate::quakeworld::hidden::{DamageRecord, Hidden};
use crate::quakeworld::mvd::Audience;
use crate::quakeworld::{assets, obituary};
use fragmime_core::quakeworld::{AXE, LIGHTNING_GUN};
use fragmime_core::{Cause, Event, EventKind, ImpactKind, PlayerId, Recording, SoundKind, Vec3};

const WORLD: u16 = 0;

pub(super) fn write(
    stream: &mut Stream,
    recording: &Recording,
    precache: &Precache,
    puppets: &[Puppet],
    events: &[Event],
) {
    let mut instant = Instant { stream, recording, precache, puppets, events };
    for event in events {
        instant.show(event.kind);
    }
    // These go into blocks of their own, and so come last.
    for event in events {
        instant.report_damage(event);
    }
}

struct Instant<'a> {
    stream: &'a mut Stream,
    recording: &'a Recording,
    precache: &'a Precache,
    puppets: &'a [Puppet<'a>],
    events: &'a [Event],
}

impl<'a> Instant<'a> {
    fn puppet(&self, id: PlayerId) -> &'a Puppet<'a> {
        &self.puppets[id.index()]
    }

    fn entity(&self, id: PlayerId) -> u16 {
        entity_of(self.puppet(id).slot)
    }

    fn has(&self, test: impl Fn(EventKind) -> bool) -> bool {
        self.events.iter().any(|event| test(event.kind))
    }

    fn show(&mut self, kind: EventKind) {
        match kind {
            EventKind::Shot { player, weapon } => {
                let origin = self.puppet(player).origin();
                if weapon != AXE {
                    self.stream.broadcast(&Message::MuzzleFlash { entity: self.entity(player) });
                }
                // Readers count cells by their beams, and all other shots by their sounds.
                if weapon != LIGHTNING_GUN {
                    self.ensure_sound(player, SoundKind::Shot(weapon), origin);
                } else if !self
                    .has(|kind| matches!(kind, EventKind::Beam { player: p, .. } if p == player))
                {
                    self.show(EventKind::Beam { player, start: origin, end: origin });
                }
            }
            EventKind::Pickup { player, item, origin } => {
                self.ensure_sound(player, SoundKind::Pickup(item), origin)
            }
            EventKind::Sound { player, kind, origin } => self.sound(player, kind, origin),
            EventKind::Beam { player, start, end } => {
                let beam = TempEntity::Beam {
                    kind: temp::LIGHTNING,
                    entity: self.entity(player),
                    start,
                    end,
                };
                self.stream.broadcast(&Message::TempEntity(beam));
            }
            EventKind::Impact { kind, origin } => self.impact(kind, origin),
            EventKind::Death { victim, killer, cause } => self.obituary(victim, killer, cause),
            EventKind::Score { player, frags } => {
                self.stream.broadcast(&self.puppet(player).frags_message(frags))
            }
            EventKind::Spawn { player } | EventKind::Teleport { player } => {
                let puppet = self.puppet(player);
                self.stream.broadcast(&Message::SetView {
                    slot: Some(puppet.slot),
                    angles: puppet.angles(),
                });
            }
            EventKind::Damage { .. } => {}
        }
    }

    /// Plays the sound unless it has an event of its own.
    fn ensure_sound(&mut self, id: PlayerId, wanted: SoundKind, origin: Vec3) {
        let is_it = |kind| matches!(kind, EventKind::Sound { player, kind, .. } if player == Some(id) && kind == wanted);
        if !self.has(is_it) {
            self.sound(Some(id), wanted, origin);
        }
    }

    fn sound(&mut self, player: Option<PlayerId>, kind: SoundKind, origin: Vec3) {
        let Some(name) = assets::sound_name(kind) else { return };
        // A sound cuts off the one before it on its entity's channel, unless that is 0.
        let channel = match kind {
            _ if player.is_none() => 0,
            SoundKind::Shot(_) => 1,
            SoundKind::Pain | SoundKind::Death => 2,
            SoundKind::Pickup(_) => 3,
            _ => 4,
        };
        let entity = player.map_or(WORLD, |id| self.entity(id));
        self.stream.broadcast(&Message::Sound(Sound {
            entity,
            channel,
            index: self.precache.sound(name),
            origin,
        }));
    }

    fn impact(&mut self, kind: ImpactKind, origin: Vec3) {
        let ends_a_beam = |kind| {
            matches!(kind, EventKind::Beam { start, end, .. }
            if (origin - start).reject_from(end - start).length() < 2.0)
        };
        let (kind, count) = match kind {
            ImpactKind::Explosion | ImpactKind::Plasma => (temp::EXPLOSION, 1),
            ImpactKind::Pellets => (temp::GUNSHOT, 3),
            ImpactKind::Nail | ImpactKind::Bolt => (temp::NAIL, 1),
            ImpactKind::Blood if self.has(ends_a_beam) => (temp::LIGHTNING_BLOOD, 1),
            ImpactKind::Blood => (temp::BLOOD, 1),
            ImpactKind::TeleportFlash => (temp::TELEPORT, 1),
        };
        self.stream.broadcast(&Message::TempEntity(TempEntity::Point { kind, count, origin }));
    }

    fn obituary(&mut self, victim: PlayerId, killer: Option<PlayerId>, cause: Cause) {
        let name = |id| safe(&self.recording.player(id).name);
        let other = killer.filter(|&killer| killer != victim);
        let by_teammate = other.is_some_and(|killer| self.recording.are_teammates(killer, victim));
        // The wording for a weapon without a killer would make it a suicide.
        let unnamed = killer.is_none()
            && matches!(cause, Cause::Weapon(_) | Cause::Discharge | Cause::Telefrag);
        let cause = if unnamed { Cause::Unknown } else { cause };
        let line =
            obituary::wording(&name(victim), other.map(name).as_deref(), by_teammate, cause) + "\n";
        self.stream
            .broadcast(&Message::Print { level: print_level::OBITUARY, text: line.as_bytes() });
    }

    fn report_damage(&mut self, event: &Event) {
        let EventKind::Damage { victim, attacker, amount, cause, splash, from } = event.kind else {
            return;
        };
        let puppet = self.puppet(victim);
        let worn = puppet.player.inventory.at(event.time_ms.saturating_sub(1));
        let saved = worn.map_or(0, |worn| {
            ((f32::from(amount) * worn.armour_share).ceil() as i16).min(worn.armour)
        });
        let [armour, health] =
            [saved, amount.saturating_sub(saved)].map(|part| part.clamp(0, 255) as u8);
        let felt = Message::DamageFelt { armour, health, from: from.unwrap_or_default() };
        self.stream.send(Audience::One(puppet.slot), &felt);
        let (attacker, victim) =
            (attacker.map_or(WORLD, |id| self.entity(id)), self.entity(victim));
        self.stream.hide(&Hidden::Damage(DamageRecord { cause, splash, attacker, victim, amount }));
    }
}
