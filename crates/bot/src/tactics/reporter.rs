//! What a bot tells its team, and how often.

use super::item_clock::heard_site;
use crate::memory::Moment;
use crate::strategy::{Objective, need, size};
use fragmime_core::{SoundKind, SoundSource, TeamReport, Topic, Vec3};

/// People who play with bound messages send one every few seconds at their busiest.
const GAP_MS: u32 = 2500;
/// The same thing is not said again for this long, and nothing is said later than this.
const REPEAT_MS: u32 = 8000;
const STALE_MS: u32 = 1000;
/// By an item's size: nobody reports a nailgun or a green armour.
const WORTH_TELLING: f32 = 0.5;
const WORTH_ASKING_FOR: f32 = 0.5;

#[derive(Default)]
pub(crate) struct Reporter {
    /// The weightiest news that waits to be told, and since when.
    waiting: Option<(TeamReport, u32)>,
    told: Vec<(TeamReport, u32)>,
    was_alive: bool,
}

impl Reporter {
    /// Each tick, dead or alive.
    pub fn report(&mut self, now: Moment, objective: Objective) -> Option<TeamReport> {
        let now_ms = now.seen.time_ms;
        self.told.retain(|it| now_ms < it.1 + REPEAT_MS);
        self.waiting.take_if(|it| now_ms > it.1 + STALE_MS);
        let has_died = std::mem::replace(&mut self.was_alive, now.seen.alive) && !now.seen.alive;
        for (topic, place) in news(now, objective, has_died) {
            let Some(report) = landmark(now, place).map(|spot| TeamReport { topic, spot }) else {
                continue;
            };
            let outweighs = self.waiting.is_none_or(|it| topic as u8 <= it.0.topic as u8);
            if outweighs && self.told.iter().all(|it| it.0 != report) {
                self.waiting = Some((report, now_ms));
            }
        }
        let is_free = self.told.last().is_none_or(|it| now_ms >= it.1 + GAP_MS);
        let (report, _) = self.waiting.take_if(|_| is_free)?;
        self.told.push((report, now_ms));
        Some(report)
    }
}

fn news(now: Moment, objective: Objective, has_died: bool) -> impl Iterator<Item = (Topic, Vec3)> {
    let Moment { seen, memory, terrain } = now;
    let is_major = |site: &usize| size(terrain.game(), terrain.sites[*site].kind) > WORTH_TELLING;
    let taken = seen.sounds.iter().find_map(|sound| match sound.kind {
        SoundKind::Pickup(kind) if sound.source == SoundSource::Own => {
            heard_site(kind, sound.origin, terrain).filter(is_major)
        }
        _ => None,
    });
    let is_lacked = |site: &usize| {
        need(terrain.rules, &seen.inventory, terrain.sites[*site].kind) > WORTH_ASKING_FOR
    };
    let wanted = objective.site.filter(|it| memory.is_deciding() && is_major(it) && is_lacked(it));
    let opponent = memory.sightings.focus_origin().filter(|_| memory.is_deciding());
    let origin = |site: usize| terrain.sites[site].origin;
    let places = [
        (Topic::Took, taken.map(origin)),
        (Topic::Lost, has_died.then_some(seen.body.origin)),
        (Topic::Enemy, opponent),
        (Topic::Need, wanted.map(origin)),
    ];
    places.into_iter().filter_map(|(topic, place)| Some((topic, place?)))
}

/// The row of the layout's major item that is nearest, with height counting double.
fn landmark(Moment { terrain, .. }: Moment, place: Vec3) -> Option<u16> {
    let spots = (0..).zip(&terrain.world.layout().items);
    let majors = spots.filter(|it| terrain.game().item(it.1.kind).effect.is_major());
    let distance = |origin: Vec3| ((origin - place) * Vec3::new(1.0, 1.0, 2.0)).length_squared();
    majors.min_by(|a, b| distance(a.1.origin).total_cmp(&distance(b.1.origin))).map(|it| it.0)
}
