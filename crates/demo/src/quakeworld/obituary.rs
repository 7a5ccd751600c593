//! The lines that announce deaths, in the wording of id's game and of Kombat Teams and KTX.

use crate::wording::{Pattern, fill, fit};
use fragmime_core::quakeworld::*;
use fragmime_core::{Cause, PlayerId};

const RL: Cause = Cause::Weapon(ROCKET_LAUNCHER);
const GL: Cause = Cause::Weapon(GRENADE_LAUNCHER);
const LG: Cause = Cause::Weapon(LIGHTNING_GUN);

// In each table, the first pattern of a cause is the one written.
const KILLS: &[Pattern] = &[
    ("< was ax-murdered by >", Cause::Weapon(AXE)),
    ("< was axed to pieces by >", Cause::Weapon(AXE)),
    ("< chewed on >'s boomstick", Cause::Weapon(SHOTGUN)),
    ("< was lead poisoned by >", Cause::Weapon(SHOTGUN)),
    ("< ate 2 loads of >'s buckshot", Cause::Weapon(SUPER_SHOTGUN)),
    ("< ate 8 loads of >'s buckshot", Cause::Weapon(SUPER_SHOTGUN)),
    ("< was nailed by >", Cause::Weapon(NAILGUN)),
    ("< was body pierced by >", Cause::Weapon(NAILGUN)),
    ("< was punctured by >", Cause::Weapon(SUPER_NAILGUN)),
    ("< was perforated by >", Cause::Weapon(SUPER_NAILGUN)),
    ("< was ventilated by >", Cause::Weapon(SUPER_NAILGUN)),
    ("< was straw-cuttered by >", Cause::Weapon(SUPER_NAILGUN)),
    ("< eats >'s pineapple", GL),
    ("< was gibbed by >'s grenade", GL),
    ("< rides >'s rocket", RL),
    ("< was gibbed by >'s rocket", RL),
    ("< was brutalized by >'s quad rocket", RL),
    ("< was smeared by >'s quad rocket", RL),
    ("> rips < a new one", RL),
    ("< accepts >'s shaft", LG),
    ("< gets a natural disaster from >", LG),
    ("< accepts >'s discharge", Cause::Discharge),
    ("< drains >'s batteries", Cause::Discharge),
    ("< was telefragged by >", Cause::Telefrag),
    ("> squishes <", Cause::Crushed),
    ("< was killed by >", Cause::Unknown),
    ("< softens >'s fall", Cause::Unknown),
    ("< tried to catch >", Cause::Unknown),
    ("< was jumped by >", Cause::Unknown),
    ("< was crushed by >", Cause::Unknown),
    ("< was literally stomped into particles by >", Cause::Unknown),
    ("> stomps <", Cause::Unknown),
];

const TEAM_KILLS: &[Pattern] = &[
    ("> mows down a teammate", Cause::Unknown),
    ("> checks his glasses", Cause::Unknown),
    ("> checks her glasses", Cause::Unknown),
    ("> gets a frag for the other team", Cause::Unknown),
    ("> loses another friend", Cause::Unknown),
    ("> squished a teammate", Cause::Crushed),
    ("< was telefragged by his teammate", Cause::Telefrag),
    ("< was telefragged by her teammate", Cause::Telefrag),
    ("< was crushed by his teammate", Cause::Unknown),
    ("< was crushed by her teammate", Cause::Unknown),
    ("< was jumped by his teammate", Cause::Unknown),
    ("< was jumped by her teammate", Cause::Unknown),
];

const SUICIDES: &[Pattern] = &[
    ("< discovers blast radius", RL),
    ("< becomes bored with life", RL),
    ("< tries to put the pin back in", GL),
    ("< discharges into the water", Cause::Discharge),
    ("< discharges into the ", Cause::Discharge),
    ("< electrocutes ", Cause::Discharge),
    ("< heats up the water", Cause::Discharge),
    ("< suicides", Cause::GaveUp),
    ("Satan's power deflects <'s telefrag", Cause::Telefrag),
];

