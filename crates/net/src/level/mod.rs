//! Everything that the server has told of the present level, seen or not.

mod console;
mod entities;
mod overlay;
mod readiness;
mod roster;
mod votes;

pub(crate) use overlay::Overlay;
pub use roster::Standing;

use crate::channel::Packet;
use console::Console;
use entities::Entities;
use fragmime_core::quakeworld::LIGHTNING_GUN;
use fragmime_core::{Angles, Cause, EventKind, Inventory, Physics, PlayerId, SoundKind, Vec3};
use fragmime_demo::quakeworld::assets::{Model, extend_list, sound_named};
use fragmime_demo::quakeworld::codec::{Message, Sound, TempEntity, print_level, stat, temp};
use fragmime_demo::quakeworld::text::{Info, plain};
use fragmime_demo::quakeworld::{Obituary, inventory_from_stats};
use readiness::Readiness;
use roster::Roster;
use votes::Votes;

const MAX_NEWS: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    WarmUp,
    Countdown,
    /// Also all play on a server that has no matches.
    Match,
    Intermission,
}

/// What has happened since the last tick.
#[derive(Debug, Default)]
pub(crate) struct News {
    pub events: Vec<EventKind>,
    /// The server has turned our view.
    pub turned_to: Option<Angles>,
    /// What teammates have said to the team.
    pub team_messages: Vec<(PlayerId, String)>,
}

#[derive(Debug, Default)]
pub(crate) struct Level {
    pub spawn_count: i32,
    pub me: PlayerId,
    pub info: Info,
    pub roster: Roster,
    pub entities: Entities,
    pub console: Console,
    pub overlay: Overlay,
    pub intermission_ms: Option<u32>,
    /// How often the server has said that the client talks too much.
    pub flood_warnings: u32,
    votes: Votes,
    has_spectator_seat: bool,
    readiness: Readiness,
    physics: Physics,
    world_model: String,
    sounds: Vec<Option<SoundKind>>,
    stats: [i32; stat::COUNT],
    news: News,
}

impl Level {
    pub fn map(&self) -> String {
        let file = self.world_model.rsplit('/').next().unwrap_or_default();
        file.strip_suffix(".bsp").unwrap_or(file).to_owned()
    }

    pub fn rules(&self) -> (u8, bool) {
        (self.info.deathmatch_mode(), self.info.is_on("teamplay"))
    }

    pub fn physics(&self) -> Physics {
        let full_jumps = self.info.number("pm_ktjump").is_none_or(|share| share > 0.0);
        Physics { full_jumps, ..self.physics }
    }

    pub fn phase(&self) -> Phase {
        match self.info.get("status") {
            _ if self.intermission_ms.is_some() => Phase::Intermission,
            "Standby" => Phase::WarmUp,
            "Countdown" | "Forcestart" => Phase::Countdown,
            _ => Phase::Match,
        }
    }

    /// A server that finds the ping too high gives a player's seat, and changes the userinfo.
    pub fn is_spectating(&self) -> bool {
        self.has_spectator_seat || self.roster.is_spectator(self.me)
    }

