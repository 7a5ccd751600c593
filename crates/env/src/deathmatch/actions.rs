//! The bot's actions as a class for each head.

use crate::Head;
use fragmime_bot::motion::Keys;
use fragmime_bot::policy::{Action, DECISION_TICKS, Gun, GunMask, PITCH, Stance, TurnScale, YAW};
use fragmime_bot::weapons::{slot, slots};
use fragmime_core::{Angles, Game, Step, WeaponId};

pub(super) const HEADS: usize = 5;
pub(super) const CLASSES: usize =
    YAW.classes() + PITCH.classes() + Keys::COUNT + Stance::ALL.len() + Gun::CLASSES;

pub(super) fn heads() -> [Head; HEADS] {
    let turn = |name, description, scale: TurnScale| {
        let classes = (0..scale.classes() as u8).map(|it| format!("{:.2}", scale.degrees(it, 0.5)));
        Head { name, description, classes: classes.collect(), idle: scale.rest }
    };
    let head = |name, description, classes| Head { name, description, classes, idle: 0 };
    let stances = Stance::ALL.map(|it| format!("{it:?}").to_lowercase());
    let guns = (0..Gun::CLASSES).map(|class| gun_name(Gun::from_class(class)));
    [
        turn("yaw", "Degrees to turn left. The turn is drawn within its class", YAW),
        turn("pitch", "Degrees to turn down, likewise", PITCH),
        head("keys", "The movement keys to hold", Keys::ALL.map(keys_name).into()),
        head("stance", "Up and down in water and on ladders", stances.into()),
        head("gun", "The trigger and the weapon, by slot", guns.collect()),
    ]
}

fn keys_name(keys: Keys) -> String {
    let [forward, left] = keys.axes().map(|it| (it + 1) as usize);
    let name = format!("{} {}", ["back", "", "forward"][forward], ["right", "", "left"][left]);
    if keys == Keys::NONE { "none" } else { name.trim() }.into()
}

fn gun_name(gun: Gun) -> String {
    let (verb, slot) = match gun {
        Gun::Busy | Gun::Idle => return "idle".into(),
        Gun::Fire(slot) => ("fire", slot),
        Gun::Draw(slot) => ("draw", slot),
    };
    let name = |game: Game| Some(game.weapon(slots(game)[usize::from(slot)]?).name);
    let mut names = Vec::from_iter(Game::ALL.into_iter().filter_map(name));
    names.dedup();
    format!("{verb} {}", names.join("/"))
}

pub(super) fn encode(Action { yaw, pitch, keys, stance, gun }: Action) -> [u8; HEADS] {
    let gun = gun.class().unwrap_or(0);
    [yaw, pitch, keys.index() as u8, stance.unwrap_or_default() as u8, gun as u8]
}

/// A class that its head lacks does nothing.
pub(super) fn decode(classes: &[u8]) -> Action {
    let turn = |class: u8, scale: TurnScale| {
        if usize::from(class) < scale.classes() { class } else { scale.rest }
    };
    let gun = Some(usize::from(classes[4])).filter(|&class| class < Gun::CLASSES);
    Action {
        yaw: turn(classes[0], YAW),
        pitch: turn(classes[1], PITCH),
        keys: Keys::ALL.get(usize::from(classes[2])).copied().unwrap_or_default(),
        stance: Stance::ALL.get(usize::from(classes[3])).copied(),
        gun: gun.map_or(Gun::Idle, Gun::from_class),
    }
}

/// The nearest use of the gun that is possible. As in the game, asking for a weapon that is
/// missing leaves the one in hand.
pub(super) fn possible(wish: Gun, mask: GunMask, game: Game, held: WeaponId) -> Gun {
    let second_best = match wish {
        Gun::Fire(wanted) => [Gun::Draw(wanted), Gun::Fire(slot(game, held) as u8)],
        _ => [wish; 2],
    };
    let choices = [wish].into_iter().chain(second_best).chain([Gun::Idle]);
    choices.into_iter().find(|&gun| mask.allows(gun)).unwrap_or(Gun::Busy)
}

/// Only the gun is ever limited.
pub(super) fn write_mask(guns: GunMask, row: &mut [bool]) {
    let (others, gun) = row.split_at_mut(CLASSES - Gun::CLASSES);
    others.fill(true);
    for (class, is_allowed) in gun.iter_mut().enumerate() {
        *is_allowed = class == 0 || guns.allows(Gun::from_class(class));
    }
}

/// As [`Action::recorded`], but a decision that a teleport or a death cuts short is taken to have
/// gone on as it began. `steps` is not empty.
pub(super) fn recorded(view: Angles, steps: &[Step], gun: Gun) -> Action {
    let steps = &steps[..steps.len().min(DECISION_TICKS + 1)];
    let unbroken = steps.iter().position(|it| it.teleported).map_or(steps.len(), |at| at + 1);
    let turned = unbroken.min(DECISION_TICKS);
    let turn = view.turn_to(steps[turned - 1].command.view).scaled(1.0 / turned as f32);
    let whole: [Step; DECISION_TICKS + 1] = std::array::from_fn(|at| {
        let mut step = Step { teleported: false, ..steps[at.min(unbroken - 1)] };
        if at >= unbroken {
            step.command.view = view.turned(turn.scaled((at + 1) as f32));
        }
        step
    });
    Action { gun, ..Action::recorded(view, &whole).unwrap_or_default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_class_survives_and_a_missing_one_does_nothing() {
        let idle = heads().map(|head| head.idle);
        assert_eq!(encode(decode(&[u8::MAX; HEADS])), idle);
        for (at, head) in heads().iter().enumerate() {
            for class in 0..head.classes.len() as u8 {
                let mut classes = idle;
                classes[at] = class;
                assert_eq!(encode(decode(&classes)), classes);
            }
        }
    }
}
