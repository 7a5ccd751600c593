//! The stage from the side.

use crate::Picture;
use crate::picture::Canvas;
use fragmime_core::Vec2;
use fragmime_fight::game::{Game, Rect, STAGE_HALF_WIDTH};
use fragmime_fight::{PlayerState, Side};
use fragmime_report::Colour;

const SIZE: [usize; 2] = [528, 192];
const MAX: Vec2 = Vec2::new(STAGE_HALF_WIDTH + 1.0, 7.0);
const MIN: Vec2 = Vec2::new(-MAX.x, -1.0);

/// The first player is blue and the second red, with their health above. Attacks are yellow.
pub(super) fn of(game: &Game) -> Picture {
    let mut canvas = Canvas::new(SIZE, (MIN, MAX), Colour::INK);
    canvas.rectangle(MIN, MAX.with_y(0.0), Colour::GREY);
    let mut fill = |Rect { left, right, bottom, top }, colour| {
        canvas.rectangle(Vec2::new(left, bottom), Vec2::new(right, top), colour);
    };
    for (side, colour, sign) in
        [(Side::First, Colour::BLUE, -1.0), (Side::Second, Colour::RED, 1.0)]
    {
        let PlayerState { x, y, health, .. } = *game.state().player(side);
        let bar = (STAGE_HALF_WIDTH - 0.5) * health.max(0.0) / PlayerState::FULL_HEALTH;
        fill(Rect { left: sign * 0.5, right: sign * (0.5 + bar), bottom: 6.2, top: 6.6 }, colour);
        match game.hurt_box(side) {
            Some(body) => fill(body, colour),
            // An invulnerable player has no box.
            None => fill(
                Rect { left: x - 0.5, right: x + 0.5, bottom: y, top: y + 1.0 },
                colour.mix(Colour::WHITE, 0.6),
            ),
        }
    }
    Side::BOTH
        .into_iter()
        .filter_map(|it| game.attack_box(it))
        .for_each(|it| fill(it, Colour::YELLOW));
    canvas.picture
}
