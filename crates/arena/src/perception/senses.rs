//! The filter from a scene to what one player can know of it.

use super::scene::{Figure, Scene, Viewer};
use super::sight::{FieldOfView, Sight};
use fragmime_core::{
    Event, EventKind, FeltDamage, Game, HeardSound, Inventory, ItemKind, Observation, PlayerId,
    Powerup, Recording, SeenItem, SeenPlayer, SoundSource, TICK_MS, TeamStatus, Vec3,
};
use fragmime_world::{Solid, Space, World};

/// Where a sound of ordinary attenuation has faded to nothing.
const HEARING_RANGE: f32 = 1000.0;
/// How far away the eyes of an invisible player can be made out.
const INVISIBLE_RANGE: f32 = 200.0;
const TOUCH_MARGIN: f32 = 2.0;
/// Items and movers this near are noticed without looking at them.
const NEAR_ITEM: f32 = 80.0;
const NEAR_MOVER: f32 = 160.0;
/// Each item, and each mover that has been lost from view, is looked for once in this many ticks.
const ROUND: u32 = 16;
/// KTX renews its team overlay about twice a second.
const OVERLAY_TICKS: u32 = 38;

pub struct Senses<'a> {
    world: &'a World,
    game: Game,
    me: PlayerId,
    teammates: Vec<bool>,
    /// The movers where they truly are, to block sight.
    solids: Vec<Solid>,
    true_offsets: Vec<Vec3>,
    perceived_offsets: Vec<Vec3>,
    /// The movers that are not where they were last perceived.
    lost: Vec<bool>,
    last_tick: Option<u32>,
}

impl<'a> Senses<'a> {
    /// Takes only the rules and the teams from `recording`.
    pub fn new(recording: &Recording, world: &'a World, me: PlayerId) -> Self {
        let mut senses = Self::of(world, recording.rules.game, me);
        senses.set_teammates(recording.player_ids().map(|id| recording.are_teammates(me, id)));
        senses
    }

    /// With no teammates.
    pub fn of(world: &'a World, game: Game, me: PlayerId) -> Self {
        let offsets = world.layout().rest_offsets();
        Self {
            world,
            game,
            me,
            teammates: Vec::new(),
            solids: world.layout().solids(&offsets),
            lost: vec![false; offsets.len()],
            true_offsets: offsets.clone(),
            perceived_offsets: offsets,
            last_tick: None,
        }
    }

    /// For each player in turn.
    pub fn set_teammates(&mut self, is_teammate: impl Iterator<Item = bool>) {
        self.teammates.clear();
        self.teammates.extend(is_teammate);
    }

