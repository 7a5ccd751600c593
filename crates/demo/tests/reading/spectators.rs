//! A spectator's first-person demo, with a camera that follows one player and then the other.

use crate::common::qwd::{packet, sign_on};
use fragmime_core::quakeworld::{ROCKET_LAUNCHER, ROCKETS};
use fragmime_core::{EventKind, PlayerId, Recording, Viewpoint};
use fragmime_demo::read;

const FIRST: PlayerId = PlayerId(0);
const SECOND: PlayerId = PlayerId(1);
const SWITCH_MS: u32 = 4000;
const HURT_MS: u32 = 6000;
const ROCKET_MS: u32 = 7000;
const LENGTH_MS: u32 = 8000;
const PING_MS: u32 = 100;

#[derive(Clone, Copy, PartialEq)]
enum Camera {
    /// The client's own, which is sent its target's stats.
    Chase,
    /// A mod's, which prints their health instead.
    Mod,
    Free,
}

/// In 1/65536 of a turn.
fn yaw(slot: u8, time_ms: u32) -> u16 {
    (time_ms * 2 + u32::from(slot) * 20_000) as u16
}

fn place(slot: u8, time_ms: u32) -> Vec<u8> {
    [time_ms as i16, i16::from(slot) * 4000, 0].map(i16::to_le_bytes).concat()
}

fn health(slot: u8, time_ms: u32) -> u8 {
    [100, if time_ms < HURT_MS { 60 } else { 45 }][usize::from(slot)]
}

fn spectated(camera: Camera) -> Recording {
    let mut opening = sign_on();
    let own_slot = opening.windows(5).position(|it| it == b"\x01Yard").unwrap();
    opening[own_slot] = 0x82;
    opening.extend(b"\x2e\x01weapons/sgun1.wav\0\0\0");
    let mut bytes = packet(0.0, 1, 0, &opening);
    for time_ms in (20..LENGTH_MS).step_by(20) {
        let target = u8::from(time_ms >= SWITCH_MS);
        let at = place(if camera == Camera::Mod { target } else { 5 }, time_ms);
        let mut messages = [&[42, 2, 0, 0][..], &at, &[0]].concat();
        for slot in [0, 1] {
            let view = [&[0, 0x80][..], &yaw(slot, time_ms).to_le_bytes(), &[13]].concat();
            messages.extend([&[42, slot, 2, 0][..], &place(slot, time_ms), &view].concat());
        }
        let told = health(u8::from(time_ms >= SWITCH_MS + PING_MS), time_ms);
        match camera {
            Camera::Chase => messages.extend([3, 0, told, 3, 15, 1]),
            Camera::Mod if time_ms % 100 == 0 => {
                messages.extend(format!("\x1a\n\nhealth {told:3}  red armor 20 \nname\0").bytes());
            }
            _ => {}
        }
        if time_ms == ROCKET_MS {
            messages.extend([&[6, 16, 0, 2][..], &place(1, time_ms)].concat());
        }
        let seconds = time_ms as f32 / 1000.0;
        bytes.extend(packet(seconds, time_ms, 0, &messages));
        let own_yaw = match camera {
            Camera::Chase => yaw(target, time_ms),
            Camera::Mod => yaw(target, time_ms) & 0xff00,
            Camera::Free => yaw(2, time_ms),
        };
        let view = [0.0, f32::from(own_yaw) * 360.0 / 65536.0, 0.0].map(f32::to_le_bytes);
        let head = [&seconds.to_le_bytes()[..], &[0, 20, 0, 0, 0]].concat();
        bytes.extend([&head[..], view.as_flattened(), &[0; 20]].concat());
    }
    read(&bytes).unwrap().levels.remove(0)
}

#[test]
fn each_player_is_followed_while_the_camera_is_with_them() {
    for camera in [Camera::Chase, Camera::Mod] {
        let level = spectated(camera);
        assert_eq!(
            (level.viewpoint, level.followed()),
            (Viewpoint::Spectator, vec![FIRST, SECOND])
        );
        let healths =
            |time_ms| [FIRST, SECOND].map(|id| Some(level.inventory_at(id, time_ms)?.health));
        assert_eq!(healths(2000), [Some(100), None]);
        assert_eq!(healths(SWITCH_MS + PING_MS / 2), [None, None], "the stats are the first's");
        assert_eq!(healths(5000), [None, Some(60)]);
        assert_eq!(healths(HURT_MS), [None, Some(45)]);
        assert!(level.counts(FIRST, 2000) && !level.counts(FIRST, 5000));
        assert_eq!(level.player(FIRST).track.len(), 399, "they are still seen as an opponent");
    }
}

#[test]
fn a_switch_of_target_is_no_damage_but_a_loss_of_health_is() {
    let level = spectated(Camera::Chase);
    let hurts = level.events.iter().filter_map(|event| match event.kind {
        EventKind::Damage { victim, amount, .. } => Some((event.time_ms, victim, amount)),
        _ => None,
    });
    assert_eq!(Vec::from_iter(hurts), [(HURT_MS, SECOND, 15)]);
}

#[test]
fn without_stats_a_player_owns_what_they_go_on_to_fire() {
    let level = spectated(Camera::Mod);
    let [before, after] = [5000, ROCKET_MS].map(|ms| *level.inventory_at(SECOND, ms).unwrap());
    assert!(before.can_fire(level.rules, ROCKET_LAUNCHER) && before.armour == 20);
    assert_eq!((after.weapon, after.ammo(ROCKETS)), (ROCKET_LAUNCHER, 0));
    assert!(!level.inventory_at(FIRST, 2000).unwrap().weapons.contains(ROCKET_LAUNCHER));
}

#[test]
fn a_free_camera_follows_nobody() {
    assert_eq!(spectated(Camera::Free).followed(), []);
}
