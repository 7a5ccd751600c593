//! One level's state while its messages play.

use super::frames::Clock;
use super::lists::Lists;
use super::notes::Notes;
use super::roster::Roster;
use crate::hits::MAX_IN_A_SCENE;
use crate::limits::Census;
use crate::quake2::assets::weapon_where;
use crate::quake2::codec::{
    Eighths, Entity, FRAME_MS, Message, PlayerState, SLOTS, Sound, config, flash, print_level, temp,
};
use crate::quake2::extension::{self, Record};
use crate::quakeworld::text::plain;
use crate::scenery::{Scenery, Thing};
use crate::span::{Mark, mark_in};
use fragmime_core::quake2::CHAINGUN;
use fragmime_core::{Event, EventKind, Game, ImpactKind, Physics, PlayerId, SoundKind, Vec3};

const LONGEST_TEXT: usize = 256;

#[derive(Debug, Default)]
pub(in crate::quake2) struct Level {
    pub(super) game_dir: String,
    pub(super) map: String,
    pub(super) physics: Physics,
    pub(super) max_clients: u16,
    pub(super) has_flags: bool,
    pub(super) multiview: bool,
    /// The recorder's slot; in a multi-view demo, that of the dummy who stands for the recording.
    pub(super) own_slot: Option<u8>,
    pub(super) clock: Clock,
    pub(super) lists: Box<Lists>,
    pub(super) roster: Roster,
    pub(super) scenery: Scenery,
    pub(super) notes: Notes,
    pub(super) events: Vec<Event>,
    /// In one of our own demos.
    pub(super) extension: Option<Vec<Record>>,
    /// Of the latest frame.
    pub(super) entities: Vec<Entity>,
    /// Those of them that have an event.
    pub(super) eventful: Vec<Entity>,
    pub(super) views: Vec<PlayerState>,
    /// Where the hit before showed sparks on armour; its blood follows at the same place.
    sparked: Option<Eighths>,
    explosions: usize,
    /// The list has changed since the last frame, so any entity may be another thing.
    pub(super) models_changed: bool,
}

impl Level {
    pub fn new(game_dir: &[u8], own_slot: Option<u8>, multiview: bool) -> Self {
        Self {
            game_dir: text(game_dir).to_lowercase(),
            physics: Game::Quake2.physics(),
            max_clients: SLOTS as u16,
            multiview,
            own_slot,
            ..Self::default()
        }
    }

    pub fn names_its_map(&self) -> bool {
        !self.map.is_empty()
    }

    pub fn open_block(&mut self) {
        self.clock.open_block();
    }

    /// Damage has cost messages.
    pub fn note_loss(&mut self) {
        self.scenery.note_loss();
    }

    pub fn work(&self) -> usize {
        self.scenery.work
    }

    pub fn add_work(&mut self, looks: usize) {
        self.scenery.work += looks;
    }

    pub fn census(&self) -> Census {
        let (scenery, seats) = (self.scenery.census(), &self.roster.seats);
        let changes: usize = seats.iter().map(|seat| seat.names.len() + seat.teams.len()).sum();
        let blasts = self.explosions * seats.len().min(MAX_IN_A_SCENE);
        Census {
            players: seats.len(),
            rows: scenery.rows + self.extension.as_ref().map_or(0, Vec::len),
            events: self.events.len() + self.notes.events() + blasts + changes,
            lines: self.notes.lines.len(),
            duration_ms: self.clock.duration_ms().into(),
            ..scenery
        }
    }

    pub fn time_ms(&self) -> u32 {
        self.clock.now_ms
    }

    pub fn message(&mut self, message: Message) {
        match message {
            Message::Config { index, text } => self.configure(index, text),
            Message::Flash { entity, kind } => self.flash(entity, kind & !flash::SILENCED),
            Message::TempEntity { kind, origin, end } => self.temp_entity(kind, origin, end),
            Message::Sound(sound) => self.hear(sound),
            Message::Print { level, text: line } => self.print(level, line),
            Message::Layout(program) => self.scoreboard(program),
            _ => {}
        }
    }

    pub(super) fn happen(&mut self, kind: EventKind) {
        self.events.push(Event { time_ms: self.time_ms(), kind });
    }

    fn configure(&mut self, index: u16, value: &[u8]) {
        let now = self.time_ms();
        match index {
            config::MAP => {
                let path = text(value);
                let file = path.rsplit(['/', '\\']).next().unwrap_or_default();
                self.map = file.rsplit_once('.').map_or(file, |parts| parts.0).to_owned();
            }
            config::AIR_ACCELERATE => {
                self.physics.air_accelerate = text(value).parse::<u16>().map_or(0.0, f32::from);
            }
            config::MAX_CLIENTS => {
                self.max_clients = text(value).parse().unwrap_or(u16::MAX).min(SLOTS as u16);
            }
            config::LIGHTS..config::ITEMS => {}
            config::MODELS..config::PLAYERS => {
                self.lists.set(index, &text(value).to_lowercase());
                self.models_changed |= index < config::SOUNDS;
            }
            config::PLAYERS..config::GENERAL => {
                self.roster.introduce(now, (index - config::PLAYERS) as u8, &text(value));
            }
            _ if (index, value) == extension::MARK => _ = self.extension.get_or_insert_default(),
            extension::INDEX => {
                if let Some(records) = &mut self.extension {
                    extension::read_text(value, self.roster.seats.len(), records);
                }
            }
            config::TEAM_LABELS..config::END => {
                self.roster.label(now, index - config::TEAM_LABELS, &text(value));
            }
            _ => {}
        }
    }

