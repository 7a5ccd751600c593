//! Small maps, puppets, and questions to ask of a recording.

use fragmime_arena::{Entrant, MatchSettings, Start, play_alone, play_match};
use fragmime_core::*;
use fragmime_testkit::maps;
use fragmime_world::World;
use std::{cell::OnceCell, rc::Rc};

pub type Corners = ([i32; 3], [i32; 3]);

/// A room 4096 by 2048 and 640 high, with its floor at 0.
pub struct Stage {
    brushes: String,
    entities: String,
    spawns: Vec<Vec2>,
    world: OnceCell<Rc<World>>,
    pub rules: Rules,
    pub seed: u64,
}

impl Stage {
    pub fn empty() -> Self {
        Self {
            brushes: maps::shell([-2048, -1024, 0], [2048, 1024, 640], "stone"),
            entities: String::new(),
            spawns: Vec::new(),
            world: OnceCell::new(),
            rules: Rules { game: Game::QuakeWorld, mode: 1, teams: false, powerups: true },
            seed: 1,
        }
    }

    /// The first player at the origin, and the second `distance` to the east, face to face.
    pub fn facing(distance: i32) -> Self {
        Self::empty().spawn([0, 0, 24], 0).spawn([distance, 0, 24], 180)
    }

    pub fn game(self, game: Game) -> Self {
        Self { rules: Rules { game, ..self.rules }, ..self }
    }

    pub fn mode(self, mode: u8) -> Self {
        Self { rules: Rules { mode, ..self.rules }, ..self }
    }

    pub fn without_powerups(self) -> Self {
        Self { rules: Rules { powerups: false, ..self.rules }, ..self }
    }

    pub fn spawn(mut self, at: [i32; 3], yaw: i32) -> Self {
        self.spawns.push(Vec2::new(at[0] as f32, at[1] as f32));
        self.point("info_player_deathmatch", at, &format!("angle={yaw}"))
    }

    pub fn block(mut self, (min, max): Corners, texture: &str) -> Self {
        self.brushes += &maps::block(min, max, texture);
        self
    }

    /// An item that the first player takes at once.
    pub fn gift(self, class: &str, keys: &str) -> Self {
        self.point(class, [0, 0, 24], keys)
    }

    /// `keys` is like `wait=2 target=gate size=8,8,8`.
    pub fn point(self, class: &str, [x, y, z]: [i32; 3], keys: &str) -> Self {
        self.entity(class, &format!("{keys} origin={x},{y},{z}"), "")
    }

    pub fn solid(self, class: &str, (min, max): Corners, keys: &str) -> Self {
        self.entity(class, keys, &maps::block(min, max, "metal"))
    }

    fn entity(mut self, class: &str, keys: &str, brushes: &str) -> Self {
        let pairs = Vec::from_iter(keys.split_whitespace().map(|pair| pair.replace(',', " ")));
        let pairs = Vec::from_iter(pairs.iter().map(|pair| pair.split_once('=').unwrap()));
        self.entities += &maps::entity(class, &pairs, brushes);
        self
    }

    pub fn world(&self) -> Rc<World> {
        self.world
            .get_or_init(|| maps::world("stage", &self.brushes, &self.entities).into())
            .clone()
    }

    pub fn settings(&self, seconds: f32) -> MatchSettings {
        MatchSettings { rules: self.rules, duration_ms: (seconds * 1000.0) as u32, seed: self.seed }
    }

    /// `script` is given the row of the spawn point at which the player began. The result's
    /// players are in that order too.
    pub fn play_teams(
        &self,
        seconds: f32,
        teams: &[&str],
        script: impl Fn(usize, &Observation) -> Command + Sync,
    ) -> Played {
        let mut seen = vec![Vec::<Observation>::new(); teams.len()];
        let spawns = &self.spawns;
        let role = |first: &Observation| {
            let distance = |&row: &usize| spawns[row].distance(first.body.origin.xy()) as u32;
            (0..spawns.len()).min_by_key(distance).unwrap()
        };
        let entrants = seen.iter_mut().zip(teams).map(|(seen, team)| {
            entrant(team, |observation| {
                seen.push(observation.clone());
                script(role(&seen[0]), observation)
            })
        });
        let world = self.world();
        let under = world.under(self.rules.game).unwrap();
        let recording =
            play_match(under, &self.settings(seconds), entrants.collect(), &mut |_| {}).unwrap();
        seen.sort_by_key(|seen| role(&seen[0]));
        Played { world, recording, seen }
    }

    pub fn play(
        &self,
        seconds: f32,
        script: impl Fn(usize, &Observation) -> Command + Sync,
    ) -> Played {
        self.play_teams(seconds, &vec![""; self.spawns.len()], script)
    }

