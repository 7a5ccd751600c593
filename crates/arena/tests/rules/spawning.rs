use crate::stage::*;
use fragmime_core::*;

/// Kills whoever stands at x.
fn with_pit(stage: Stage, x: i32) -> Stage {
    stage.solid("trigger_hurt", ([x - 20, -20, 0], [x + 20, 20, 50]), "dmg=200")
}

#[test]
fn only_somebody_who_has_just_spawned_guards_a_spawn_point() {
    let mut stage = with_pit(Stage::facing(500), 0);
    let mut telefrags = |respawn_ms: u32| {
        let is_telefrag = |&seed: &u64| {
            stage.seed = seed;
            let played =
                stage.solo(2.8, |seen| Command { jump: seen.time_ms > respawn_ms, ..idle(seen) });
            played.deaths(1) == [(Some(played.id(0)), Cause::Telefrag)]
        };
        (0..40).filter(is_telefrag).count() as u32
    };
    assert_eq!(telefrags(2550), 0);
    assert_near(telefrags(2610), 20, 9);
}

/// How often a lone player, who dies at once, comes back at the same one of so many points.
fn share_of_repeats(points: i32) -> f32 {
    let point = |stage: Stage, row| stage.spawn([row * 300, 0, 24], 0);
    let everywhere = ([-100, -100, 0], [2000, 100, 100]);
    let stage =
        (0..points).fold(Stage::empty(), point).solid("trigger_hurt", everywhere, "dmg=200");
    let inventory = Inventory { health: 100, ..Inventory::default() };
    let recording = stage.alone(600.0, Vec3::Z * 24.0, inventory, |seen| Command {
        fire: seen.time_ms / TICK_MS % 2 == 1,
        ..idle(seen)
    });
    let track = &recording.players[0].track;
    let risen = (1..track.len()).filter(|&row| track.alive[row] && !track.alive[row - 1]);
    let places: Vec<f32> = risen.map(|row| track.origin[row].x).collect();
    assert!(places.len() > 500);
    places.windows(2).filter(|pair| pair[0] == pair[1]).count() as f32 / places.len() as f32
}

#[test]
fn the_same_point_twice_is_drawn_again_once_unless_there_are_only_two() {
    assert_near(share_of_repeats(3), 1.0 / 9.0, 0.04);
    assert_near(share_of_repeats(2), 0.5, 0.06);
}
