//! The match's totals in the form of KTX's statistics, version 3.

use super::{safe, sign_on};
use fragmime_core::{Cause, EventKind, PlayerId, Recording, Tally, WeaponId};
use serde_json::{Map, Value, json};

/// Our short names of the items that KTX counts, and its own.
const ITEM_NAMES: [(&str, &str); 9] = [
    ("health_15", "health_15"),
    ("health_25", "health_25"),
    ("mega", "health_100"),
    ("ga", "ga"),
    ("ya", "ya"),
    ("ra", "ra"),
    ("quad", "q"),
    ("pent", "p"),
    ("ring", "r"),
];

pub(super) fn json(recording: &Recording) -> String {
    let mode = match recording.players.len() {
        2 => "duel",
        _ if recording.rules.teams => "team",
        _ => "ffa",
    };
    let losses = recording.losses();
    let players: Vec<_> = recording.player_ids().map(|id| player(recording, id, &losses)).collect();
    // Readers look for a text that opens with the version, and `json!` would sort the keys.
    let rest = json!({
        "map": safe(&recording.map),
        "hostname": "fragmime",
        "mode": mode,
        "tl": sign_on::minutes(recording),
        "dm": recording.rules.mode,
        "tp": if recording.rules.teams { 2 } else { 0 },
        "duration": recording.match_ms.len() / 1000,
        "players": players,
    });
    format!("{{\"version\": 3,{}", &rest.to_string()[1..])
}

fn player(recording: &Recording, id: PlayerId, losses: &[Option<i16>]) -> Value {
    let (player, tally) = (recording.player(id), recording.tally(id));
    let items: Map<_, _> = (ITEM_NAMES.iter())
        .filter_map(|(ours, theirs)| {
            Some((theirs.to_string(), json!({ "took": tally.pickups.get(ours)? })))
        })
        .collect();
    let harm = Harm::of(recording, id, losses);
    json!({
        "name": safe(&player.name),
        "team": safe(&player.team),
        "stats": {
            "frags": tally.frags,
            "deaths": tally.deaths,
            "kills": tally.kills,
            "suicides": tally.suicides,
            "tk": harm.team_kills,
        },
        "dmg": { "taken": harm.taken, "given": harm.given, "team": harm.to_team, "self": harm.to_self },
        "weapons": weapons(recording, &tally, &harm),
        "items": items,
    })
}

fn weapons(recording: &Recording, tally: &Tally, harm: &Harm) -> Map<String, Value> {
    let game = recording.rules.game;
    let fired = game.weapon_ids().filter_map(|id| {
        let spec = game.weapon(id);
        let (attacks, hits) =
            (tally.shots.get(spec.name)?, tally.hits.get(spec.name).unwrap_or(&0));
        let accuracy = if spec.splash > 0.0 {
            let direct = harm.direct_hits.iter().filter(|&&weapon| weapon == id).count();
            json!({ "attacks": attacks, "hits": direct, "real": hits, "virtual": hits })
        } else {
            json!({ "attacks": attacks, "hits": hits })
        };
        Some((spec.name.to_owned(), json!({ "acc": accuracy })))
    });
    fired.collect()
}

#[derive(Debug, Default)]
struct Harm {
    /// From opponents.
    taken: i64,
    given: i64,
    to_team: i64,
    to_self: i64,
    team_kills: u32,
    direct_hits: Vec<WeaponId>,
}

impl Harm {
    fn of(recording: &Recording, id: PlayerId, losses: &[Option<i16>]) -> Self {
        let mut harm = Self::default();
        let events = recording.events.iter().zip(losses);
        for (event, loss) in events.filter(|it| recording.match_ms.contains(&it.0.time_ms)) {
            match event.kind {
                EventKind::Damage { victim, attacker: Some(attacker), cause, splash, .. } => {
                    let sum = match (
                        attacker == id,
                        victim == id,
                        recording.are_teammates(attacker, victim),
                    ) {
                        (true, true, _) => &mut harm.to_self,
                        (true, false, true) => &mut harm.to_team,
                        (true, false, false) => &mut harm.given,
                        (false, true, false) => &mut harm.taken,
                        _ => continue,
                    };
                    *sum += i64::from(loss.unwrap_or(0));
                    if let (Cause::Weapon(weapon), true, false) = (cause, attacker == id, splash) {
                        harm.direct_hits.push(weapon);
                    }
                }
                EventKind::Death { victim, killer, .. } => {
                    harm.team_kills +=
                        u32::from(killer == Some(id) && recording.are_teammates(id, victim));
                }
                _ => {}
            }
        }
        harm
    }
}
