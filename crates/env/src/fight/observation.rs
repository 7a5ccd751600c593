//! A fighter's view as numbers.

use crate::Feature;
use fragmime_fight::game::STAGE_HALF_WIDTH;
use fragmime_fight::{Action, PlayerState, Status, View};

pub(super) const LIMIT: f32 = 10.0;
pub(super) const WIDTH: usize = 1 + 2 * PLAYER_WIDTH;
const PLAYER_WIDTH: usize = NUMBERS.len() + Status::COUNT + Action::COUNT;

type Number = (&'static str, fn(&PlayerState) -> f32, &'static str);

const NUMBERS: [Number; 10] = [
    ("x", |it| it.x / STAGE_HALF_WIDTH, "From -1 to 1 across the stage."),
    ("y", |it| it.y / 4.0, "The height of the feet; 1 is 4 units."),
    ("vx", |it| it.vx / 10.0, "The velocity; 1 is 10 units a second."),
    ("vy", |it| it.vy / 10.0, ""),
    ("health", |it| it.health / PlayerState::FULL_HEALTH, "1 is full."),
    (
        "action_time",
        |it| it.action_frames as f32 / 30.0,
        "How long the action has lasted; 1 is 0.5 s.",
    ),
    ("grounded", |it| it.grounded.into(), "1 on the ground, and when facing right."),
    ("faces_right", |it| it.faces_right.into(), ""),
    ("air_dashed", |it| it.air_dashed.into(), "1 if this jump's air dash is spent."),
    ("finishing", |it| it.finishing.into(), "1 if a move has run its course."),
];

pub(super) fn features() -> Vec<Feature> {
    let player = |who: &'static str| {
        let choices = [
            ("status", Status::COUNT, "1 for the status, in the order of FG's logs."),
            ("action", Action::COUNT, "1 for the action under way, in the order of the classes."),
        ];
        let all = NUMBERS.map(|(name, _, text)| (name, 1, text)).into_iter().chain(choices);
        all.map(move |(name, len, text)| Feature {
            name: format!("{who}.{name}"),
            len,
            description: match (who, name) {
                ("own", _) => text,
                (_, "x") => "The same of the opponent.",
                _ => "",
            },
        })
    };
    let description = "Between the two; 1 is 2 units, and a body is 1 wide.";
    let distance = Feature { name: "distance".into(), len: 1, description };
    [distance].into_iter().chain(player("own")).chain(player("opponent")).collect()
}

pub(super) fn write(view: &View, row: &mut [f32]) {
    let view = view.facing_right();
    row.fill(0.0);
    row[0] = (view.distance() / 2.0).min(LIMIT);
    for (player, row) in [view.own, view.opponent].iter().zip(row[1..].chunks_mut(PLAYER_WIDTH)) {
        let (numbers, choices) = row.split_at_mut(NUMBERS.len());
        numbers.copy_from_slice(&NUMBERS.map(|(_, get, _)| get(player).clamp(-LIMIT, LIMIT)));
        choices[player.status as usize] = 1.0;
        choices[Status::COUNT + player.action.index()] = 1.0;
    }
}
