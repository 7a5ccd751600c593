//! Checks a player's recorded buttons and weapon keys against what they were seen to do, and
//! rebuilds those that do not explain it. Some clients record no fire button, and the Qizmo proxy
//! repeats a stale weapon key in every command.
//!
//! A button that was down before fewer than 90% of the shots or jumps that are heard is rebuilt. Fire is
//! held from the command that the server answered with the shot, and on through shots at the weapon's rate.

use crate::sightings::inventory_changes;
use fragmime_core::{Command, EventKind, Player, PlayerId, Recording, SoundKind, WeaponId};
use std::ops::RangeInclusive;

/// Where states are not paired with commands, a deed shows this long after its command.
const LEAD_MS: u32 = 26;
/// A press is looked for this far before its deed, as sounds are held back with choked packets.
const SEARCH_MS: u32 = 400;
const CLICK_MS: u32 = 65;
/// Shots this soon after the weapon was ready again come from a held button.
const HELD_SLACK_MS: u32 = 50;
/// A record is kept if it explains this share of the deeds.
const TRUSTED_SHARE: f32 = 0.9;

/// The commands of which one did something.
type Rows = RangeInclusive<usize>;

/// `recording.events` must be complete.
pub(super) fn mend(recording: &mut Recording) {
    for id in recording.player_ids() {
        if recording.player(id).commands.command.is_empty() {
            continue;
        }
        let Deeds { shots, jumps, switches } = Deeds::of(recording, id);
        let game = recording.rules.game;
        let player = &mut recording.players[id.index()];
        if !explains(player, shots.iter().map(|shot| &shot.0), |command| command.fire) {
            rebuild_fire(player, &shots, |weapon| game.weapon(weapon).refire_ms);
        }
        if !explains(player, jumps.iter(), |command| command.jump) {
            rebuild_jumps(player, &jumps);
        }
        if !has_true_weapon_keys(&player.commands.command, switches.len()) {
            rebuild_weapons(player, switches.iter().chain(&shots));
        }
    }
}

#[derive(Default)]
struct Deeds {
    shots: Vec<(Rows, WeaponId)>,
    jumps: Vec<Rows>,
    /// To a weapon that was already owned, from one that was still loaded.
    switches: Vec<(Rows, WeaponId)>,
}

impl Deeds {
    fn of(recording: &Recording, id: PlayerId) -> Self {
        let (player, mut deeds) = (recording.player(id), Self::default());
        for event in &recording.events {
            let rows = || commands_behind(player, event.time_ms);
            match event.kind {
                EventKind::Shot { player, weapon } if player == id => {
                    deeds.shots.extend(rows().map(|rows| (rows, weapon)));
                }
                EventKind::Sound { player, kind: SoundKind::Jump, .. } if player == Some(id) => {
                    deeds.jumps.extend(rows());
                }
                _ => {}
            }
        }
        for (time_ms, before, after) in inventory_changes(recording, id) {
            if before.weapon != after.weapon
                && before.health > 0
                && before.weapons == after.weapons
                && after.can_fire(recording.rules, before.weapon)
            {
                let rows = commands_behind(player, time_ms);
                deeds.switches.extend(rows.map(|rows| (rows, after.weapon)));
            }
        }
        deeds
    }
}

/// Those that the server ran for the frame at `time_ms`. `None` where no commands were recorded.
fn commands_behind(Player { track, commands, .. }: &Player, time_ms: u32) -> Option<Rows> {
    let row = track.row_at(time_ms)?;
    // Packets that arrive together have one time.
    let earlier = track.row_at(track.time_ms[row].saturating_sub(1)).unwrap_or(row);
    if let Some(last) = track.after_command[row] {
        let first = track.after_command[earlier].map_or(last, |ran| (ran + 1).min(last));
        return Some(first.max(last.saturating_sub(16)) as usize..=last as usize);
    }
    let sent =
        commands.time_ms.partition_point(|&sent| sent + LEAD_MS <= time_ms).checked_sub(1)?;
    (time_ms - commands.time_ms[sent] <= SEARCH_MS).then_some(sent..=sent)
}

/// The commands that led up to a deed, the latest first.
fn leading_to<'a>(player: &'a Player, rows: &Rows) -> impl Iterator<Item = &'a Command> {
    let (times, last) = (&player.commands.time_ms, *rows.end());
    let first = times.partition_point(|&sent| sent + SEARCH_MS < times[last]);
    let until = times.partition_point(|&sent| sent <= times[last] + LEAD_MS);
    player.commands.command.get(first..until).unwrap_or_default().iter().rev().take(512)
}

fn is_trusted(explained: usize, deeds: usize) -> bool {
    explained as f32 >= (TRUSTED_SHARE * deeds as f32).floor().max(deeds.min(1) as f32)
}

fn explains<'a>(
    player: &Player,
    deeds: impl ExactSizeIterator<Item = &'a Rows>,
    is_down: impl Fn(&Command) -> bool,
) -> bool {
    let count = deeds.len();
    is_trusted(deeds.filter(|rows| leading_to(player, rows).any(&is_down)).count(), count)
}

/// A key asks for a weapon once, so one that is in most commands is a proxy's. And a record without
/// any has lost them if weapons changed hands all the same.
fn has_true_weapon_keys(commands: &[Command], switches: usize) -> bool {
    let keyed = commands.iter().filter(|command| command.weapon.is_some()).count();
    keyed * 2 <= commands.len() && (keyed > 0 || switches == 0)
}

fn rebuild_fire(
    player: &mut Player,
    shots: &[(Rows, WeaponId)],
    refire_ms: impl Fn(WeaponId) -> u32,
) {
    let (times, commands) = (&player.commands.time_ms, &mut player.commands.command);
    commands.iter_mut().for_each(|command| command.fire = false);
    let mut held_until = 0;
    for (index, (rows, weapon)) in shots.iter().enumerate() {
        let (first, last) = (*rows.start(), *rows.end());
        let next = shots.get(index + 1).map(|next| times[*next.0.start()]);
        let is_held = |&next_ms: &u32| next_ms <= times[last] + refire_ms(*weapon) + HELD_SLACK_MS;
        let release_ms = next.filter(is_held).unwrap_or(times[first] + CLICK_MS);
        let end = times.partition_point(|&sent| sent < release_ms).max(last + 1).max(held_until);
        commands[first.max(held_until)..end].iter_mut().for_each(|command| command.fire = true);
        held_until = end;
    }
}

/// Presses that are there stay, as swimming uses the button without a sound.
fn rebuild_jumps(player: &mut Player, jumps: &[Rows]) {
    let commands = &mut player.commands.command;
    for rows in jumps {
        commands[rows.clone()].iter_mut().for_each(|command| command.jump = true);
    }
}

/// Asks for a weapon with each command that brought it out or fired it.
fn rebuild_weapons<'a>(player: &mut Player, uses: impl Iterator<Item = &'a (Rows, WeaponId)>) {
    let commands = &mut player.commands.command;
    commands.iter_mut().for_each(|command| command.weapon = None);
    uses.for_each(|(rows, weapon)| commands[*rows.start()].weapon = Some(*weapon));
}