const ACCIDENTS: &[Pattern] = &[
    ("< turned into hot slag", Cause::Lava),
    ("< burst into flames", Cause::Lava),
    ("< visits the Volcano God", Cause::Lava),
    ("< gulped a load of slime", Cause::Slime),
    ("< can't exist on slime alone", Cause::Slime),
    ("< sleeps with the fishes", Cause::Drowning),
    ("< sucks it down", Cause::Drowning),
    ("< cratered", Cause::Fall),
    ("< fell to his death", Cause::Fall),
    ("< fell to her death", Cause::Fall),
    ("< was squished", Cause::Crushed),
    ("< died", Cause::Trigger),
    ("< tried to leave", Cause::Trigger),
    ("< was spiked", Cause::Trigger),
    ("< was zapped", Cause::Trigger),
    ("< ate a lavaball", Cause::Trigger),
    ("< blew up", Cause::Trigger),
    ("< somehow becomes bored with life", Cause::Unknown),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obituary {
    /// A team kill names only one of the two.
    pub victim: Option<PlayerId>,
    pub killer: Option<PlayerId>,
    pub cause: Cause,
    pub by_teammate: bool,
}

impl Obituary {
    /// `names` are those of the players present, longest first.
    pub fn parse(line: &str, names: &[(&str, PlayerId)]) -> Option<Self> {
        // Every pattern has a name in it.
        names.first()?;
        let find = |table: &[Pattern]| {
            table.iter().find_map(|&(pattern, cause)| {
                let (victim, killer) = fit(pattern.as_bytes(), line.as_bytes(), names)?;
                Some(Self { victim, killer, cause, by_teammate: false })
            })
        };
        find(TEAM_KILLS)
            .map(|found| Self { by_teammate: true, ..found })
            .or_else(|| find(KILLS))
            .or_else(|| find(SUICIDES).map(|found| Self { killer: found.victim, ..found }))
            .or_else(|| find(ACCIDENTS))
    }
}

/// The line for a death. `killer` is `None` for one by one's own hand or by the world.
pub(super) fn wording(
    victim: &str,
    killer: Option<&str>,
    by_teammate: bool,
    cause: Cause,
) -> String {
    let tables = match killer {
        Some(_) if by_teammate => [TEAM_KILLS, &[]],
        Some(_) => [KILLS, &[]],
        None => [SUICIDES, ACCIDENTS],
    };
    fill(&tables, cause, victim, killer.unwrap_or(victim))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LONG: PlayerId = PlayerId(0);
    const SHORT: PlayerId = PlayerId(1);
    const NAMES: [(&str, PlayerId); 2] = [("ann rides", LONG), ("ann", SHORT)];

    fn parse(line: &str) -> Option<(Option<PlayerId>, Option<PlayerId>, Cause)> {
        Obituary::parse(line, &NAMES).map(|found| (found.victim, found.killer, found.cause))
    }

    #[test]
    fn names_may_look_like_the_wording() {
        assert_eq!(parse("ann rides ann rides's rocket"), Some((Some(SHORT), Some(LONG), RL)));
        assert_eq!(parse("ann rips ann rides a new one"), Some((Some(LONG), Some(SHORT), RL)));
        assert_eq!(parse("ann checks her glasses"), Some((None, Some(SHORT), Cause::Unknown)));
        assert_eq!(parse("ann entered the game"), None);
    }

    #[test]
    fn what_is_written_reads_back() {
        for &(_, cause) in KILLS {
            let line = wording("ann", Some("ann rides"), false, cause);
            assert_eq!(parse(&line), Some((Some(SHORT), Some(LONG), cause)), "{line}");
        }
        for &(_, cause) in ACCIDENTS {
            assert_eq!(
                parse(&wording("ann", None, false, cause)),
                Some((Some(SHORT), None, cause))
            );
        }
    }
}
