use crate::{Colour, Polygon};
use fragmime_world::{Contents, Floor, World};

/// A map's floors as [`Plan::over`](crate::Plan::over) takes them, with its liquids tinted.
pub fn floor_plan(world: &World) -> Vec<Polygon> {
    let polygon = |floor: Floor| {
        let liquid = match floor.contents {
            Contents::Water => Some(Colour::SKY),
            Contents::Slime => Some(Colour::GREEN),
            Contents::Lava => Some(Colour::PURPLE),
            _ => None,
        };
        Polygon {
            corners: floor.corners.iter().map(|corner| [corner.x, corner.y]).collect(),
            height: floor.corners.iter().map(|corner| corner.z).fold(f32::MIN, f32::max),
            tint: liquid.map(|colour| colour.mix(Colour::WHITE, 0.6)),
        }
    };
    world.floors().into_iter().map(polygon).collect()
}
