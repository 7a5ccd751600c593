use crate::brushes::{BrushSets, Brushes};
use crate::entity::Entity;
use crate::grid::Grids;
use crate::trace::Passage;
use crate::tree::{Link, Tree};
use crate::{Contents, Hull, Layout, MapError, Surface, Trace, bsp, layout, text};
use fragmime_core::{Aabb, Game, Vec3};
use glam::Vec3A;
use std::any::Any;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::OnceLock;

/// A loaded map. Its own queries see only what never moves: [`Space`](crate::Space) adds the rest.
pub struct World {
    name: String,
    title: String,
    game: Game,
    pub(crate) tree: Tree,
    /// Never empty: the first is the level itself.
    models: Vec<Model>,
    pub(crate) grids: Grids,
    /// What boxes meet in Quake II, whose trees serve only points.
    pub(crate) brushes: Option<Brushes>,
    layout: Layout,
    entities: Vec<crate::Placed>,
    checksum: Option<i32>,
    is_sketch: bool,
    /// The .map text, from which `twin` is built for the other game.
    text: Option<Box<[u8]>>,
    twin: OnceLock<Result<Box<World>, MapError>>,
    derived: OnceLock<Box<dyn Any + Send + Sync + UnwindSafe + RefUnwindSafe>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Model {
    pub bounds: Aabb,
    /// For points and for players.
    pub roots: [Link; 2],
}

/// What a map file holds, whatever its format.
pub(crate) struct Parts {
    pub game: Game,
    /// The game whose keys and flags the entities have.
    pub dialect: Game,
    /// A set for each model.
    pub brushes: Option<BrushSets>,
    pub tree: Tree,
    pub models: Vec<Model>,
    pub entities: Vec<Entity>,
}

impl World {
    /// Reads a BSP (version 29, BSP2 or Quake II's) or .map text, told apart by content.
    /// Text is for the game whose class names it uses most.
    pub fn load(bytes: &[u8], name: &str) -> Result<Self, MapError> {
        let Some(parts) = bsp::read(bytes) else {
            let world = Self::build(text::read(bytes, None)?, name)?;
            return Ok(Self { text: Some(bytes.into()), ..world });
        };
        let world = Self::build(parts?, name)?;
        Ok(Self { checksum: world.brushes.is_some().then(|| bsp::checksum(bytes)), ..world })
    }

    /// The same map by the rules of `game`. Only .map text serves both games.
    pub fn under(&self, game: Game) -> Result<&Self, MapError> {
        if game == self.game {
            return Ok(self);
        }
        let text =
            self.text.as_ref().ok_or(MapError::OtherGame { own: self.game, wanted: game })?;
        let build = || Self::build(text::read(text, Some(game))?, &self.name).map(Box::new);
        self.twin.get_or_init(build).as_deref().map_err(MapError::clone)
    }

    fn build(parts: Parts, name: &str) -> Result<Self, MapError> {
        let Parts { game, dialect, mut tree, models, entities, brushes } = parts;
        let level = *models.first().ok_or(MapError::Damaged("it has no geometry".into()))?;
        tree.validate(models.iter().flat_map(|model| model.roots))?;
        let brushes = brushes.map(|mut sets| {
            sets[0].extend(layout::pads(&entities, dialect));
            Brushes::new(sets, level.bounds)
        });
        let mut world = Self {
            name: name.into(),
            title: entities.first().and_then(Entity::title).unwrap_or_else(|| name.into()),
            game,
            grids: Grids::new(&mut tree, level.roots, level.bounds),
            tree,
            models,
            brushes,
            layout: Layout::default(),
            entities: Vec::new(),
            checksum: None,
            is_sketch: false,
            text: None,
            twin: OnceLock::new(),
            derived: OnceLock::new(),
        };
        world.layout = Layout::read(&entities, dialect, &world)?;
        world.entities = crate::census::take(&entities, &world);
        Ok(world)
    }

    pub(crate) fn of_sketch(
        name: &str,
        game: Game,
        mut tree: Tree,
        roots: [Link; 2],
        bounds: Aabb,
        layout: Layout,
    ) -> Self {
        Self {
            name: name.into(),
            title: name.into(),
            game,
            grids: Grids::new(&mut tree, roots, bounds),
            tree,
            models: vec![Model { bounds, roots }],
            brushes: None,
            layout,
            entities: Vec::new(),
            checksum: None,
            is_sketch: true,
            text: None,
            twin: OnceLock::new(),
            derived: OnceLock::new(),
        }
    }

