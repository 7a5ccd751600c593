//! One bot's mind at one moment, for the page.

use super::legend::whole;
use super::words;
use fragmime_bot::{BotPlayer, Decision, Opportunity, Trial};
use fragmime_core::{Game, Vec3};
use serde_json::{Value, json};

pub(super) fn snapshot(player: &BotPlayer, game: Game, slot: usize, time_ms: u32) -> Value {
    let thoughts = player.thoughts();
    let path = |points: &[Vec3]| Vec::from_iter(points.iter().copied().map(whole));
    let decision = |decision: Decision| {
        let Decision { channel, layer, value, reason, won, veto, .. } = decision;
        let proposal = words::proposal(value, game);
        json!({ "channel": channel, "layer": layer, "proposal": proposal, "reason": reason, "won": won, "veto": veto })
    };
    let option = |option: &Opportunity| {
        let Opportunity { chance, name, point, edges } = option;
        let name = name.map_or(words::HOTSPOT.into(), words::title);
        json!({ "chance": chance, "name": name, "point": whole(*point), "edges": edges })
    };
    let trial = |trial: &Trial| json!({ "path": path(&trial.path), "harmful": trial.harmful });
    json!({
        "player": slot,
        "timeMs": time_ms,
        "decisions": Vec::from_iter(player.decisions().into_iter().map(decision)),
        "belief": percentages(&thoughts.belief),
        "threat": thoughts.threat.map(whole),
        "trail": percentages(&thoughts.trail),
        "stuckEdges": thoughts.stuck_edges,
        "route": thoughts.route,
        "options": Vec::from_iter(thoughts.options.iter().map(option)),
        "plan": path(&thoughts.plan),
        "trials": Vec::from_iter(thoughts.trials.iter().map(trial)),
    })
}

/// Of the greatest.
fn percentages(values: &[f32]) -> Vec<u8> {
    let greatest = values.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    values.iter().map(|value| (value / greatest * 100.0).round() as u8).collect()
}
