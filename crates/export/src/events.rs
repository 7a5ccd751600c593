//! A row for each event. A kind fills only the columns that it has.

use crate::column::{Column, unless_empty};
use crate::level::{self, Level, Row};
use fragmime_core::{
    Cause, Event, EventKind, ImpactKind, ItemKind, PlayerId, SoundKind, Vec3, WeaponId,
};
use std::ops::Range;

pub(crate) struct Happening<'a> {
    level: &'a Level<'a>,
    time_ms: u32,
    /// Of damage, without the overkill.
    loss: Option<i16>,
    facts: Facts,
}

#[derive(Default)]
struct Facts {
    kind: &'static str,
    detail: Option<&'static str>,
    player: Option<PlayerId>,
    attacker: Option<PlayerId>,
    weapon: Option<WeaponId>,
    item: Option<ItemKind>,
    amount: Option<i16>,
    splash: Option<bool>,
    frags: Option<i32>,
    place: Option<Vec3>,
    end: Option<Vec3>,
}

pub(crate) fn rows<'a>(level: &'a Level<'a>, rows: Range<usize>) -> Vec<Happening<'a>> {
    let row = |(&Event { time_ms, kind }, &loss)| Happening {
        level,
        time_ms,
        loss,
        facts: Facts::of(kind),
    };
    let losses = level.recording.losses();
    level.recording.events[rows.clone()].iter().zip(&losses[rows]).map(row).collect()
}

impl Facts {
    fn of(event: EventKind) -> Self {
        let by = |kind, player| Self { kind, player: Some(player), ..Self::default() };
        match event {
            EventKind::Shot { player, weapon } => {
                Self { weapon: Some(weapon), ..by("shot", player) }
            }
            EventKind::Damage { victim, attacker, amount, cause, splash, from } => Self {
                attacker,
                amount: Some(amount),
                splash: Some(splash),
                place: from,
                ..by("damage", victim).caused_by(cause)
            },
            EventKind::Pickup { player, item, origin } => {
                Self { item: Some(item), place: Some(origin), ..by("pickup", player) }
            }
            EventKind::Death { victim, killer, cause } => {
                Self { attacker: killer, ..by("death", victim).caused_by(cause) }
            }
            EventKind::Score { player, frags } => {
                Self { frags: Some(frags), ..by("score", player) }
            }
            EventKind::Spawn { player } => by("spawn", player),
            EventKind::Teleport { player } => by("teleport", player),
            EventKind::Sound { player, kind, origin } => {
                Self { player, place: Some(origin), ..Self::sound(kind) }
            }
            EventKind::Impact { kind, origin } => Self {
                kind: "impact",
                detail: Some(impact_name(kind)),
                place: Some(origin),
                ..Self::default()
            },
            EventKind::Beam { player, start, end } => {
                Self { place: Some(start), end: Some(end), ..by("beam", player) }
            }
        }
    }

    fn caused_by(self, cause: Cause) -> Self {
        let detail = match cause {
            Cause::Weapon(weapon) => {
                return Self { detail: Some("weapon"), weapon: Some(weapon), ..self };
            }
            Cause::Discharge => "discharge",
            Cause::Lava => "lava",
            Cause::Slime => "slime",
            Cause::Drowning => "drowning",
            Cause::Fall => "fall",
            Cause::Telefrag => "telefrag",
            Cause::Crushed => "crushed",
            Cause::Trigger => "trigger",
            Cause::GaveUp => "gave_up",
            Cause::Unknown => "unknown",
        };
        Self { detail: Some(detail), ..self }
    }

    fn sound(sound: SoundKind) -> Self {
        let of = |detail| Self { kind: "sound", detail: Some(detail), ..Self::default() };
        match sound {
            SoundKind::Shot(weapon) => Self { weapon: Some(weapon), ..of("shot") },
            SoundKind::Pickup(item) => Self { item: Some(item), ..of("pickup") },
            SoundKind::ItemReturn => of("item_return"),
            SoundKind::Jump => of("jump"),
            SoundKind::Land => of("land"),
            SoundKind::Pain => of("pain"),
            SoundKind::Death => of("death"),
            SoundKind::Water => of("water"),
            SoundKind::Teleport => of("teleport"),
            SoundKind::Mover => of("mover"),
            SoundKind::Bounce => of("bounce"),
            SoundKind::Footstep => of("footstep"),
        }
    }
}

fn impact_name(impact: ImpactKind) -> &'static str {
    match impact {
        ImpactKind::Explosion => "explosion",
        ImpactKind::Pellets => "pellets",
        ImpactKind::Nail => "nail",
        ImpactKind::Blood => "blood",
        ImpactKind::TeleportFlash => "teleport_flash",
        ImpactKind::Bolt => "bolt",
        ImpactKind::Plasma => "plasma",
    }
}

impl<'a> Row<'a> for Happening<'a> {
    fn level(&self) -> &'a Level<'a> {
        self.level
    }

    fn time_ms(&self) -> u32 {
        self.time_ms
    }

    fn id(&self) -> Option<PlayerId> {
        self.facts.player
    }
}

type EventColumn<'a> = Column<'a, Happening<'a>>;

pub(crate) fn columns<'a>() -> Vec<EventColumn<'a>> {
    let own = [
        EventColumn::text("kind", |it| Some(it.facts.kind.into())).required(),
        EventColumn::text("detail", |it| Some(it.facts.detail?.into())),
        EventColumn::integer("attacker", |it| Some(it.facts.attacker?.0.into())),
        EventColumn::text("attacker_name", |it| unless_empty(&it.person(it.facts.attacker)?.name)),
        EventColumn::text("attacker_team", |it| unless_empty(&it.person(it.facts.attacker)?.team)),
        EventColumn::text("weapon", |it| Some(it.game().weapon(it.facts.weapon?).name.into())),
        EventColumn::text("item", |it| Some(it.game().item(it.facts.item?).name.into())),
        EventColumn::integer("amount", |it| Some(it.loss?.into())),
        EventColumn::flag("splash", |it| it.facts.splash),
        EventColumn::integer("frags", |it| it.facts.frags),
        EventColumn::float("x", |it| Some(it.facts.place?.x)),
        EventColumn::float("y", |it| Some(it.facts.place?.y)),
        EventColumn::float("z", |it| Some(it.facts.place?.z)),
        EventColumn::float("end_x", |it| Some(it.facts.end?.x)),
        EventColumn::float("end_y", |it| Some(it.facts.end?.y)),
        EventColumn::float("end_z", |it| Some(it.facts.end?.z)),
        EventColumn::integer("raw_amount", |it| Some(it.facts.amount?.into())),
        EventColumn::flag("inferred", |it| {
            it.loss.and(it.person(it.id())).map(|it| it.damage_is_inferred)
        }),
    ];
    level::columns().into_iter().chain(own).collect()
}
