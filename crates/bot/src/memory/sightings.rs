//! Opponents and their missiles, as known one reaction delay late.

use fragmime_core::{
    FeltDamage, Observation, PlayerId, Powerups, SeenPlayer, SeenProjectile, SoundKind,
    SoundSource, Vec3,
};
use fragmime_world::{Hull, World};
use std::collections::VecDeque;

/// An opponent who went out of sight is still aimed at for this long.
const LOST_AFTER_MS: u32 = 600;
const BLAST_RANGE: f32 = 180.0;
const FLICKER_MS: u32 = 60;
const LONGEST_GUESS_S: f32 = 0.35;
const VELOCITY_LAG: f32 = 0.1;

pub(crate) struct Sightings {
    delay_ms: u32,
    pending: VecDeque<Glimpse>,
    contacts: Vec<Contact>,
    focus: Option<PlayerId>,
    /// Where they should be by now.
    pub missiles: Vec<SeenProjectile>,
    /// When the player was last hurt, and from where.
    pub hurt: Option<(u32, Option<Vec3>)>,
}

struct Glimpse {
    time_ms: u32,
    opponents: Vec<SeenPlayer>,
    missiles: Vec<SeenProjectile>,
    noises: Vec<Clue>,
    died: Vec<PlayerId>,
    hurt: Option<FeltDamage>,
}

struct Contact {
    player: SeenPlayer,
    earlier_velocity: Vec3,
    first_ms: u32,
    last_ms: u32,
}

/// News about where an opponent is.
#[derive(Clone, Copy)]
pub(crate) enum Clue {
    Seen(PlayerId, Vec3),
    Heard(Vec3, SoundKind),
    /// A shot from there has hit.
    Felt(Vec3),
    /// A teammate says that somebody is about there.
    Told(Vec3),
    Died(PlayerId),
}

/// An opponent in contact.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Target {
    /// Where they should be by now; for one who crouches, as much lower as their middle is.
    pub origin: Vec3,
    pub velocity: Vec3,
    pub earlier_velocity: Vec3,
    pub above_floor: f32,
    pub in_sight: bool,
    /// How long they have been in sight, or out of it.
    pub age_s: f32,
    pub is_empowered: bool,
}

impl Target {
    /// Their level velocity, with a sudden change only half believed.
    pub fn course(&self) -> Vec3 {
        self.velocity.midpoint(self.earlier_velocity).with_z(0.0)
    }
}

impl Sightings {
    pub fn new(delay_ms: u32) -> Self {
        Self {
            delay_ms,
            pending: VecDeque::new(),
            contacts: Vec::new(),
            focus: None,
            missiles: Vec::new(),
            hurt: None,
        }
    }

    pub fn forget_pain(&mut self) {
        self.hurt = None;
        self.pending.iter_mut().for_each(|glimpse| glimpse.hurt = None);
    }

    /// Returns the clues that sink in at this tick.
    pub fn update(&mut self, seen: &Observation) -> Vec<Clue> {
        let noises = seen.sounds.iter().filter(|sound| {
            sound.source == SoundSource::Opponent && sound.kind != SoundKind::Death
        });
        // A blast is felt from where it burst, which says little of who fired it.
        let shot_from = seen
            .damage
            .and_then(|damage| damage.from)
            .filter(|from| from.distance(seen.body.origin) > BLAST_RANGE);
        self.pending.push_back(Glimpse {
            time_ms: seen.time_ms,
            opponents: seen.players.iter().filter(|player| !player.teammate).copied().collect(),
            missiles: seen.projectiles.clone(),
            noises: noises
                .map(|it| Clue::Heard(it.origin, it.kind))
                .chain(shot_from.map(Clue::Felt))
                .collect(),
            died: seen.opponents_died.clone(),
            hurt: seen.damage,
        });
        let noticed_ms = seen.time_ms.saturating_sub(self.delay_ms);
        let mut clues = Vec::new();
        while let Some(glimpse) = self.pending.pop_front_if(|glimpse| glimpse.time_ms <= noticed_ms)
        {
            self.notice(glimpse, &mut clues);
        }
        self.contacts.retain(|contact| noticed_ms <= contact.last_ms + LOST_AFTER_MS);
        self.focus = self.choose_focus(seen, noticed_ms);
        clues
    }

    fn notice(&mut self, glimpse: Glimpse, clues: &mut Vec<Clue>) {
        let time_ms = glimpse.time_ms;
        clues.extend(glimpse.noises);
        for player in glimpse.opponents {
            clues.push(Clue::Seen(player.id, player.origin));
            match self.contacts.iter_mut().find(|contact| contact.player.id == player.id) {
                Some(contact) => {
                    contact.earlier_velocity =
                        contact.earlier_velocity.lerp(player.velocity, VELOCITY_LAG);
                    (contact.player, contact.last_ms) = (player, time_ms);
                }
                None => self.contacts.push(Contact {
                    player,
                    earlier_velocity: player.velocity,
                    first_ms: time_ms,
                    last_ms: time_ms,
                }),
            }
        }
        clues.extend(glimpse.died.iter().copied().map(Clue::Died));
        self.contacts.retain(|contact| !glimpse.died.contains(&contact.player.id));
        self.missiles = glimpse.missiles;
        let delay_s = self.delay_ms as f32 / 1000.0;
        self.missiles.iter_mut().for_each(|it| it.origin += it.velocity * delay_s);
        self.hurt = glimpse.hurt.map(|damage| (time_ms, damage.from)).or(self.hurt);
    }

