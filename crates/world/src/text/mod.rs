//! The .map text of Quake and Quake II, compiled into the same trees that a BSP holds.

mod brush;
mod check;
mod compile;
mod material;
mod parse;

use crate::brushes::{self, BrushSets, Flags, Side};
use crate::entity::{Entity, Pair};
use crate::polygon::Plane;
use crate::tree::Tree;
use crate::world::{Model, Parts};
use crate::{Contents, MapError, layout};
use brush::Brush;
use compile::Compiler;
use fragmime_core::{Aabb, Game, decode_text};
use material::Material;
use parse::BrushText;

/// Growing a brush tries each of its faces and bevels against each other.
const BEVELS_A_FACE: usize = 4;

/// A BSP's entity text. It is in Quake's character set, whose high bit is a colour.
pub(crate) fn entities(bytes: &[u8]) -> Result<Vec<Entity>, MapError> {
    let text: String =
        bytes.iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect();
    let mut entities: Vec<_> = parse::parse(&text)?.into_iter().map(|(entity, _)| entity).collect();
    for pair in entities.iter_mut().flat_map(|it| &mut it.pairs).filter(|it| it.key == "message") {
        pair.value = pair.value.chars().map(|letter| char::from(letter as u8 & 0x7f)).collect();
    }
    Ok(entities)
}

/// Without a `game`, it is for the one whose class names it uses.
pub(crate) fn read(bytes: &[u8], game: Option<Game>) -> Result<Parts, MapError> {
    let text = &decode_text(bytes);
    if !parse::opens_an_entity(text) {
        return Err(MapError::NotAMap);
    }
    let (mut entities, mut groups) = (Vec::new(), vec![Vec::new()]);
    for (mut entity, brushes) in parse::parse(text)? {
        if entities.is_empty() && entity.class() != "worldspawn" {
            return Err(MapError::at(entity.line, "the first entity must be the worldspawn"));
        }
        check::check(&entity)?;
        match entity.class() {
            "func_detail_illusionary" => {}
            "worldspawn" | "func_group" => groups[0].extend(brushes),
            class if class.starts_with("func_detail") => groups[0].extend(brushes),
            _ if brushes.is_empty() => {}
            _ => {
                let value = format!("*{}", groups.len());
                entity.pairs.push(Pair { line: entity.line, key: "model".into(), value });
                groups.push(brushes);
            }
        }
        entities.push(entity);
    }
    if groups[0].is_empty() {
        return Err(MapError::at(entities[0].line, "the worldspawn has no brushes"));
    }
    let dialect = layout::dialect(&entities);
    let (game, mut tree) = (game.unwrap_or(dialect), Tree::default());
    let mut compiler = Compiler::new(&mut tree);
    compiler
        .spend(groups.iter().flatten().map(|it| it.planes.len().pow(2) * BEVELS_A_FACE).sum())?;
    let built = groups.iter().map(|brushes| model(brushes, game, &mut compiler));
    let (models, sets): (_, BrushSets) = built.collect::<Result<_, _>>()?;
    let brushes = (game == Game::Quake2).then_some(sets);
    Ok(Parts { game, dialect, tree, models, entities, brushes })
}

/// Players meet a tree in QuakeWorld, and the brushes themselves in Quake II.
fn model(
    texts: &[BrushText],
    game: Game,
    compiler: &mut Compiler,
) -> Result<(Model, Vec<brushes::Brush>), MapError> {
    let (mut for_points, mut for_players, mut kept) = (Vec::new(), Vec::new(), Vec::new());
    let mut bounds: Option<Aabb> = None;
    for text in texts {
        let material = Material::of(text);
        let brush = Brush::enclosed_by(&text.planes, material.contents())
            .ok_or_else(|| MapError::at(text.line, "the brush's faces do not enclose a space"))?;
        if material.is_ignored() {
            continue;
        }
        let own = brush.bounds();
        bounds =
            Some(bounds.map_or(own, |all| Aabb::new(all.min.min(own.min), all.max.max(own.max))));
        match game {
            Game::Quake2 => kept.push(with_sides(&brush, text, material.flags)),
            _ if material.flags.stops_players() => {
                for_players.extend(brush.swept_by(game.player_box()))
            }
            _ => {}
        }
        if material.is_sky {
            // As in a compiled map, a shot enters the sky and then stops.
            for_points.extend(brush.solid_core());
        }
        if material.contents() != Contents::Empty {
            for_points.push(brush);
        }
    }
    let roots = [compiler.compile(for_points)?, compiler.compile(for_players)?];
    Ok((Model { bounds: bounds.unwrap_or_default(), roots }, kept))
}

fn with_sides(brush: &Brush, text: &BrushText, flags: Flags) -> brushes::Brush {
    let mut planes: Vec<Plane> = Vec::new();
    for plane in brush.bevelled() {
        if !planes.iter().any(|other| other.is_same(plane)) {
            planes.push(plane);
        }
    }
    let side = |plane: Plane| {
        let face = text.planes.iter().position(|written| written.is_same(plane));
        let surface = flags.surface(face.map_or(0, |face| text.flags[face][1]));
        Side { normal: plane.normal.as_vec3(), distance: plane.distance as f32, surface }
    };
    brushes::Brush::new(planes.into_iter().map(side).collect(), flags)
}
