//! How the bundled bot plays in teams, and at other levels of skill.

use fragmime_arena::{MatchSettings, RecordedMatch, Seat};
use fragmime_bot::{Bot, BotPlayer, Layer};
use fragmime_core::{Agent, Game, PlayerId, Recording, Rules, TeamReport, Topic};
use fragmime_world::World;
use std::sync::LazyLock;

const DUEL: Rules = Rules { game: Game::QuakeWorld, mode: 3, teams: false, powerups: false };
const TEAMS: Rules = Rules { teams: true, ..DUEL };

static WORLD: LazyLock<World> = LazyLock::new(|| {
    World::load(include_bytes!("../../../maps/millrace.map"), "millrace").unwrap()
});

/// With each player's reports, and their times.
fn play(
    mut players: Vec<BotPlayer>,
    rules: Rules,
    minutes: u32,
) -> (Recording, Vec<Vec<(u32, TeamReport)>>) {
    let seat = |at: usize| Seat { name: at.to_string(), team: (at / 2).to_string(), is_bot: true };
    let seats = Vec::from_iter((0..players.len()).map(seat));
    let settings = MatchSettings { rules, duration_ms: minutes * 60_000, seed: 0 };
    let (mut running, mut reports) =
        (RecordedMatch::new(&WORLD, &settings, &seats).unwrap(), vec![Vec::new(); seats.len()]);
    while !running.is_over() {
        running.tick(|seen| {
            let command = players[seen.me.index()].act(seen);
            reports[seen.me.index()].extend(command.report.map(|it| (seen.time_ms, it)));
            command
        });
    }
    (running.so_far(), reports)
}

#[test]
fn a_team_reports_at_a_human_rate_unless_that_layer_is_left_out() {
    let silent = Bot::base().clone().without(&[Layer::Team]);
    let stages = [Bot::base(), &silent].map(|bot| bot.stage(&WORLD, TEAMS).unwrap());
    let players = (0..4).map(|seat| stages[seat / 2].player(seat as u64)).collect();
    let (_, reports) = play(players, TEAMS, 3);
    assert!(reports[2].is_empty() && reports[3].is_empty());
    for own in &reports[..2] {
        assert!(own.windows(2).all(|pair| pair[1].0 - pair[0].0 >= 2500));
        for topic in [Topic::Took, Topic::Enemy, Topic::Need] {
            assert!(own.iter().any(|it| it.1.topic == topic), "no {topic:?} in {own:?}");
        }
    }
    assert!(reports.concat().iter().any(|it| it.1.topic == Topic::Lost));
}

#[test]
fn a_beginner_loses_and_is_slower_but_still_hits() {
    let stage = Bot::base().stage(&WORLD, DUEL).unwrap();
    let (played, reports) = play(vec![stage.player_at(0.1, 0), stage.player(1)], DUEL, 10);
    assert!(reports.concat().is_empty(), "there is nobody to report to");
    let [weak, strong] = [0, 1].map(|id| played.tally(PlayerId(id)));
    assert!(
        strong.kills > 3 * weak.kills && weak.hits.values().sum::<u32>() > 10,
        "{weak:?} {strong:?}"
    );
    let [weak, strong] = [0, 1].map(|id| {
        let speeds = Vec::from_iter(
            played
                .player(PlayerId(id))
                .track
                .velocity
                .iter()
                .flatten()
                .map(|it| it.truncate().length()),
        );
        speeds.iter().sum::<f32>() / speeds.len() as f32
    });
    assert!(weak < strong, "{weak} {strong}");
}
