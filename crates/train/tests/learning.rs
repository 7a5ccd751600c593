//! Each layer learns: bots trained on two scripted teachers of one match differ as the teachers do.

use fragmime_arena::{Entrant, MatchSettings, play_match};
use fragmime_bot::{Bot, BotPlayer, Decision, Layer};
use fragmime_core::quakeworld::{RED_ARMOUR, YELLOW_ARMOUR};
use fragmime_core::{
    Agent, Command, EventKind, Game, ItemKind, Observation, PlayerId, Recording, Rules, SoundKind,
};
use fragmime_nav::Role;
use fragmime_scripted::scripted;
use fragmime_train::{Practice, TrainSettings, practise, train_on};
use fragmime_world::World;
use std::sync::LazyLock;

const RULES: Rules = Rules { game: Game::QuakeWorld, mode: 3, teams: false, powerups: false };
const TEACHERS: [&str; 2] = ["rocketeer", "zapper"];
const BOTH: [PlayerId; 2] = [PlayerId(0), PlayerId(1)];

static WORLD: LazyLock<World> = LazyLock::new(|| {
    World::load(include_bytes!("../../../maps/millrace.map"), "millrace").unwrap()
});
static DEMO: LazyLock<Recording> = LazyLock::new(|| {
    play(TEACHERS.map(|name| scripted(name, &WORLD, RULES, 1).unwrap()), RULES, 300)
});
static PUPILS: LazyLock<[Bot; 2]> = LazyLock::new(|| TEACHERS.map(pupil_of));
static DUEL: LazyLock<Recording> = LazyLock::new(|| duel(&PUPILS, RULES, 600));

/// By cloning alone, as practice has its own ideas of where to go and what to fire.
fn pupil_of(teacher: &str) -> Bot {
    let mut base = Bot::base().clone();
    base.policy.network = base.anchor.network.clone();
    base.policy.preference = base.anchor.preference.clone();
    let mut settings = TrainSettings { base: Some(&base), ..Default::default() };
    settings.config.practice.hours = 0.0;
    train_on(&[("demo", &DEMO)], &WORLD, Some(teacher), &settings).unwrap().0
}

fn play<const N: usize>(agents: [Box<dyn Agent + '_>; N], rules: Rules, seconds: u32) -> Recording {
    let entrant = |(slot, agent)| Entrant {
        name: format!("{} {slot}", TEACHERS[slot % 2]),
        team: format!("side {}", slot * 2 / N),
        agent,
    };
    let entrants = agents.into_iter().enumerate().map(entrant).collect();
    play_match(
        &WORLD,
        &MatchSettings { rules, duration_ms: seconds * 1000, seed: 1 },
        entrants,
        &mut |_| {},
    )
    .unwrap()
}

fn duel(bots: &[Bot; 2], rules: Rules, seconds: u32) -> Recording {
    let stages = bots.each_ref().map(|bot| bot.stage(&WORLD, rules).unwrap());
    play([0, 1].map(|slot| Box::new(stages[slot].player(slot as u64)) as _), rules, seconds)
}

fn without(layer: Layer) -> [Bot; 2] {
    PUPILS.clone().map(|bot| bot.without(&[layer]))
}

/// The rocketeer's circuit is on the upper floor, and the zapper's below.
fn time_upstairs(played: &Recording) -> [f32; 2] {
    BOTH.map(|player| {
        let track = &played.player(player).track;
        track.origin.iter().filter(|origin| origin.z > 128.0).count() as f32 / track.len() as f32
    })
}

fn jumps_a_minute(played: &Recording, jumper: PlayerId) -> f32 {
    let is_jump = |kind| matches!(kind, EventKind::Sound { player, kind: SoundKind::Jump, .. } if player == Some(jumper));
    played.events.iter().filter(|event| is_jump(event.kind)).count() as f32 * 60_000.0
        / played.duration_ms as f32
}

/// Shows each tick's decisions to `watch`.
struct Watched<'a, F>(BotPlayer<'a>, F);

impl<F: FnMut(&Observation, Vec<Decision>) + Send> Agent for Watched<'_, F> {
    fn act(&mut self, seen: &Observation) -> Command {
        let command = self.0.act(seen);
        (self.1)(seen, self.0.decisions());
        command
    }
}

#[test]
fn strategy_takes_its_own_teachers_routes_and_armour() {
    let [rocketeer, zapper] = time_upstairs(&DUEL);
    assert!(rocketeer > 1.4 * zapper, "{rocketeer} {zapper}");
    let [rocketeer, zapper] = BOTH.map(|player| {
        let pickups = DUEL.tally(player).pickups;
        ["ra", "ya"].map(|name| pickups.get(name).copied().unwrap_or(0))
    });
    assert!(rocketeer[0] > zapper[0] && zapper[1] > rocketeer[1], "{rocketeer:?} {zapper:?}");

    let armours = |played: &Recording| {
        let pickups = BOTH.map(|player| played.tally(player).pickups);
        pickups.iter().flat_map(|it| [it.get("ra"), it.get("ya")]).flatten().sum::<u32>()
    };
    assert!(armours(&duel(&without(Layer::Strategy), RULES, 600)) < armours(&DUEL));
}