    /// The opponent nearest to the crosshair, favouring the present one and those still in sight.
    fn choose_focus(&self, seen: &Observation, noticed_ms: u32) -> Option<PlayerId> {
        let unlikeliness = |contact: &&Contact| {
            let offset = contact.player.origin - seen.body.origin;
            let degrees = offset
                .normalize_or_zero()
                .dot(seen.view.forward())
                .clamp(-1.0, 1.0)
                .acos()
                .to_degrees();
            let hidden = if noticed_ms > contact.last_ms + FLICKER_MS { 25.0 } else { 0.0 };
            let present = if self.focus == Some(contact.player.id) { 8.0 } else { 0.0 };
            degrees + offset.length() / 60.0 + hidden - present
        };
        self.contacts
            .iter()
            .min_by(|a, b| unlikeliness(a).total_cmp(&unlikeliness(b)))
            .map(|contact| contact.player.id)
    }

    /// Whether an opponent is in sight or only just left it.
    pub fn in_contact(&self) -> bool {
        self.focus.is_some()
    }

    /// Where the opponent who is attended to was last seen.
    pub fn focus_origin(&self) -> Option<Vec3> {
        let contact = self.contacts.iter().find(|contact| Some(contact.player.id) == self.focus);
        contact.map(|contact| contact.player.origin)
    }

    pub fn target(&self, now_ms: u32, world: &World) -> Option<Target> {
        let contact = self.contacts.iter().find(|contact| Some(contact.player.id) == self.focus)?;
        let SeenPlayer { origin, velocity, crouched, .. } = contact.player;
        let (game, hull) = (world.game(), if crouched { Hull::Crouched } else { Hull::Player });
        let gravity = game.physics().gravity;
        let ahead_s = (now_ms.saturating_sub(contact.last_ms) as f32 / 1000.0).min(LONGEST_GUESS_S);
        let slide = |from: Vec3, by: Vec3| {
            let trace = world.trace(hull, from, from + by);
            if trace.start_solid { from + by.with_z(0.0) } else { trace.end }
        };
        // Raised by a step, so that stairs do not stop the guess.
        let raised = slide(origin, Vec3::Z * game.spec().step_height);
        let across = slide(raised, velocity.with_z(0.0) * ahead_s);
        let rise = velocity.z * ahead_s - gravity / 2.0 * ahead_s * ahead_s;
        let afloat = world.contents(origin) != fragmime_world::Contents::Empty;
        let guess = slide(
            across,
            Vec3::Z * (origin.z - raised.z + if afloat { velocity.z * ahead_s } else { rise }),
        );
        let above_floor = guess.z - slide(guess, Vec3::Z * -256.0).z;
        let falling = if afloat {
            velocity.z
        } else if above_floor > 1.0 {
            velocity.z - gravity * ahead_s
        } else {
            0.0
        };

        let noticed_ms = now_ms.saturating_sub(self.delay_ms);
        let in_sight = noticed_ms <= contact.last_ms + FLICKER_MS;
        let since_ms = if in_sight { contact.first_ms } else { contact.last_ms };
        let stoop = game.player_box().centre() - game.posed_box(crouched).centre();
        Some(Target {
            origin: guess - stoop,
            velocity: velocity.with_z(falling),
            earlier_velocity: contact.earlier_velocity,
            above_floor,
            in_sight,
            age_s: noticed_ms.saturating_sub(since_ms) as f32 / 1000.0,
            is_empowered: contact.player.powerups != Powerups::default(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_core::TICK_MS;

    /// When somebody who is in view from the start is first taken for a target.
    fn noticed_ms(teammate: bool, delay_ms: u32) -> Option<u32> {
        let player = SeenPlayer {
            id: PlayerId(1),
            teammate,
            origin: Vec3::X * 200.0,
            velocity: Vec3::ZERO,
            crouched: false,
            powerups: Default::default(),
        };
        let mut sightings = Sightings::new(delay_ms);
        let notices = |tick: &u32| {
            sightings.update(&Observation {
                time_ms: 1000 + tick * TICK_MS,
                players: vec![player],
                ..Default::default()
            });
            sightings.in_contact()
        };
        (0..100).find(notices).map(|tick| tick * TICK_MS)
    }

    #[test]
    fn an_opponent_is_noticed_after_the_reaction_delay() {
        assert_eq!(
            [0, 150, 300].map(|delay_ms| noticed_ms(false, delay_ms)),
            [Some(0), Some(156), Some(312)]
        );
    }

    #[test]
    fn a_teammate_is_never_a_target() {
        assert_eq!(noticed_ms(true, 150), None);
    }
}