    /// Whether it only stands in for a missing map. Its floors may then be off by a stair, and it has no doors or liquids.
    #[inline]
    pub fn is_sketch(&self) -> bool {
        self.is_sketch
    }

    /// What a crate above works out from the map, once. There is room for one type, which is the explored graph.
    pub fn derived<T>(&self, make: impl FnOnce() -> T) -> &T
    where
        T: Any + Send + Sync + UnwindSafe + RefUnwindSafe,
    {
        let kept: &dyn Any = &**self.derived.get_or_init(|| Box::new(make()));
        kept.downcast_ref().expect("only one type is derived")
    }

    /// In the map's order.
    pub fn entities(&self) -> &[crate::Placed] {
        &self.entities
    }

    /// That of a Quake II BSP, as servers announce it and demos record it.
    pub fn checksum(&self) -> Option<i32> {
        self.checksum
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

    #[inline(always)]
    pub fn trace(&self, hull: Hull, start: Vec3, end: Vec3) -> Trace {
        let trace = match self.brushes_for(hull) {
            Some(brushes) => brushes.sweep(0, hull.shape(self.game), start, end),
            None => self.pass(hull, start.into(), end.into()).along(start, end),
        };
        trace.for_hull(hull, start)
    }

    #[inline]
    pub fn contents(&self, point: Vec3) -> Contents {
        let point = point.into();
        self.tree.leaf_at(self.grids.of(Hull::Point).root_at(point), point).contents()
    }

    /// The contents if they are a liquid, which is far quicker to find out.
    #[inline]
    pub fn liquid(&self, point: Vec3) -> Option<Contents> {
        let point = point.into();
        let leaf = self.tree.leaf_at(self.grids.liquids.root_at(point), point);
        (leaf != Link::EMPTY).then(|| leaf.contents())
    }

    /// All that is special about any surface of the map, which tells what need not be looked for.
    #[inline]
    pub fn surfaces(&self) -> Surface {
        self.brushes.as_ref().map_or(Surface::PLAIN, |brushes| brushes.surfaces)
    }

    /// The way that the liquid flows at the point, with -1, 0 or 1 for each axis.
    pub fn current(&self, point: Vec3) -> Vec3 {
        self.brushes.as_ref().map_or(Vec3::ZERO, |brushes| brushes.current(point))
    }

    /// Whether a shot whose trace ended here has flown into the sky.
    pub fn is_sky(&self, point: Vec3) -> bool {
        self.contents(point) == Contents::Sky
            || self.brushes.as_ref().is_some_and(|brushes| brushes.is_sky(point))
    }

    #[inline(always)]
    pub fn is_solid(&self, hull: Hull, point: Vec3) -> bool {
        if self.brushes_for(hull).is_some() {
            return self.model_holds(0, hull, point);
        }
        let point = point.into();
        self.tree.leaf_at(self.grids.of(hull).root_at(point), point) == Link::SOLID
    }

    /// In the model's own coordinates, and without the rule for players that start inside it.
    #[inline]
    pub(crate) fn trace_model(&self, model: usize, hull: Hull, start: Vec3, end: Vec3) -> Trace {
        match self.brushes_for(hull) {
            Some(brushes) => brushes.sweep(model, hull.shape(self.game), start, end),
            None => {
                self.tree.trace(self.root(model, hull), start.into(), end.into()).along(start, end)
            }
        }
    }

    #[inline]
    pub(crate) fn model_holds(&self, model: usize, hull: Hull, point: Vec3) -> bool {
        match self.brushes_for(hull) {
            Some(brushes) => brushes.sweep(model, hull.shape(self.game), point, point).start_solid,
            None => self.tree.leaf_at(self.root(model, hull), point.into()) == Link::SOLID,
        }
    }

    #[inline]
    pub(crate) fn root(&self, model: usize, hull: Hull) -> Link {
        self.models.get(model).map_or(Link::EMPTY, |model| model.roots[hull.tree()])
    }

    fn pass(&self, hull: Hull, start: Vec3A, end: Vec3A) -> Passage {
        self.tree.trace(self.grids.of(hull).root_for(start, end), start, end)
    }

    #[inline]
    fn brushes_for(&self, hull: Hull) -> Option<&Brushes> {
        self.brushes.as_ref().filter(|_| hull != Hull::Point)
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("World").field("name", &self.name).finish_non_exhaustive()
    }
}
