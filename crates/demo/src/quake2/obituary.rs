//! The lines that announce deaths, in the wording of id's game.

use crate::wording::{Pattern, fill, fit};
use fragmime_core::quake2::*;
use fragmime_core::{Cause, PlayerId};

const HAND: Cause = Cause::Weapon(HAND_GRENADES);
const GRENADE: Cause = Cause::Weapon(GRENADE_LAUNCHER);
const ROCKET: Cause = Cause::Weapon(ROCKET_LAUNCHER);
const PLASMA: Cause = Cause::Weapon(BFG);

// In each table, the first pattern of a cause is the one written.
const KILLS: &[Pattern] = &[
    ("< was blasted by >", Cause::Weapon(BLASTER)),
    ("< was gunned down by >", Cause::Weapon(SHOTGUN)),
    ("< was blown away by >'s super shotgun", Cause::Weapon(SUPER_SHOTGUN)),
    ("< was machinegunned by >", Cause::Weapon(MACHINEGUN)),
    ("< was cut in half by >'s chaingun", Cause::Weapon(CHAINGUN)),
    ("< caught >'s handgrenade", HAND),
    ("< didn't see >'s handgrenade", HAND),
    ("< feels >'s pain", HAND),
    ("< was popped by >'s grenade", GRENADE),
    ("< was shredded by >'s shrapnel", GRENADE),
    ("< ate >'s rocket", ROCKET),
    ("< almost dodged >'s rocket", ROCKET),
    ("< was melted by >'s hyperblaster", Cause::Weapon(HYPERBLASTER)),
    ("< was railed by >", Cause::Weapon(RAILGUN)),
    ("< was disintegrated by >'s BFG blast", PLASMA),
    ("< saw the pretty lights from >'s BFG", PLASMA),
    ("< couldn't hide from >'s BFG", PLASMA),
    ("< tried to invade >'s personal space", Cause::Telefrag),
    ("< was killed by >", Cause::Unknown),
    ("< was caught by >'s grapple", Cause::Unknown),
];

const SUICIDES: &[Pattern] = &[
    ("< tried to put the pin back in.", HAND),
    ("< tripped on his own grenade.", GRENADE),
    ("< tripped on her own grenade.", GRENADE),
    ("< tripped on its own grenade.", GRENADE),
    ("< blew himself up.", ROCKET),
    ("< blew herself up.", ROCKET),
    ("< blew itself up.", ROCKET),
    ("< should have used a smaller gun.", PLASMA),
    ("< killed himself.", Cause::Unknown),
    ("< killed herself.", Cause::Unknown),
    ("< killed itself.", Cause::Unknown),
];

const ACCIDENTS: &[Pattern] = &[
    ("< suicides.", Cause::GaveUp),
    ("< cratered.", Cause::Fall),
    ("< was squished.", Cause::Crushed),
    ("< sank like a rock.", Cause::Drowning),
    ("< melted.", Cause::Slime),
    ("< does a back flip into the lava.", Cause::Lava),
    ("< was in the wrong place.", Cause::Trigger),
    ("< blew up.", Cause::Trigger),
    ("< found a way out.", Cause::Trigger),
    ("< saw the light.", Cause::Trigger),
    ("< got blasted.", Cause::Trigger),
    ("< died.", Cause::Unknown),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Obituary {
    pub victim: PlayerId,
    pub killer: Option<PlayerId>,
    pub cause: Cause,
}

impl Obituary {
    /// `names` are those of the players present, longest first. Also says whether the line is that
    /// of a kill, which shows nowhere else if killer and victim have one name.
    pub fn parse(line: &str, names: &[(&str, PlayerId)]) -> Option<(Self, bool)> {
        // Every pattern has a name in it.
        names.first()?;
        let find = |table: &[Pattern]| {
            table.iter().find_map(|&(pattern, cause)| {
                let (victim, killer) = fit(pattern.as_bytes(), line.as_bytes(), names)?;
                Some(Self { victim: victim?, killer, cause })
            })
        };
        let suicide = || find(SUICIDES).map(|found| Self { killer: Some(found.victim), ..found });
        let other = || Some((suicide().or_else(|| find(ACCIDENTS))?, false));
        find(KILLS).map(|kill| (kill, true)).or_else(other)
    }

    pub fn wording(&self, name: impl Fn(PlayerId) -> String) -> String {
        let tables = match self.killer {
            Some(killer) if killer == self.victim => &[SUICIDES, ACCIDENTS][..],
            Some(_) => &[KILLS],
            None => &[ACCIDENTS],
        };
        fill(tables, self.cause, &name(self.victim), &name(self.killer.unwrap_or(self.victim)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_reads_back_even_if_names_look_like_the_wording() {
        let (long, short) = (PlayerId(0), PlayerId(1));
        let names = [("ann ate", long), ("ann", short)];
        for (table, killer) in [(KILLS, Some(long)), (SUICIDES, Some(short)), (ACCIDENTS, None)] {
            for &(_, cause) in table {
                let death = Obituary { victim: short, killer, cause };
                let line = death.wording(|id| names[id.index()].0.to_owned());
                assert_eq!(Obituary::parse(&line, &names), Some((death, table == KILLS)), "{line}");
            }
        }
        assert_eq!(Obituary::parse("ann entered the game", &names), None);
    }
}
