use crate::entity::Entity;
use crate::grid::Grid;
use crate::tree::{Link, Tree};
use crate::{Contents, Hull, Layout, MapError, Trace, bsp, text};
use fragmime_core::{Aabb, Game, Vec3};
use std::fmt;

/// A loaded map. Its own queries see only what never moves: [`Space`](crate::Space) adds the rest.
pub struct World {
    name: String,
    title: String,
    game: Game,
    pub(crate) tree: Tree,
    /// Never empty: the first is the level itself.
    models: Vec<Model>,
    /// The level's, one for each [`Hull`].
    grids: [Grid; 2],
    layout: Layout,
    entities: Vec<crate::Placed>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Model {
    pub bounds: Aabb,
    /// One for each [`Hull`].
    pub roots: [Link; 2],
}

/// What a map file holds, whatever its format.
pub(crate) struct Parts {
    pub game: Game,
    pub tree: Tree,
    pub models: Vec<Model>,
    pub entities: Vec<Entity>,
}

impl World {
    /// Reads a BSP (version 29 or BSP2) or .map text, told apart by content.
    pub fn load(bytes: &[u8], name: &str) -> Result<Self, MapError> {
        let Parts { game, mut tree, models, entities } = match bsp::Version::of(bytes)? {
            Some(version) => bsp::read(bytes, version)?,
            None => text::read(bytes)?,
        };
        if models.is_empty() {
            return Err(MapError::Damaged("it has no geometry".into()));
        }
        tree.validate(models.iter().flat_map(|model| model.roots))?;
        let title = entities.first().and_then(Entity::title).unwrap_or_else(|| name.into());
        let grids = models[0].roots.map(|root| Grid::new(&mut tree, root, models[0].bounds));
        let layout = Layout::default();
        let mut world = Self {
            name: name.into(),
            title,
            game,
            tree,
            models,
            grids,
            layout,
            entities: Vec::new(),
        };
        world.layout = Layout::read(&entities, &world)?;
        world.entities = crate::census::take(&entities, &world);
        Ok(world)
    }

    /// In the map's order.
    pub fn entities(&self) -> &[crate::Placed] {
        &self.entities
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the map calls itself, as printable ASCII; its name if it does not say.
    pub fn title(&self) -> &str {
        &self.title
    }

    #[inline]
    pub fn game(&self) -> Game {
        self.game
    }

    pub fn bounds(&self) -> Aabb {
        self.models[0].bounds
    }

    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Counts the level itself, which is model 0.
    pub fn model_count(&self) -> usize {
        self.models.len()
    }

    #[inline]
    pub fn model_bounds(&self, model: usize) -> Option<Aabb> {
        self.models.get(model).map(|model| model.bounds)
    }

    #[inline]
    pub fn trace(&self, hull: Hull, start: Vec3, end: Vec3) -> Trace {
        let root = self.grids[hull as usize].root_for(start, end);
        self.tree.trace(root, start, end).for_hull(hull, start)
    }

    #[inline]
    pub fn contents(&self, point: Vec3) -> Contents {
        self.tree.leaf_at(self.grids[Hull::Point as usize].root_at(point), point).contents()
    }

    #[inline]
    pub fn is_solid(&self, hull: Hull, point: Vec3) -> bool {
        self.tree.leaf_at(self.grids[hull as usize].root_at(point), point) == Link::SOLID
    }

    #[inline]
    pub(crate) fn root(&self, model: usize, hull: Hull) -> Link {
        self.models.get(model).map_or(Link::EMPTY, |model| model.roots[hull as usize])
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("World").field("name", &self.name).finish_non_exhaustive()
    }
}
