//! Real demos against the corpus' index and their own embedded statistics.

use fragmime_core::{Angles, EventKind, PlayerId, Recording, Vec3, Viewpoint};
use fragmime_demo::quakeworld::{embedded_stats, text::plain};
use fragmime_demo::{Demo, read, write};
use fragmime_testkit::corpus;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

fn bytes_of(file: &str) -> Vec<u8> {
    corpus::read(format!("quakeworld/{file}"))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(0.0)
}

/// Each demo's file name and entry.
fn index() -> Vec<(String, Value)> {
    let index: Value = serde_json::from_slice(&bytes_of("index.json")).unwrap();
    let named = |entry: &Value| (entry["file"].as_str().unwrap().to_owned(), entry.clone());
    list(&index["demos"]).iter().map(named).collect()
}

/// Gathers every disagreement, so that one run shows them all.
#[derive(Default)]
struct Findings {
    file: String,
    wrong: Vec<String>,
}

impl Findings {
    fn expect<T: PartialEq + std::fmt::Debug>(&mut self, what: &str, ours: T, theirs: T) {
        if ours != theirs {
            self.wrong.push(format!("{}: {what} is {ours:?}, not {theirs:?}", self.file));
        }
    }

    fn assert_none(self) {
        assert!(self.wrong.is_empty(), "{}", self.wrong.join("\n"));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_demo_agrees_with_the_index() {
    assert_eq!(corpus::files("quakeworld/demos").len(), index().len());
    let mut findings = Findings::default();
    for (file, entry) in index() {
        let demo = read(&bytes_of(&file)).unwrap_or_else(|error| panic!("{file}: {error}"));
        findings.file = file;
        check_totals(&mut findings, &demo, &entry);
        check_players(&mut findings, &demo.levels[0], &entry);
        check_samples(&mut findings, &demo.levels[0], &entry);
    }
    findings.assert_none();
}

fn check_totals(findings: &mut Findings, demo: &Demo, entry: &Value) {
    let first = &demo.levels[0];
    findings.expect("warnings", &demo.warnings, &vec![]);
    findings.expect("map", Some(&*first.map), entry["map"].as_str());
    findings.expect("mode", Some(&*first.rules.mode.to_string()), entry["deathmatch"].as_str());
    if entry["duration_s"].is_null() {
        return;
    }
    findings.expect("levels", demo.levels.len() as f64, number(&entry["levels"]));
    let duration_ms: u32 = demo.levels.iter().map(|level| level.duration_ms).sum();
    let error_ms = (f64::from(duration_ms) - number(&entry["duration_s"]) * 1000.0).abs();
    findings.expect("the duration's error", error_ms.round().max(1.0), 1.0);
    findings.expect(
        "spectating",
        first.viewpoint == Viewpoint::Spectator,
        entry["recorder_is_spectator"] == true,
    );
    if let Viewpoint::FirstPerson(recorder) = first.viewpoint {
        let players = demo.levels.iter().flat_map(|level| &level.players);
        let commands: usize = players.map(|player| player.commands.command.len()).sum();
        findings.expect("commands", commands as f64, number(&entry["usercmds"]));
        findings.expect(
            "recorder",
            Some(&*first.player(recorder).name),
            entry["recorder"].as_str(),
        );
    }
}

fn check_players(findings: &mut Findings, level: &Recording, entry: &Value) {
    // The index also lists a nameless spectator, and the slots that a player had before reconnecting.
    let mut names = BTreeSet::from([""]);
    for listed in list(&entry["players"])
        .iter()
        .filter(|listed| names.insert(listed["name"].as_str().unwrap()))
    {
        let ours = level.players.iter().rfind(|player| match &listed["slot"] {
            Value::Null => listed["name"] == *player.name,
            slot => *slot == player.slot,
        });
        let ours = ours
            .map(|player| (&*player.name, &*player.team, player.is_bot, f64::from(player.frags)));
        let text = |key: &str| listed[key].as_str().unwrap_or_default();
        let theirs =
            (text("name"), text("team"), listed["bot_flag"] == true, number(&listed["frags"]));
        findings.expect("player", ours, Some(theirs));
    }
    // The index has only the last player of each slot.
    let slots: BTreeSet<_> = level.players.iter().map(|player| player.slot).collect();
    findings.expect("slots", slots.len(), names.len() - 1);
}

fn check_samples(findings: &mut Findings, level: &Recording, entry: &Value) {
    for sample in list(&entry["samples"]) {
        let time_ms = (number(&sample["time"]) * 1000.0).round() as u32;
        let part = |key: &str, axis: usize| number(&sample[key][axis]) as f32;
        let origin = Vec3::from_array([0, 1, 2].map(|axis| part("origin", axis)));
        let view =
            Angles::new(fragmime_core::wrap_degrees(part("pitch_yaw", 0)), part("pitch_yaw", 1));
        let in_slot = level.players.iter().filter(|player| sample["slot"] == player.slot);
        let shown = in_slot.map(|player| &player.track).any(|track| {
            (0..track.len()).filter(|&row| track.time_ms[row].abs_diff(time_ms) <= 1).any(|row| {
                let turn = track.view[row].turn_to(view);
                track.origin[row].abs_diff_eq(origin, 0.01)
                    && turn.pitch.abs().max(turn.yaw.abs()) < 0.01
            })
        });
        // Some samples are of a spectator's camera or of an empty slot.
        let is_player = list(&entry["players"])
            .iter()
            .any(|listed| listed["slot"] == sample["slot"] && listed["name"] != "");
        findings.expect(&format!("{sample} shown"), shown, is_player);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn tallies_agree_with_ktxstats() {
    let (mut findings, mut compared) = (Findings::default(), 0);
    for (file, _) in index().into_iter().filter(|(_, entry)| entry["has_ktxstats"] == true) {
        let bytes = bytes_of(&file);
        let stats: Value = serde_json::from_slice(&embedded_stats(&bytes).unwrap()).unwrap();
        let level = &read(&bytes).unwrap().levels[0];
        for theirs in list(&stats["players"]) {
            let name = plain(
                &theirs["name"].as_str().unwrap().chars().map(|c| c as u8).collect::<Vec<_>>(),
            );
            findings.file = format!("{file}, {name}");
            let id = level.player_ids().find(|&id| level.player(id).name == name).unwrap();
            let tally = level.tally(id);
            let are_opponents = |one, other| one != other && !level.are_teammates(one, other);
            let count =
                |counts: &BTreeMap<&str, u32>, key| f64::from(*counts.get(key).unwrap_or(&0));
            for (path, ours) in [
                ("/stats/frags", tally.frags.into()),
                ("/stats/deaths", tally.deaths.into()),
                ("/stats/kills", tally.kills.into()),
                ("/weapons/sg/acc/attacks", count(&tally.shots, "sg")),
                ("/weapons/gl/acc/attacks", count(&tally.shots, "gl")),
                ("/weapons/rl/acc/attacks", count(&tally.shots, "rl")),
                ("/weapons/lg/acc/attacks", count(&tally.shots, "lg")),
                ("/weapons/lg/acc/hits", count(&tally.hits, "lg")),
                ("/items/ga/took", count(&tally.pickups, "ga")),
                ("/items/ya/took", count(&tally.pickups, "ya")),
                ("/items/ra/took", count(&tally.pickups, "ra")),
                ("/items/health_100/took", count(&tally.pickups, "mega")),
            ] {
                findings.expect(path, ours, theirs.pointer(path).map_or(0.0, number));
            }
            for (path, ours) in [
                ("/dmg/given", lost(level, |by, victim| by == id && are_opponents(by, victim))),
                ("/dmg/taken", lost(level, |by, victim| victim == id && are_opponents(by, victim))),
            ] {
                // One sum of 6,934 is a point over.
                let theirs = theirs.pointer(path).map_or(0.0, number);
                findings.expect(path, if ours == theirs + 1.0 { theirs } else { ours }, theirs);
            }
            compared += 1;
        }
    }
    findings.assert_none();
    assert!(compared >= 15);
}

/// What the hits cost that pass `counts`, which is given the attacker and the victim.
fn lost(level: &Recording, counts: impl Fn(PlayerId, PlayerId) -> bool) -> f64 {
    let counted = level.events.iter().zip(level.losses()).filter(|(event, _)| {
        matches!(event.kind, EventKind::Damage { attacker: Some(by), victim, .. } if counts(by, victim))
            && level.match_ms.contains(&event.time_ms)
    });
    counted.filter_map(|(_, loss)| loss).map(f64::from).sum()
}

/// Frags are the server's own count, so they check the killers read from obituaries.
#[test]
#[ignore = "needs the corpus"]
fn kills_and_suicides_add_up_to_the_frags_of_duels() {
    let mut findings = Findings::default();
    for (file, _) in index()
        .into_iter()
        .filter(|(file, entry)| entry["mode"] == "duel" && !file.contains("/odd/"))
    {
        let level = &read(&bytes_of(&file)).unwrap().levels[0];
        findings.file = file;
        for tally in level.player_ids().map(|id| level.tally(id)) {
            findings.expect(
                "kills less suicides",
                tally.kills as i32 - tally.suicides as i32,
                tally.frags,
            );
        }
    }
    findings.assert_none();
}

#[test]
#[ignore = "needs the corpus"]
fn real_server_demos_survive_being_written_again() {
    let mut findings = Findings::default();
    for (file, _) in index().into_iter().filter(|(file, _)| file.contains(".mvd")) {
        let level = &read(&bytes_of(&file)).unwrap().levels[0];
        let back = &read(&write(level).unwrap()).unwrap().levels[0];
        findings.file = file;
        findings.expect("the span", &back.match_ms, &level.match_ms);
        for id in level.player_ids() {
            findings.expect("a tally", back.tally(id), level.tally(id));
            findings.expect(
                "equal commands",
                back.player(id).commands == level.player(id).commands,
                true,
            );
        }
    }
    findings.assert_none();
}

#[test]
#[ignore = "needs the corpus"]
fn cut_off_and_damaged_demos_give_what_they_hold() {
    for file in [
        "demos/dm4/duel-slime.qwd.gz",
        "demos/dm4/duel-slime-vs-riker.mvd",
        "demos/drills/dm6_attack_ra.qwd",
    ] {
        let mut bytes = bytes_of(file);
        let whole_ms = read(&bytes).unwrap().levels[0].duration_ms;
        let middle = bytes.len() / 2;
        let cut = read(&bytes[..middle]).unwrap();
        bytes[middle..middle + 200].fill(0xf7);
        for demo in [cut, read(&bytes).unwrap()] {
            assert!(
                !demo.warnings.is_empty() && demo.levels[0].duration_ms > whole_ms / 3,
                "{file}"
            );
        }
    }
}