    pub(super) fn entity(&self, number: u16) -> Option<&Entity> {
        let row = self.entities.binary_search_by_key(&number, |entity| entity.number).ok()?;
        Some(&self.entities[row])
    }

    /// Where they were last seen, which is also where a client plays their sounds.
    fn place_of(&self, player: PlayerId) -> Option<Vec3> {
        self.roster.seats[player.index()].player.track.origin.last().copied()
    }

    fn flash(&mut self, entity: u16, kind: u8) {
        let (weapon, count) = match kind {
            flash::ONE_BULLET..=flash::THREE_BULLETS => {
                (Some(CHAINGUN), kind - flash::ONE_BULLET + 1)
            }
            _ => (weapon_where(|assets| assets.flash == Some(kind)), 1),
        };
        let Some(player) = self.roster.of_entity(entity) else { return };
        if kind == flash::LOGIN {
            self.notes.arrivals.push(self.time_ms(), player);
        }
        let Some(weapon) = weapon else { return };
        (0..count).for_each(|_| self.happen(EventKind::Shot { player, weapon }));
        if let Some(origin) = self.place_of(player) {
            let (player, kind) = (Some(player), SoundKind::Shot(weapon));
            self.happen(EventKind::Sound { player, kind, origin });
        }
    }

    fn temp_entity(&mut self, kind: u8, place: Eighths, end: Eighths) {
        let (now, origin, sparked) = (self.time_ms(), place.units(), self.sparked.take());
        let kind = match kind {
            temp::BULLET | temp::PELLET => ImpactKind::Pellets,
            temp::BOLT => ImpactKind::Bolt,
            temp::ROCKET | temp::GRENADE | temp::ROCKET_IN_WATER | temp::GRENADE_IN_WATER => {
                ImpactKind::Explosion
            }
            temp::BFG => ImpactKind::Plasma,
            temp::RAIL => return self.notes.rails.push(now, [origin, end.units()]),
            temp::BLOOD
            | temp::SPARKS
            | temp::BULLET_SPARKS
            | temp::SCREEN_SPARKS
            | temp::SHIELD_SPARKS => {
                if sparked != Some(place) {
                    self.notes.wounds.push(now, origin);
                }
                if kind != temp::BLOOD {
                    self.sparked = Some(place);
                    return;
                }
                ImpactKind::Blood
            }
            _ => return,
        };
        self.explosions += usize::from(matches!(kind, ImpactKind::Explosion | ImpactKind::Plasma));
        self.happen(EventKind::Impact { kind, origin });
    }

    fn hear(&mut self, sound: Sound) {
        let Some(kind) = self.lists.sound(sound.index) else { return };
        let player =
            self.roster.of_entity(sound.entity).filter(|_| sound.entity <= self.max_clients);
        // A mover's origin is only its offset.
        let has_place =
            |entity: &&Entity| !matches!(self.lists.thing(entity), Some(Thing::Mover(_)));
        let origin = sound.origin.map(Eighths::units).or_else(|| match player {
            Some(player) => self.place_of(player),
            None => self.entity(sound.entity).filter(has_place).map(|it| it.origin.units()),
        });
        if let (Some(player), SoundKind::Shot(weapon)) = (player, kind) {
            self.happen(EventKind::Shot { player, weapon });
        }
        if let Some(origin) = origin {
            self.happen(EventKind::Sound { player, kind, origin });
        }
    }

    fn print(&mut self, level: u8, line: &[u8]) {
        let (now, line) = (self.time_ms(), text(line.trim_ascii_end()));
        match level {
            print_level::OBITUARY => self.notes.lines.push(now, line),
            print_level::HIGH => {
                self.roster.announce(now, &line);
                let mark = match line.as_str() {
                    // It is also said when a pause ends.
                    "Fight!" if self.clock.is_paused => None,
                    "Fight!" => Some((now, Mark::Start)),
                    // The last frag falls in this very frame.
                    _ if line.starts_with("Fraglimit hit.") => Some((now + FRAME_MS, Mark::End)),
                    _ if line.starts_with("Timelimit hit.") => Some((now, Mark::End)),
                    _ if line.ends_with(". Match ended.") => Some((now, Mark::End)),
                    _ => mark_in(&line).map(|mark| (now, mark)),
                };
                self.notes.marks.extend(mark);
            }
            _ => {}
        }
    }

    /// The standard scoreboards have "client X Y SLOT SCORE" or "ctf X Y SLOT SCORE" for each player.
    fn scoreboard(&mut self, program: &[u8]) {
        let unquoted = program.split(|&byte| byte == b'"').step_by(2);
        let mut words = unquoted.flat_map(|part| part.split(u8::is_ascii_whitespace));
        while words.any(|word| word == b"client" || word == b"ctf") {
            let mut number = |skip| str::from_utf8(words.nth(skip)?).ok()?.parse::<i16>().ok();
            let (slot, frags) = (number(2), number(0));
            if let Some((player, frags)) =
                slot.and_then(|it| self.roster.in_slot(it as u16)).zip(frags)
            {
                self.notes.scores.push(self.time_ms(), (player, frags.into()));
            }
        }
    }
}

fn text(bytes: &[u8]) -> String {
    plain(&bytes[..bytes.len().min(LONGEST_TEXT)])
}
