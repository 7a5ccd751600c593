//! KTX's team overlay: twice a second, where each teammate is and what they hold.

use fragmime_core::{PlayerId, TeamStatus, Vec3};
use fragmime_demo::quakeworld::codec::{SLOTS, stat};
use fragmime_demo::quakeworld::inventory_from_stats;

/// A line that has not been renewed for this long is of somebody who has left.
const STALE_MS: u32 = 1500;

#[derive(Debug, Default)]
pub(crate) struct Overlay([Option<(u32, TeamStatus)>; SLOTS]);

impl Overlay {
    /// Reads `//tinfo SLOT X Y Z HEALTH ARMOUR ITEMS "NICK" …`.
    pub fn parse(line: &[u8]) -> Option<TeamStatus> {
        let mut words = line.strip_prefix(b"//tinfo ")?.split(|&byte| byte == b' ');
        let mut number = || str::from_utf8(words.next()?).ok()?.parse::<i32>().ok();
        let id = PlayerId(number()?.try_into().ok()?);
        let origin = Vec3::new(number()? as f32, number()? as f32, number()? as f32);
        let mut stats = [0; stat::COUNT];
        for index in [stat::HEALTH, stat::ARMOUR, stat::ITEMS] {
            stats[index] = number()?;
        }
        Some(TeamStatus { id, origin, inventory: Some(inventory_from_stats(&stats)) })
    }

    pub fn show(&mut self, status: TeamStatus, now_ms: u32) {
        if let Some(line) = self.0.get_mut(status.id.index()) {
            *line = Some((now_ms, status));
        }
    }

    /// The dead too, who have no health.
    pub fn lines(&self, now_ms: u32) -> impl Iterator<Item = TeamStatus> {
        self.0.iter().flatten().filter(move |it| now_ms < it.0 + STALE_MS).map(|it| it.1)
    }
}
