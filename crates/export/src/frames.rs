//! A row for each player in each frame that shows them.

use crate::column::{Column, unless_empty};
use crate::level::{self, Level, Row};
use fragmime_core::{
    Command, Effect, Game, Inventory, Player, PlayerId, Powerup, Track, Vec3, WeaponId,
};
use std::borrow::Cow;
use std::ops::Range;

/// No command lasts longer, so an older one says nothing about a frame.
const COMMAND_LIFE_MS: u32 = u8::MAX as u32;

pub(crate) struct Frame<'a> {
    level: &'a Level<'a>,
    id: PlayerId,
    player: &'a Player,
    row: usize,
    inventory: Option<&'a Inventory>,
    command: Option<&'a Command>,
    /// Asked for by any command since the player's last frame.
    selected: Option<WeaponId>,
}

/// The rows run through one player's track after another's.
pub(crate) fn rows<'a>(level: &'a Level<'a>, rows: Range<usize>) -> Vec<Frame<'a>> {
    let recording = level.recording;
    let of_player = |id| (0..recording.player(id).track.len()).map(move |row| (id, row));
    let places = recording.player_ids().flat_map(of_player).skip(rows.start).take(rows.len());
    places.map(|(id, row)| Frame::new(level, id, row)).collect()
}

impl<'a> Frame<'a> {
    fn new(level: &'a Level<'a>, id: PlayerId, row: usize) -> Self {
        let player = level.recording.player(id);
        let (times, commands) = (&player.track.time_ms, &player.commands);
        let sent_by = |row: usize| commands.time_ms.partition_point(|&sent| sent <= times[row]);
        let (old, sent) = (row.checked_sub(1).map_or(0, sent_by), sent_by(row));
        let is_recent = |&at: &usize| times[row] - commands.time_ms[at] <= COMMAND_LIFE_MS;
        Self {
            level,
            id,
            player,
            row,
            inventory: level.recording.inventory_at(id, times[row]),
            command: sent.checked_sub(1).filter(is_recent).map(|at| &commands.command[at]),
            selected: (old..sent).rev().find_map(|at| commands.command[at].weapon),
        }
    }

    fn track(&self) -> &'a Track {
        &self.player.track
    }

    fn velocity(&self) -> Option<Vec3> {
        self.track().velocity[self.row]
    }

    fn weapon_name(&self, weapon: WeaponId) -> Option<Cow<'a, str>> {
        Some(self.game().weapon(weapon).name.into())
    }

    fn weapons(&self) -> Option<Cow<'a, str>> {
        let (game, owned) = (self.game(), self.inventory?.weapons);
        let weapons = game.weapon_ids().filter(|&weapon| owned.contains(weapon));
        words(weapons.map(|weapon| game.weapon(weapon).name))
    }

    /// Those that show, and those that only their holder knows of.
    fn powerups(&self) -> Option<Cow<'a, str>> {
        let is_held = |&powerup: &Powerup| {
            self.track().powerups[self.row].contains(powerup)
                || self.inventory.is_some_and(|it| it.powerups.contains(powerup))
        };
        let held = Powerup::ALL.into_iter().filter(is_held);
        words(held.filter_map(|powerup| powerup_name(self.game(), powerup)))
    }

    /// Null in a game that has no such ammunition.
    fn ammo(&self, name: &str) -> Option<i32> {
        let inventory = self.inventory?;
        self.game().items().iter().find_map(|item| match item.effect {
            Effect::Ammo { ammo, .. } if item.name == name => Some(inventory.ammo(ammo).into()),
            _ => None,
        })
    }
}

fn powerup_name(game: Game, powerup: Powerup) -> Option<&'static str> {
    Some(game.items().iter().find(|item| item.effect == Effect::Powerup(powerup))?.name)
}

fn words(names: impl Iterator<Item = &'static str>) -> Option<Cow<'static, str>> {
    unless_empty(Vec::from_iter(names).join(" "))
}

impl<'a> Row<'a> for Frame<'a> {
    fn level(&self) -> &'a Level<'a> {
        self.level
    }

    fn time_ms(&self) -> u32 {
        self.track().time_ms[self.row]
    }

    fn id(&self) -> Option<PlayerId> {
        Some(self.id)
    }
}

type FrameColumn<'a> = Column<'a, Frame<'a>>;

pub(crate) fn columns<'a>() -> Vec<FrameColumn<'a>> {
    [level::columns(), body(), belongings(), hands()].into_iter().flatten().collect()
}

fn body<'a>() -> Vec<FrameColumn<'a>> {
    vec![
        FrameColumn::flag("followed", |it| {
            Some(it.level.recording.is_followed(it.id, it.time_ms()))
        })
        .required(),
        FrameColumn::flag("alive", |it| Some(it.track().alive[it.row])).required(),
        FrameColumn::float("x", |it| Some(it.track().origin[it.row].x)).required(),
        FrameColumn::float("y", |it| Some(it.track().origin[it.row].y)).required(),
        FrameColumn::float("z", |it| Some(it.track().origin[it.row].z)).required(),
        FrameColumn::float("pitch", |it| Some(it.track().view[it.row].pitch)).required(),
        FrameColumn::float("yaw", |it| Some(it.track().view[it.row].yaw)).required(),
        FrameColumn::float("velocity_x", |it| Some(it.velocity()?.x)),
        FrameColumn::float("velocity_y", |it| Some(it.velocity()?.y)),
        FrameColumn::float("velocity_z", |it| Some(it.velocity()?.z)),
        FrameColumn::flag("crouched", |it| Some(it.track().is_crouched(it.row))).required(),
    ]
}

fn belongings<'a>() -> Vec<FrameColumn<'a>> {
    vec![
        FrameColumn::integer("health", |it| Some(it.inventory?.health.into())),
        FrameColumn::integer("armour", |it| Some(it.inventory?.armour.into())),
        FrameColumn::float("armour_share", |it| Some(it.inventory?.armour_share)),
        FrameColumn::text("weapon", |it| it.weapon_name(it.inventory?.weapon)),
        FrameColumn::text("weapons", Frame::weapons),
        FrameColumn::integer("shells", |it| it.ammo("shells")),
        FrameColumn::integer("nails", |it| it.ammo("nails")),
        FrameColumn::integer("bullets", |it| it.ammo("bullets")),
        FrameColumn::integer("grenades", |it| it.ammo("grenades")),
        FrameColumn::integer("rockets", |it| it.ammo("rockets")),
        FrameColumn::integer("cells", |it| it.ammo("cells")),
        FrameColumn::integer("slugs", |it| it.ammo("slugs")),
        FrameColumn::text("powerups", Frame::powerups),
    ]
}

fn hands<'a>() -> Vec<FrameColumn<'a>> {
    vec![
        FrameColumn::integer("move_forward", |it| Some(it.command?.forward.into())),
        FrameColumn::integer("move_side", |it| Some(it.command?.side.into())),
        FrameColumn::integer("move_up", |it| Some(it.command?.up.into())),
        FrameColumn::flag("fire", |it| Some(it.command?.fire)),
        FrameColumn::flag("jump", |it| Some(it.command?.jump)),
        FrameColumn::text("select_weapon", |it| it.weapon_name(it.selected?)),
    ]
}
