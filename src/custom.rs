//! Layers that users write.

use fragmime_bot::{UserBids, UserLayer};
use fragmime_core::{Command, Observation, Rules, Vec3, WeaponId};
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// What a movement key that is fully pressed asks for.
const KEY_SPEED: f32 = 400.0;

/// A layer of your own, which [`Bot::with_layer`](crate::Bot::with_layer) puts beside the learned ones.
///
/// Each tick every layer may bid for the bot's goal, keys, view, trigger and weapon, and the arbiter
/// gives each of those to its highest bid. A layer that bids for nothing changes nothing.
///
/// ```
/// use fragmime::{Bids, CustomLayer, Situation};
///
/// /// Fights only with some armour on.
/// #[derive(Clone)]
/// struct Cautious;
///
/// impl CustomLayer for Cautious {
///     fn bid(&mut self, now: &Situation, bids: &mut Bids) {
///         if now.armour() < 50 {
///             bids.hold_fire();
///         }
///     }
/// }
/// ```
pub trait CustomLayer: Clone + Send + Sync + 'static {
    /// Is called every 13 ms of the game while the bot is alive. A bid lasts for that one tick.
    fn bid(&mut self, now: &Situation, bids: &mut Bids);
}

/// What the bot perceives in one tick. It sees no more than a person would.
///
/// Points are in map units, with z up. Weapons and items go by their short names, such as `rl` and `ra`.
#[derive(Debug)]
pub struct Situation<'a> {
    seen: &'a Observation,
    rules: Rules,
}

impl Situation<'_> {
    /// Since the match began.
    pub fn time_s(&self) -> f64 {
        f64::from(self.seen.time_ms) / 1000.0
    }

    /// Where the bot is.
    pub fn position(&self) -> [f32; 3] {
        self.seen.body.origin.into()
    }

    /// In map units a second.
    pub fn velocity(&self) -> [f32; 3] {
        self.seen.body.velocity.into()
    }

    /// 100 is full.
    pub fn health(&self) -> i32 {
        self.seen.inventory.health.into()
    }

    /// The points of armour worn.
    pub fn armour(&self) -> i32 {
        self.seen.inventory.armour.into()
    }

    /// The weapon in hand.
    pub fn weapon(&self) -> &'static str {
        self.rules.game.weapon(self.seen.inventory.weapon).name
    }

    /// Whether the bot owns that weapon and has ammunition for it.
    pub fn can_fire(&self, weapon: &str) -> bool {
        weapon_named(self.rules, weapon)
            .is_some_and(|id| self.seen.inventory.can_fire(self.rules, id))
    }

    /// Where the opponents in view are.
    pub fn opponents(&self) -> impl Iterator<Item = [f32; 3]> {
        self.seen.players.iter().filter(|it| !it.teammate).map(|it| it.origin.into())
    }

    /// The items noticed in this tick, and where they lie. One in view is noticed several times a second.
    pub fn items(&self) -> impl Iterator<Item = (&'static str, [f32; 3])> {
        let game = self.rules.game;
        self.seen.items.iter().filter(|it| it.present).map(move |it| {
            let spec = game.item(it.kind);
            (spec.name, (it.origin + spec.touch.centre()).into())
        })
    }
}

/// A layer's bids in one tick.
///
/// The learned layers bid with priorities from 0 to 4: 1 for ordinary goals and moves, 3 for the aim in a
/// fight and 4 during a practised jump. Your layer wins a tie. A bid that holds no finite numbers is ignored.
pub struct Bids<'a> {
    bids: UserBids<'a>,
    now: &'a Situation<'a>,
}

impl Bids<'_> {
    /// The goal. The bot finds its own way there, and moves and fights on the way as it has learned to.
    pub fn go_to(&mut self, point: [f32; 3], priority: f32) {
        if let Some(point) = finite(point) {
            self.bids.go_to(point, priority);
        }
    }

    /// The movement keys, from -1 to 1 and relative to the present view. Nothing checks that they are safe.
    pub fn press(&mut self, forward: f32, right: f32, jump: bool, priority: f32) {
        if finite([forward, right, 0.0]).is_some() {
            let [forward, side] =
                [forward, right].map(|it| (it.clamp(-1.0, 1.0) * KEY_SPEED) as i16);
            let keys = Command { forward, side, jump, ..Command::idle(self.now.seen.view) };
            self.bids.press(keys, priority);
        }
    }

    /// The view. It turns at once, so a layer that is to look human moves the point smoothly.
    pub fn look_at(&mut self, point: [f32; 3], priority: f32) {
        let body = self.now.seen.body;
        let eye = self.now.rules.game.posed_eye(body.origin, body.crouched);
        if let Some(point) = finite(point) {
            self.bids.look_at(eye, point, priority);
        }
    }

    /// The weapon, by its short name. One that the bot cannot fire is ignored.
    pub fn select(&mut self, weapon: &str, priority: f32) {
        if let Some(id) = weapon_named(self.now.rules, weapon).filter(|_| self.now.can_fire(weapon))
        {
            self.bids.select(id, priority);
        }
    }

    /// Pulls the trigger, unless the bot finds the shot unsafe for itself or a teammate.
    pub fn fire(&mut self) {
        self.bids.fire();
    }

    /// Vetoes every shot but that of a rocket jump.
    pub fn hold_fire(&mut self) {
        self.bids.hold_fire();
    }
}

impl fmt::Debug for Bids<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Bids").finish_non_exhaustive()
    }
}

fn finite(point: [f32; 3]) -> Option<Vec3> {
    Some(Vec3::from(point)).filter(|point| point.length_squared().is_finite())
}

fn weapon_named(rules: Rules, name: &str) -> Option<WeaponId> {
    rules.game.weapon_ids().find(|&id| rules.game.weapon(id).name == name)
}

type Instantiate = dyn Fn(Rules) -> UserLayer + Send + Sync;

/// Makes a fresh copy of a layer for each player. It only clones, so a panic leaves it sound.
#[derive(Clone)]
pub(crate) struct LayerFactory(Arc<AssertUnwindSafe<Box<Instantiate>>>);

impl LayerFactory {
    pub fn new(layer: impl CustomLayer) -> Self {
        Self(Arc::new(AssertUnwindSafe(Box::new(move |rules| {
            let mut layer = layer.clone();
            Box::new(move |seen, bids| {
                let now = Situation { seen, rules };
                layer.bid(&now, &mut Bids { bids, now: &now });
            })
        }))))
    }

    pub fn instantiate(&self, rules: Rules) -> UserLayer {
        (self.0.0)(rules)
    }
}
