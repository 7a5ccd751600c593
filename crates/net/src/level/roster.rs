//! Who is on the server, and where each was last shown.

use fragmime_arena::Figure;
use fragmime_core::{PlayerId, Vec3};
use fragmime_demo::quakeworld::codec::{PlayerUpdate, SLOTS};
use fragmime_demo::quakeworld::text::Info;

/// A line of the scoreboard.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// Plain text, but chosen by a stranger.
    pub name: String,
    /// Likewise. Empty in a game without teams.
    pub team: String,
    pub frags: i32,
    /// By its own account.
    pub is_bot: bool,
}

/// A player as one packet showed them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Showing {
    /// The last of our commands that had run.
    pub ack: u32,
    pub alive: bool,
    pub figure: Figure,
}

#[derive(Debug, Default)]
struct Seat {
    info: Info,
    frags: i32,
    shown: Option<Showing>,
}

/// Players are numbered by their slots.
#[derive(Debug, Default)]
pub(crate) struct Roster([Seat; SLOTS]);

impl Roster {
    pub fn player_of(entity: u16) -> Option<PlayerId> {
        entity.checked_sub(1).filter(|&slot| usize::from(slot) < SLOTS).map(PlayerId)
    }

    pub fn introduce(&mut self, slot: u8, info: Info) {
        self.change(slot, |seat| seat.info = info);
    }

    pub fn set_key(&mut self, slot: u8, key: &[u8], value: &[u8]) {
        self.change(slot, |seat| seat.info.set(key, value));
    }

    pub fn set_frags(&mut self, slot: u8, frags: i32) {
        self.change(slot, |seat| seat.frags = frags);
    }

    pub fn show(&mut self, update: &PlayerUpdate, is_eyes: bool, ack: u32) {
        let figure = Figure {
            id: PlayerId(update.slot.into()),
            origin: Vec3::from_array(update.origin.map(Option::unwrap_or_default)),
            velocity: update.velocity.unwrap_or_default(),
            crouched: false,
            powerups: PlayerUpdate::powerups(update.effects.unwrap_or(0), is_eyes),
        };
        let showing = Showing { ack, alive: !update.dead, figure };
        self.change(update.slot, |seat| seat.shown = Some(showing));
    }

    fn change(&mut self, slot: u8, change: impl FnOnce(&mut Seat)) {
        self.0.get_mut(usize::from(slot)).map(change);
    }

    pub fn shown(&self, player: PlayerId) -> Option<Showing> {
        self.0.get(player.index())?.shown
    }

    /// The living, other than `me`, in the last packet that showed `me`.
    pub fn around(&self, me: PlayerId) -> impl Iterator<Item = Figure> {
        let ack = self.shown(me).map(|own| own.ack);
        let showings = self.0.iter().filter_map(|seat| seat.shown);
        showings
            .filter(move |it| Some(it.ack) == ack && it.alive && it.figure.id != me)
            .map(|it| it.figure)
    }

    pub fn name(&self, player: PlayerId) -> &str {
        self.key(player, "name")
    }

    pub fn is_spectator(&self, player: PlayerId) -> bool {
        self.0.get(player.index()).is_some_and(|seat| seat.info.is_on("*spectator"))
    }

    /// For each slot, whether it is of the team of `me`.
    pub fn teammates(&self, me: PlayerId) -> impl Iterator<Item = bool> {
        let team = self.key(me, "team");
        self.0.iter().map(move |seat| !team.is_empty() && seat.info.get("team") == team)
    }

    fn key(&self, player: PlayerId, key: &str) -> &str {
        self.0.get(player.index()).map_or("", |seat| seat.info.get(key))
    }

    fn playing(&self) -> impl Iterator<Item = (PlayerId, &Seat)> {
        let plays =
            |seat: &Seat| !seat.info.get("name").is_empty() && !seat.info.is_on("*spectator");
        (0..).map(PlayerId).zip(&self.0).filter(move |(_, seat)| plays(seat))
    }

    /// Longest first.
    pub fn names(&self) -> Vec<(&str, PlayerId)> {
        let mut names = Vec::from_iter(self.playing().map(|(id, _)| (self.name(id), id)));
        names.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        names
    }

    /// The players who are not marked as bots.
    pub fn people(&self) -> impl Iterator<Item = PlayerId> {
        self.playing().filter(|(_, seat)| !seat.info.is_on("*bot")).map(|it| it.0)
    }

    pub fn are_teammates(&self, me: PlayerId, other: PlayerId) -> bool {
        other != me && self.teammates(me).nth(other.index()) == Some(true)
    }

    /// The teammate who said this line to the team, and what they said.
    pub fn team_message<'a>(&self, me: PlayerId, line: &'a str) -> Option<(PlayerId, &'a str)> {
        let names = self.0.iter().map(|seat| seat.info.get("name"));
        // Somebody called "(ann)" can say to everybody what looks like a team message of ann's.
        if names.filter_map(|name| line.strip_prefix(name)).any(|rest| rest.starts_with(':')) {
            return None;
        }
        let said = |(name, id)| {
            Some((id, line.strip_prefix('(')?.strip_prefix(name)?.strip_prefix("): ")?))
        };
        self.names().into_iter().find_map(said).filter(|it| self.are_teammates(me, it.0))
    }

    pub fn has_teammate(&self, me: PlayerId) -> bool {
        self.playing().any(|(id, _)| self.are_teammates(me, id))
    }

    pub fn standings(&self, has_teams: bool) -> Vec<Standing> {
        let standing = |(id, seat): (_, &Seat)| Standing {
            name: self.name(id).into(),
            team: if has_teams { seat.info.get("team") } else { "" }.into(),
            frags: seat.frags,
            is_bot: seat.info.is_on("*bot"),
        };
        let mut standings = Vec::from_iter(self.playing().map(standing));
        standings.sort_by_key(|standing| std::cmp::Reverse(standing.frags));
        standings
    }
}