    /// `events` is what has happened since the last observation.
    pub fn observe<'e>(
        &mut self,
        scene: &Scene,
        viewer: &Viewer,
        events: impl IntoIterator<Item = &'e Event>,
    ) -> Observation {
        if self.true_offsets != scene.mover_offsets {
            self.true_offsets.clone_from(&scene.mover_offsets);
            self.solids = self.world.layout().solids(&scene.mover_offsets);
        }
        let sight = Sight {
            field: FieldOfView::new(
                self.game.posed_eye(viewer.body.origin, viewer.body.crouched),
                viewer.view,
            ),
            space: Space { world: self.world, solids: &self.solids },
        };
        let projectiles = scene.flights.iter().map(|flight| flight.projectile);
        let mut observation = Observation {
            time_ms: scene.time_ms,
            me: self.me,
            alive: viewer.alive,
            body: viewer.body,
            view: viewer.view,
            relocated: viewer.relocated,
            inventory: viewer.inventory,
            players: self.players(scene, viewer, &sight),
            projectiles: projectiles.filter(|projectile| sight.sees(projectile.origin)).collect(),
            items: self.items(scene, &sight),
            mover_offsets: self.mover_offsets(scene, &sight),
            overlay: self.overlay(scene),
            reports: scene.reports.iter().filter(|it| self.is_teammate(it.0)).copied().collect(),
            ..Observation::default()
        };
        for event in events {
            self.notice(event.kind, &mut observation);
        }
        self.perceived_offsets.clone_from(&observation.mover_offsets);
        for (row, lost) in self.lost.iter_mut().enumerate() {
            *lost = self.perceived_offsets[row] != self.true_offsets[row];
        }
        self.last_tick = Some(scene.time_ms / TICK_MS);
        observation
    }

    fn is_teammate(&self, player: PlayerId) -> bool {
        self.teammates.get(player.index()) == Some(&true) && player != self.me
    }

    fn overlay(&self, scene: &Scene) -> Option<Vec<TeamStatus>> {
        let period = |tick: u32| tick / OVERLAY_TICKS;
        let is_due = self.last_tick.map(period) != Some(period(scene.time_ms / TICK_MS));
        let shown = |status: &TeamStatus| TeamStatus {
            inventory: status.inventory.map(|it| Inventory { ammo: Default::default(), ..it }),
            ..*status
        };
        let teammates = scene.statuses.iter().filter(|it| self.is_teammate(it.id));
        (is_due && !scene.statuses.is_empty()).then(|| teammates.map(shown).collect())
    }

    fn players(&self, scene: &Scene, viewer: &Viewer, sight: &Sight) -> Vec<SeenPlayer> {
        let shape = |crouched| self.game.posed_box(crouched);
        let reach =
            shape(viewer.body.crouched).moved(viewer.body.origin).grown(Vec3::splat(TOUCH_MARGIN));
        let perceived = |figure: &&Figure| {
            let body = shape(figure.crouched).moved(figure.origin);
            let cloaked = is_cloaked(figure) && sight.distance_to(figure.origin) > INVISIBLE_RANGE;
            figure.id != self.me && (reach.overlaps(body) || !cloaked && sight.sees_body(body))
        };
        let seen = |figure: &Figure| SeenPlayer {
            id: figure.id,
            teammate: self.is_teammate(figure.id),
            origin: figure.origin,
            velocity: figure.velocity,
            crouched: figure.crouched,
            powerups: figure.powerups,
        };
        scene.figures.iter().filter(perceived).map(seen).collect()
    }

    /// Whether a row's turn to be looked for has come since the last observation.
    fn has_turn(&self, scene: &Scene, row: usize) -> bool {
        let tick = scene.time_ms / TICK_MS;
        self.last_tick.is_none_or(|last| (tick + row as u32) % ROUND < tick.saturating_sub(last))
    }

    fn items(&self, scene: &Scene, sight: &Sight) -> Vec<SeenItem> {
        let has_turn = |row| self.has_turn(scene, row);
        let noticed = |kind: ItemKind, origin: Vec3| {
            let middle = origin + self.game.item(kind).touch.centre();
            (sight.field.contains(middle) || sight.distance_to(middle) < NEAR_ITEM)
                && sight.reaches(middle)
        };
        let mut items = Vec::new();
        for (row, spot) in self.world.layout().items.iter().enumerate() {
            if has_turn(row) && noticed(spot.kind, spot.origin) {
                let (kind, origin, present) = (spot.kind, spot.origin, scene.spots[row]);
                items.push(SeenItem { spot: Some(row), kind, origin, present });
            }
        }
        for pack in scene.packs.iter().filter(|p| has_turn(0) && noticed(p.kind, p.origin)) {
            items.push(SeenItem {
                spot: None,
                kind: pack.kind,
                origin: pack.origin,
                present: true,
            });
        }
        items
    }

    /// A belief is put right by seeing the mover, or by seeing that it is not where it was.
    fn mover_offsets(&self, scene: &Scene, sight: &Sight) -> Vec<Vec3> {
        let mut offsets = self.perceived_offsets.clone();
        for (row, (believed, &actual)) in offsets.iter_mut().zip(&scene.mover_offsets).enumerate() {
            let looks = !self.lost[row] || self.has_turn(scene, row);
            let perceived = |offset| {
                let place = self.world.layout().movers[row].bounds.moved(offset);
                sight.distance_to_box(place) < NEAR_MOVER
                    || looks && sight.sees_place_of(row, place)
            };
            if *believed != actual && (perceived(actual) || perceived(*believed)) {
                *believed = actual;
            }
        }
        offsets
    }

    fn notice(&self, event: EventKind, observation: &mut Observation) {
        match event {
            EventKind::Sound { player, kind, origin } => {
                let source = self.source(player);
                let distance = origin.distance(observation.body.origin);
                if source == SoundSource::Own || distance < HEARING_RANGE {
                    observation.sounds.push(HeardSound { kind, origin, source });
                }
            }
            EventKind::Damage { victim, amount, from, .. } if victim == self.me && amount > 0 => {
                let felt = observation.damage.get_or_insert(FeltDamage { amount: 0, from });
                felt.amount = felt.amount.saturating_add(amount);
                felt.from = from.or(felt.from);
            }
            EventKind::Shot { player, weapon } if player == self.me => {
                observation.fired = Some(weapon);
            }
            EventKind::Death { victim, .. } if victim != self.me && !self.is_teammate(victim) => {
                observation.opponents_died.push(victim);
            }
            _ => {}
        }
    }

    fn source(&self, player: Option<PlayerId>) -> SoundSource {
        match player {
            None => SoundSource::World,
            Some(player) if player == self.me => SoundSource::Own,
            Some(player) if self.is_teammate(player) => SoundSource::Teammate,
            Some(_) => SoundSource::Opponent,
        }
    }
}

/// The glow of another powerup gives an invisible player away.
fn is_cloaked(figure: &Figure) -> bool {
    let has = |powerup| figure.powerups.contains(powerup);
    has(Powerup::Invisibility) && !has(Powerup::Damage) && !has(Powerup::Invulnerability)
}
