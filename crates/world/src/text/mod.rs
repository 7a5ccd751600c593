//! Quake's .map text, compiled into the same trees that a BSP holds.

mod brush;
mod compile;
mod parse;

use crate::entity::Entity;
use crate::tree::Tree;
use crate::world::{Model, Parts};
use crate::{Contents, MapError};
use brush::Brush;
use compile::Compiler;
use fragmime_core::{Aabb, Game};
use parse::BrushText;

/// A BSP's entity text.
pub(crate) fn entities(bytes: &[u8]) -> Result<Vec<Entity>, MapError> {
    let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    Ok(parse::parse(text)?.into_iter().map(|(entity, _)| entity).collect())
}

pub(crate) fn read(bytes: &[u8]) -> Result<Parts, MapError> {
    let text = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    if !parse::opens_an_entity(text) {
        return Err(MapError::NotAMap);
    }
    let (mut entities, mut groups) = (Vec::new(), vec![Vec::new()]);
    for (mut entity, brushes) in parse::parse(text)? {
        if entities.is_empty() && entity.class() != "worldspawn" {
            return Err(MapError::at(entity.line, "the first entity must be the worldspawn"));
        }
        match entity.class() {
            "func_detail_illusionary" => {}
            "worldspawn" | "func_group" => groups[0].extend(brushes),
            class if class.starts_with("func_detail") => groups[0].extend(brushes),
            _ if brushes.is_empty() => {}
            _ => {
                entity.pairs.push(("model".into(), format!("*{}", groups.len())));
                groups.push(brushes);
            }
        }
        entities.push(entity);
    }
    if groups[0].is_empty() {
        return Err(MapError::at(entities[0].line, "the worldspawn has no brushes"));
    }
    let (game, mut tree) = (Game::QuakeWorld, Tree::default());
    let mut compiler = Compiler::new(&mut tree);
    let models = groups.iter().map(|brushes| model(brushes, game, &mut compiler));
    let models = models.collect::<Result<_, _>>()?;
    Ok(Parts { game, tree, models, entities })
}

fn model(texts: &[BrushText], game: Game, compiler: &mut Compiler) -> Result<Model, MapError> {
    let (mut for_points, mut for_players) = (Vec::new(), Vec::new());
    let mut bounds: Option<Aabb> = None;
    for text in texts {
        let material = Material::of(&text.textures);
        let brush = Brush::enclosed_by(&text.planes, material.contents())
            .ok_or_else(|| MapError::at(text.line, "the brush's faces do not enclose a space"))?;
        if material == Material::Ignored {
            continue;
        }
        let own = brush.bounds();
        bounds =
            Some(bounds.map_or(own, |all| Aabb::new(all.min.min(own.min), all.max.max(own.max))));
        if !material.contents().is_liquid() {
            for_players.extend(brush.swept_by(game.player_box()));
        }
        if material == Material::Filled(Contents::Sky) {
            // As in a compiled map, a shot enters the sky and then stops.
            for_points.extend(brush.solid_core());
        }
        if material != Material::Clip {
            for_points.push(brush);
        }
    }
    let roots = [compiler.compile(for_points)?, compiler.compile(for_players)?];
    Ok(Model { bounds: bounds.unwrap_or_default(), roots })
}

#[derive(Clone, Copy, PartialEq)]
enum Material {
    Filled(Contents),
    /// Stops players and nothing else.
    Clip,
    /// An instruction to other compilers.
    Ignored,
}

impl Material {
    /// The first face that is drawn decides.
    fn of(textures: &[String]) -> Self {
        let texture = textures.iter().find(|name| !name.ends_with("skip"));
        match texture.map_or("", String::as_str) {
            "clip" => Self::Clip,
            "hint" | "origin" => Self::Ignored,
            name if name.starts_with("*lava") => Self::Filled(Contents::Lava),
            name if name.starts_with("*slime") => Self::Filled(Contents::Slime),
            name if name.starts_with('*') => Self::Filled(Contents::Water),
            name if name.starts_with("sky") => Self::Filled(Contents::Sky),
            _ => Self::Filled(Contents::Solid),
        }
    }

    fn contents(self) -> Contents {
        match self {
            Self::Filled(contents) => contents,
            Self::Clip | Self::Ignored => Contents::Solid,
        }
    }
}