    /// What to type now, so that a match can begin.
    pub fn command_to_be_ready(&mut self) -> Option<&'static str> {
        let is_awaited = self.phase() == Phase::WarmUp && !self.is_spectating();
        is_awaited.then(|| self.readiness.next_command()).flatten()
    }

    /// What to type now, to go along with a vote. `maps` are those that the client can play.
    pub fn command_to_vote(&mut self, maps: &[String]) -> Option<String> {
        let answer = self.votes.answer(&self.roster, self.me, maps).map(String::from);
        answer.filter(|_| !self.is_spectating())
    }

    /// Whether there is anybody to report to, and anything worth it.
    pub fn is_team_listening(&self) -> bool {
        self.rules().1 && self.phase() == Phase::Match && self.roster.has_teammate(self.me)
    }

    pub fn standings(&self) -> Vec<Standing> {
        self.roster.standings(self.rules().1)
    }

    /// The demo that the server is writing.
    pub fn recording(&self) -> Option<&str> {
        Some(self.info.get("serverdemo")).filter(|name| !name.is_empty())
    }

    pub fn sound_count(&self) -> usize {
        self.sounds.len()
    }

    pub fn inventory(&self) -> Inventory {
        inventory_from_stats(&self.stats)
    }

    pub fn take_news(&mut self) -> News {
        std::mem::take(&mut self.news)
    }

    pub fn take_in(&mut self, message: Message, packet: &Packet, now_ms: u32) {
        match message {
            Message::ServerData(data) => {
                *self = Self {
                    spawn_count: data.spawn_count,
                    me: PlayerId(data.slot.unwrap_or(0).into()),
                    has_spectator_seat: data.spectator,
                    console: std::mem::take(&mut self.console),
                    physics: data.physics,
                    ..Self::default()
                };
            }
            Message::SoundList { skipped, names, .. } => {
                extend_list(&mut self.sounds, skipped, &names, sound_named);
            }
            Message::ModelList { skipped, names, .. } => {
                if let (true, Some(world)) = (self.entities.models.is_empty(), names.first()) {
                    self.world_model = plain(world);
                }
                extend_list(&mut self.entities.models, skipped, &names, Model::named);
            }
            Message::Baseline { entity, state } => self.entities.set_baseline(entity, state),
            Message::Entities { base, deltas } => {
                self.entities.update(packet.sequence, base, deltas);
            }
            Message::Nails(nails) => self.entities.nails = (packet.sequence, nails),
            Message::Player(update) => {
                let is_eyes = |model| self.entities.model(model) == Model::Eyes;
                self.roster.show(&update, update.model.is_some_and(is_eyes), packet.ack);
            }
            Message::UserInfo { slot, info, .. } => self.roster.introduce(slot, Info::parse(info)),
            Message::UserInfoKey { slot, key, value } => self.roster.set_key(slot, key, value),
            Message::Frags { slot, frags } => self.roster.set_frags(slot, frags.into()),
            Message::ServerInfoKey { key, value } => {
                let before = self.phase();
                self.info.set(key, value);
                if self.phase() != before {
                    self.votes = Votes::default();
                }
                match self.phase() {
                    Phase::WarmUp if before != Phase::WarmUp => self.readiness.forget(),
                    Phase::Match => self.readiness = Readiness::default(),
                    _ => {}
                }
            }
            Message::MaxSpeed(speed) => self.physics.max_speed = speed,
            Message::Intermission { .. } => _ = self.intermission_ms.get_or_insert(now_ms),
            Message::Print { level, text } => {
                for line in self.console.print(level, text, now_ms) {
                    self.read(level, &line);
                }
            }
            other => self.feel(other),
        }
    }

    fn feel(&mut self, message: Message) {
        let me = self.me;
        match message {
            Message::Stat { index, value } if usize::from(index) < stat::COUNT => {
                self.stats[usize::from(index)] = value;
            }
            Message::SetView { angles, .. } => {
                self.news.turned_to = Some(Angles::new(angles.x, angles.y));
            }
            Message::DamageFelt { armour, health, from } => self.note(EventKind::Damage {
                victim: me,
                attacker: None,
                amount: i16::from(armour) + i16::from(health),
                cause: Cause::Unknown,
                splash: false,
                // Lava and falls come from the world's origin.
                from: Some(from).filter(|&from| from != Vec3::ZERO),
            }),
            Message::Sound(sound) => self.hear(sound),
            Message::TempEntity(TempEntity::Beam { kind: temp::LIGHTNING, entity, .. })
                if Roster::player_of(entity) == Some(me) =>
            {
                self.note(EventKind::Shot { player: me, weapon: LIGHTNING_GUN });
            }
            _ => {}
        }
    }

    fn hear(&mut self, Sound { entity, index, origin, .. }: Sound) {
        let row = usize::from(index).checked_sub(1);
        let Some(&Some(kind)) = row.and_then(|row| self.sounds.get(row)) else { return };
        let player = Roster::player_of(entity);
        self.note(EventKind::Sound { player, kind, origin });
        // The lightning gun hums, so its shots are counted by their beams.
        if let (Some(player), SoundKind::Shot(weapon)) = (player, kind)
            && weapon != LIGHTNING_GUN
        {
            self.note(EventKind::Shot { player, weapon });
        }
    }

    fn read(&mut self, level: u8, line: &str) {
        if level == print_level::OBITUARY
            && let Some(Obituary { victim: Some(victim), killer, cause, .. }) =
                Obituary::parse(line, &self.roster.names())
        {
            self.note(EventKind::Death { victim, killer, cause });
        }
        if level == print_level::HIGH {
            self.readiness.read(line, self.roster.name(self.me));
            self.votes.read(line, &self.roster);
        }
        if level == print_level::CHAT {
            self.flood_warnings += u32::from(line.starts_with("FloodProt: You can't talk"));
            if let Some((sender, text)) = self.roster.team_message(self.me, line)
                && self.news.team_messages.len() < MAX_NEWS
            {
                self.news.team_messages.push((sender, text.into()));
            }
        }
    }

    fn note(&mut self, event: EventKind) {
        if self.news.events.len() < MAX_NEWS {
            self.news.events.push(event);
        }
    }
}