#[test]
fn the_field_leans_toward_the_teachers_armour() {
    let potential_at = |bot: &Bot, wanted: ItemKind| {
        let is_it = |node: &fragmime_nav::Node| matches!(node.role, Role::Item { kind, .. } if kind == wanted);
        let node = bot.maps[0].graph.nodes.iter().position(is_it).unwrap();
        let fields = bot.stage(&WORLD, RULES).unwrap().fields();
        fields.iter().map(|field| field.potential[node] * field.time_share).sum::<f32>()
    };
    let [rocketeer, zapper] = PUPILS
        .each_ref()
        .map(|bot| potential_at(bot, RED_ARMOUR) - potential_at(bot, YELLOW_ARMOUR));
    assert!(rocketeer + 0.5 < zapper, "{rocketeer} {zapper}");
}

#[test]
fn an_unarmed_bot_fetches_its_teachers_weapon() {
    for (player, weapon) in BOTH.into_iter().zip(["rl", "lg"]) {
        let is_it = |kind| matches!(kind, EventKind::Pickup { player: taker, item, .. } if taker == player && RULES.game.item(item).name == weapon);
        let first = DUEL.events.iter().find(|event| is_it(event.kind)).map(|event| event.time_ms);
        assert!(first.is_some_and(|time_ms| time_ms < 30_000), "{weapon} at {first:?}");
    }
}

#[test]
fn reaction_leans_to_its_own_teachers_weapon_and_hits() {
    let played = duel(&PUPILS, Rules { mode: 4, ..RULES }, 300);
    let tallies = BOTH.map(|player| played.tally(player));
    let [rocketeer, zapper] =
        tallies.each_ref().map(|it| it.shots["rl"] as f32 / it.shots["lg"] as f32);
    assert!(rocketeer > 2.0 * zapper, "{tallies:?}");
    for (tally, own) in tallies.iter().zip(["rl", "lg"]) {
        assert!(tally.hits[own] * 10 > tally.shots[own], "{tally:?}");
    }
    let played = duel(&without(Layer::Reaction), RULES, 30);
    assert!(BOTH.iter().all(|&player| played.tally(player).hits.is_empty()));
}

#[test]
fn motion_hops_if_its_teacher_did() {
    let [rocketeer, zapper] = BOTH.map(|player| jumps_a_minute(&DUEL, player));
    assert!(
        rocketeer > 2.0 * zapper && rocketeer > jumps_a_minute(&DEMO, BOTH[0]) / 2.0,
        "{rocketeer} {zapper}"
    );
}

#[test]
fn the_layers_decide_side_by_side_and_each_channel_has_one_winner() {
    let stages = PUPILS.each_ref().map(|bot| bot.stage(&WORLD, RULES).unwrap());
    let mut winners = Vec::new();
    let watch = |_: &Observation, decisions: Vec<Decision>| {
        winners.push(Vec::from_iter(
            decisions.iter().filter(|it| it.won).map(|it| (it.channel, it.layer)),
        ));
    };
    play([Box::new(Watched(stages[0].player(0), watch)), Box::new(stages[1].player(1))], RULES, 90);
    assert!(winners.iter().all(|tick| tick.windows(2).all(|pair| pair[0].0 != pair[1].0)));
    let happened = |wanted: &[(&str, &str)]| {
        winners.iter().any(|tick| wanted.iter().all(|winner| tick.contains(winner)))
    };
    assert!(happened(&[
        ("goal", "strategy"),
        ("move", "motion"),
        ("look", "reaction"),
        ("fire", "reaction")
    ]));
}

#[test]
fn a_bot_hurts_its_opponents_and_not_its_teammate() {
    let rules = Rules { teams: true, mode: 4, ..RULES };
    let stage = PUPILS[1].stage(&WORLD, rules).unwrap();
    let played = play([0, 1, 2, 3].map(|seed| Box::new(stage.player(seed)) as _), rules, 90);
    let mut hits = [0; 2];
    for event in &played.events {
        if let EventKind::Damage { victim, attacker: Some(attacker), .. } = event.kind {
            hits[usize::from(played.are_teammates(victim, attacker))] += 1;
        }
    }
    assert!(hits[0] > 100 && hits[0] > 20 * hits[1], "{hits:?}");
}

#[test]
fn practice_makes_a_clone_better_at_getting_about() {
    let mut settings = TrainSettings::default();
    (settings.config.reaction.hidden, settings.config.practice.hours) = (vec![32], 0.0);
    let clone = train_on(&[("demo", &DEMO)], &WORLD, None, &settings).unwrap().0;
    let mut rounds = Vec::new();
    let practice = Practice { worlds: &[&WORLD], hours: 7.0, seed: 0 };
    let better = practise(&clone, &practice, &mut |_, round| {
        rounds.push(round.rate(round.goals_reached));
        std::ops::ControlFlow::Continue(())
    });
    let (first, last) = (&rounds[..3], &rounds[rounds.len() - 3..]);
    assert!(last.iter().sum::<f32>() > 1.05 * first.iter().sum::<f32>(), "{rounds:?}");
    assert_eq!(better.unwrap().anchor, clone.anchor);
}
