use crate::stage::*;
use fragmime_core::{quakeworld::*, *};

fn sees_other(stage: Stage) -> bool {
    !stage.solo(0.2, idle).last(0).players.is_empty()
}

#[test]
fn the_view_is_116_degrees_wide() {
    let at = |x, y| Stage::empty().spawn([0, 0, 24], 0).spawn([x, y, 24], 0);
    assert!(sees_other(at(500, 750)) && sees_other(at(500, -750)));
    assert!(!sees_other(at(500, 900)) && !sees_other(at(-500, 0)));
}

#[test]
fn walls_and_doors_hide_but_a_head_shows() {
    let screen = |height| ([400, -200, 0], [416, 200, height]);
    assert!(!sees_other(Stage::facing(500).block(screen(60), "stone")));
    assert!(!sees_other(Stage::facing(500).solid("func_door", screen(60), "targetname=shut")));
    assert!(sees_other(Stage::facing(500).block(screen(44), "stone")));
    assert!(sees_other(Stage::facing(500).block(screen(60), "*water")));
}

#[test]
fn the_ring_hides_except_close_by() {
    let ringed = |x| Stage::facing(x).point("item_artifact_invisibility", [x, 0, 24], "");
    assert!(!sees_other(ringed(500)) && sees_other(ringed(150)));
    assert!(sees_other(ringed(500).point("item_artifact_super_damage", [500, 0, 24], "")));
}

#[test]
fn a_touch_from_behind_is_felt() {
    let played = Stage::facing(-200).solo(2.0, |seen| Command { forward: -400, ..idle(seen) });
    assert!(played.at(0, 200).players.is_empty());
    assert_eq!(played.last(0).players[0].id, played.id(1));
}

#[test]
fn sounds_carry_1000_units_through_walls() {
    let heard = |distance, role: usize| {
        let stage = Stage::facing(distance).block(([400, -1024, 0], [416, 1024, 640]), "stone");
        let played = stage.solo(1.0, |seen| fire_at(seen, SHOTGUN, 500));
        let sounds = played.seen[role].iter().flat_map(|seen| &seen.sounds);
        sounds.filter(|s| s.kind == SoundKind::Shot(SHOTGUN)).map(|s| s.source).collect::<Vec<_>>()
    };
    assert_eq!(heard(990, 1), [SoundSource::Opponent]);
    assert!(heard(1010, 1).is_empty());
    assert_eq!(heard(1010, 0), [SoundSource::Own]);
}

#[test]
fn damage_is_felt_deaths_are_announced_and_corpses_are_not_players() {
    let played = Stage::facing(100).solo(4.0, |seen| fire(seen, SHOTGUN));
    let felt = played.at(1, 13).damage.unwrap();
    assert_eq!((felt.amount, felt.from.unwrap().x), (24, 0.0));
    assert!(played.at(0, 13).damage.is_none() && played.at(1, 13).fired.is_none());
    let news = played.seen[0].iter().find(|seen| !seen.opponents_died.is_empty()).unwrap();
    assert!(news.opponents_died == [played.id(1)] && news.players.is_empty());
}

#[test]
fn items_in_view_are_noticed_several_times_a_second() {
    let played = Stage::facing(600)
        .point("item_armor1", [300, 100, 24], "")
        .point("item_armor2", [600, 0, 24], "")
        .point("item_armorInv", [-300, 0, 24], "")
        .solo(1.2, idle);
    let noticed = |row| {
        let items = played.seen[0][1..81].iter().flat_map(|seen| &seen.items);
        items.filter(|item| item.spot == Some(row)).map(|item| item.present).collect::<Vec<_>>()
    };
    assert_eq!([0, 1, 2].map(noticed), [vec![true; 5], vec![false; 5], vec![]]);
}

#[test]
fn projectiles_and_movers_are_known_only_in_view() {
    let door = ([1040, -64, 0], [1056, 64, 128]);
    let stage = Stage::facing(1000).mode(4).solid("func_door", door, "angle=-1");
    let played = stage.play(2.0, |role, seen| match (role, seen.time_ms) {
        (0, ..1300) => Command::idle(Angles::new(0.0, 180.0)),
        (0, _) => Command::idle(Angles::default()),
        _ => fire_at(seen, ROCKET_LAUNCHER, 1000),
    });
    let (away, turned) = (played.at(0, 1300), played.at(0, 1550));
    assert!(away.projectiles.is_empty() && away.mover_offsets[0].z == 0.0);
    assert_near(turned.projectiles[0].velocity.x, -1000.0, 0.1);
    assert_eq!(turned.mover_offsets[0].z, 120.0);
    assert_eq!(played.at(1, 1300).mover_offsets[0].z, 120.0, "a near one is heard");
}
#[test]
fn only_teammates_get_the_overlay_and_reports() {
    let mut stage =
        Stage::empty().spawn([0, 0, 24], 0).spawn([-300, 0, 24], 180).spawn([0, 600, 24], 90);
    stage.rules.teams = true;
    let report = TeamReport { topic: Topic::Enemy, spot: 0 };
    let says = |_, seen: &Observation| Command {
        report: (seen.me == PlayerId(0) && seen.time_ms == 130).then_some(report),
        ..idle(seen)
    };
    let played = stage.play_teams(1.0, &["red", "red", "blue"], says);
    let seen_by = |id| played.seen.iter().find(|seen| seen[0].me == PlayerId(id)).unwrap();
    let heard = |id| Vec::from_iter(seen_by(id).iter().flat_map(|seen| seen.reports.clone()));
    assert_eq!([0, 1, 2].map(heard), [vec![], vec![(PlayerId(0), report)], vec![]]);

    let shown =
        |id| Vec::from_iter(seen_by(id).iter().filter_map(|it| it.overlay.clone()).flatten());
    assert!(shown(2).is_empty() && (2..=3).contains(&shown(1).len()));
    let inventory = shown(1)[0].inventory.unwrap();
    assert_eq!((shown(1)[0].id, inventory.health, inventory.ammo(SHELLS)), (PlayerId(0), 100, 0));
}
