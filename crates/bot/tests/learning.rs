//! Each layer learns: bots trained on two scripted teachers of one match come out as different as the teachers.

use fragmime_arena::{Entrant, MatchSettings, play_match};
use fragmime_bot::{Bot, BotPlayer, Config, Decision, Layer, Material, TrainSettings, train};
use fragmime_core::quakeworld::{RED_ARMOUR, YELLOW_ARMOUR};
use fragmime_core::{
    Agent, Command, EventKind, Game, ItemKind, Observation, PlayerId, Recording, Rules, SoundKind,
};
use fragmime_nav::Role;
use fragmime_scripted::scripted;
use fragmime_world::World;
use std::sync::LazyLock;

const RULES: Rules = Rules { game: Game::QuakeWorld, mode: 3, teams: false, powerups: false };
const TEACHERS: [&str; 2] = ["rocketeer", "zapper"];
const BOTH: [PlayerId; 2] = [PlayerId(0), PlayerId(1)];

static WORLD: LazyLock<World> = LazyLock::new(|| {
    World::load(include_bytes!("../../../maps/millrace.map"), "millrace").unwrap()
});
static LESSON: LazyLock<Recording> = LazyLock::new(|| {
    play(TEACHERS.map(|name| scripted(name, &WORLD, RULES, 1).unwrap()), RULES, 300)
});
static PUPILS: LazyLock<[Bot; 2]> = LazyLock::new(|| TEACHERS.map(pupil_of));
static DUEL: LazyLock<Recording> = LazyLock::new(|| duel(&PUPILS, RULES, 180));

fn pupil_of(teacher: &str) -> Bot {
    let material = Material::gather(&[("lesson", &LESSON)], &WORLD, Some(teacher)).unwrap();
    let config = Config::from_toml("reaction.hidden = [32]\nmotion.primitives = 100").unwrap();
    train(&material, &WORLD, &TrainSettings { config, ..Default::default() }, &|_, _| {}).unwrap().0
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
    assert!(rocketeer > 0.55 && zapper < 0.35, "{rocketeer} {zapper}");
    let [rocketeer, zapper] = BOTH.map(|player| {
        let pickups = DUEL.tally(player).pickups;
        ["ra", "ya"].map(|name| pickups.get(name).copied().unwrap_or(0))
    });
    assert!(
        rocketeer[0] > 2 * rocketeer[1] && zapper[1] > 2 * zapper[0],
        "{rocketeer:?} {zapper:?}"
    );

    let [rocketeer, zapper] = time_upstairs(&duel(&without(Layer::Strategy), RULES, 120));
    assert!(rocketeer - zapper < 0.25, "without strategy: {rocketeer} {zapper}");
}

#[test]
fn the_field_is_lowest_toward_the_teachers_armour() {
    let potential_at = |bot: &Bot, wanted: ItemKind| {
        let is_it = |node: &fragmime_nav::Node| matches!(node.role, Role::Item { kind, .. } if kind == wanted);
        let node = bot.graph().nodes.iter().position(is_it).unwrap();
        let fields = bot.stage(&WORLD, RULES).unwrap().fields();
        fields.iter().map(|field| field.potential[node] * field.time_share).sum::<f32>()
    };
    let [rocketeer, zapper] = PUPILS
        .each_ref()
        .map(|bot| potential_at(bot, RED_ARMOUR) - potential_at(bot, YELLOW_ARMOUR));
    assert!(rocketeer < 0.0 && zapper > 0.0, "{rocketeer} {zapper}");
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
fn reaction_fires_its_own_teachers_weapon_though_it_has_both_and_hits() {
    let played = duel(&PUPILS, Rules { mode: 4, ..RULES }, 120);
    for (player, [own, other]) in BOTH.into_iter().zip([["rl", "lg"], ["lg", "rl"]]) {
        let tally = played.tally(player);
        let refire_ms =
            |name| RULES.game.weapons().iter().find(|spec| spec.name == name).unwrap().refire_ms;
        let firing_ms = |name| tally.shots.get(name).copied().unwrap_or(0) * refire_ms(name);
        assert!(firing_ms(own) > 4 * firing_ms(other) && firing_ms(own) > 3000, "{tally:?}");
        assert!(tally.hits[own] * 10 > tally.shots[own], "{tally:?}");
    }
    let played = duel(&without(Layer::Reaction), RULES, 30);
    assert!(BOTH.iter().all(|&player| played.tally(player).hits.is_empty()));
}

#[test]
fn motion_hops_if_its_teacher_did() {
    let [rocketeer, zapper] = BOTH.map(|player| jumps_a_minute(&DUEL, player));
    assert!(
        rocketeer > 2.0 * zapper && rocketeer > jumps_a_minute(&LESSON, BOTH[0]) / 2.0,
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
    assert!(happened(&[("move", "motion"), ("look", "motion")]));
}

#[test]
fn a_bot_does_not_fight_its_teammate() {
    let rules = Rules { teams: true, mode: 4, ..RULES };
    let stage = PUPILS[1].stage(&WORLD, rules).unwrap();
    let (mut opponent_ms, mut alone_with_a_teammate) = (0, 0);
    let watch = |seen: &Observation, decisions: Vec<Decision>| {
        if seen.players.iter().any(|player| !player.teammate) {
            opponent_ms = seen.time_ms;
        } else if !seen.players.is_empty() && seen.time_ms > opponent_ms + 1000 {
            alone_with_a_teammate += 1;
            assert!(
                !decisions
                    .iter()
                    .any(|it| it.layer == "reaction" && matches!(it.channel, "look" | "fire")),
                "{decisions:?}"
            );
        }
    };
    let other = |seed| Box::new(stage.player(seed)) as Box<dyn Agent>;
    play([Box::new(Watched(stage.player(0), watch)), other(1), other(2), other(3)], rules, 60);
    assert!(alone_with_a_teammate > 50, "{alone_with_a_teammate}");
}