    /// One player, who begins at `origin` and faces east.
    pub fn alone(
        &self,
        seconds: f32,
        origin: Vec3,
        inventory: Inventory,
        script: impl FnMut(&Observation) -> Command + Send,
    ) -> Recording {
        let start = Start { body: Body::at(origin), view: Angles::default(), inventory };
        play_alone(&self.world(), &self.settings(seconds), Puppet(script), &start).unwrap()
    }

    /// The first player follows the script, and the others stand still.
    pub fn solo(&self, seconds: f32, script: impl Fn(&Observation) -> Command + Sync) -> Played {
        self.play(seconds, |role, seen| if role == 0 { script(seen) } else { idle(seen) })
    }
}

struct Puppet<F>(F);

impl<F: FnMut(&Observation) -> Command + Send> Agent for Puppet<F> {
    fn act(&mut self, observation: &Observation) -> Command {
        self.0(observation)
    }
}

pub fn entrant<'a>(
    team: &str,
    act: impl FnMut(&Observation) -> Command + Send + 'a,
) -> Entrant<'a> {
    Entrant { name: "puppet".into(), team: team.into(), agent: Box::new(Puppet(act)) }
}

pub fn idle(seen: &Observation) -> Command {
    Command::idle(seen.view)
}

pub fn run(seen: &Observation) -> Command {
    Command { forward: 400, ..idle(seen) }
}

pub fn fire(seen: &Observation, weapon: WeaponId) -> Command {
    Command { fire: true, weapon: Some(weapon), ..idle(seen) }
}

/// One shot, at the first tick from `time_ms`.
pub fn fire_at(seen: &Observation, weapon: WeaponId, time_ms: u32) -> Command {
    if (time_ms..time_ms + TICK_MS).contains(&seen.time_ms) {
        fire(seen, weapon)
    } else {
        idle(seen)
    }
}

pub fn pitched(command: Command, pitch: f32) -> Command {
    Command { view: Angles { pitch, ..command.view }, ..command }
}

/// Questions name players by the spawn point at which they began.
pub struct Played {
    pub world: Rc<World>,
    pub recording: Recording,
    pub seen: Vec<Vec<Observation>>,
}

impl Played {
    pub fn id(&self, role: usize) -> PlayerId {
        self.seen[role][0].me
    }

    pub fn frags(&self, role: usize) -> i32 {
        self.recording.player(self.id(role)).frags
    }

    pub fn at(&self, role: usize, time_ms: u32) -> &Observation {
        &self.seen[role][(time_ms / TICK_MS) as usize]
    }

    pub fn last(&self, role: usize) -> &Observation {
        self.seen[role].last().unwrap()
    }

    pub fn times(&self, wanted: impl Fn(EventKind) -> bool) -> Vec<u32> {
        let events = self.recording.events.iter();
        events.filter(|event| wanted(event.kind)).map(|event| event.time_ms).collect()
    }

    pub fn sounds(&self, sound: SoundKind) -> Vec<u32> {
        self.times(|event| matches!(event, EventKind::Sound { kind, .. } if kind == sound))
    }

    pub fn pickups(&self, kind: ItemKind) -> Vec<u32> {
        self.times(|event| matches!(event, EventKind::Pickup { item, .. } if item == kind))
    }

    /// The time and amount of each wound of that cause.
    pub fn wounds(&self, role: usize, by: Cause) -> Vec<(u32, i16)> {
        let wound = |event: &Event| match event.kind {
            EventKind::Damage { victim, amount, cause, .. } => {
                (victim == self.id(role) && cause == by).then_some((event.time_ms, amount))
            }
            _ => None,
        };
        self.recording.events.iter().filter_map(wound).collect()
    }

    pub fn amounts(&self, role: usize, by: Cause) -> Vec<i16> {
        self.wounds(role, by).iter().map(|wound| wound.1).collect()
    }

    pub fn deaths(&self, role: usize) -> Vec<(Option<PlayerId>, Cause)> {
        let death = |event: &Event| match event.kind {
            EventKind::Death { victim, killer, cause } if victim == self.id(role) => {
                Some((killer, cause))
            }
            _ => None,
        };
        self.recording.events.iter().filter_map(death).collect()
    }

    pub fn offset(&self, mover: usize, time_ms: u32) -> Vec3 {
        self.recording.movers[mover].offset_at(time_ms).unwrap()
    }
}

#[track_caller]
pub fn assert_near(actual: impl Into<f64>, expected: impl Into<f64>, tolerance: impl Into<f64>) {
    let (actual, expected, tolerance) = (actual.into(), expected.into(), tolerance.into());
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

#[track_caller]
pub fn quantile(mut values: Vec<f32>, share: f32) -> f32 {
    assert!(values.len() >= 20, "only {} values", values.len());
    values.sort_by(f32::total_cmp);
    values[(values.len() as f32 * share) as usize]
}
