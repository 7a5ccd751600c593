//! Who plays at each table, and under which rules.

use fragmime_bot::Stage;
use fragmime_core::Rules;
use fragmime_learn::Rng;
use fragmime_scripted::scripted_names;
use rand::Rng as _;

/// Matches that are played side by side. The number is fixed, so that the cores' does not matter.
pub(super) const TABLES: usize = 16;
const MAX_PLAYERS: usize = 8;
/// As `--skill`. At these a scripted player hits far more than anybody.
const SHARP_AIM: std::ops::Range<f32> = 2.0..6.0;
/// At these a learned bot reacts sooner than the learner, and so also takes the map from it.
const QUICK_REACTIONS: std::ops::Range<f32> = 1.0..10.0;

/// A bot that met only itself would learn one opponent.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Learner,
    /// The bot as it was before. The score against it is the learning curve.
    Start,
    /// The bot as it was some hours ago, in the style of one of the base's people.
    Earlier {
        skill: f32,
    },
    /// The bot of some hours ago, with a scripted gun that prefers rockets. Learned bots seldom do, and so would never learn to dodge them.
    Marksman {
        skill: f32,
    },
    Scripted {
        name: &'static str,
        skill: f32,
    },
}

pub(super) struct Lineup {
    pub rules: Rules,
    /// With teams, the even seats play the odd.
    pub roles: Vec<Role>,
}

impl Lineup {
    /// The first tables hold duels with those who do not learn. Of the others many are duels too, and some are like the
    /// map's demos, or team games. A few are brawls, fully armed where the game allows it, which hold several times the fighting.
    pub fn draw(stage: &Stage, table: usize, rng: &mut Rng) -> Self {
        let usual = Rules { teams: false, ..stage.terrain.rules };
        let duel = |opponent| Self { rules: usual, roles: vec![Role::Learner, opponent] };
        let crowd = |rules, count| Self { rules, roles: vec![Role::Learner; count] };
        let players = stage.knowledge.players.clamp(2, MAX_PLAYERS);
        let team_share = stage.bot.config.practice.team_share;
        let is_team_game = stage.bot.person.is_none() && rng.r#gen::<f32>() < team_share;
        match (table, rng.gen_range(0..7)) {
            (0 | 1, _) => duel(Role::Start),
            (2 | 3, _) => duel(Role::Earlier { skill: rng.gen_range(QUICK_REACTIONS) }),
            (4 | 5, _) => duel(Role::Marksman { skill: 2.0 * rng.gen_range(SHARP_AIM) }),
            (6, _) => {
                let name = scripted_names()[rng.gen_range(0..scripted_names().len())];
                duel(Role::Scripted { name, skill: rng.gen_range(SHARP_AIM) })
            }
            _ if is_team_game => crowd(Rules { teams: true, ..usual }, players.max(4) / 2 * 2),
            (_, 0..3) => duel(Role::Learner),
            (_, 3) => {
                let armed = Rules { mode: 4, ..usual };
                crowd(if armed.is_fully_armed() { armed } else { usual }, 3)
            }
            _ => crowd(Rules { teams: stage.terrain.rules.teams && players > 2, ..usual }, players),
        }
    }

    pub fn side(&self, seat: usize) -> usize {
        if self.rules.teams { seat % 2 } else { seat }
    }

    pub fn is_like_demos(&self, stage: &Stage) -> bool {
        self.rules.mode == stage.knowledge.rules.mode
            && self.roles.len() == stage.knowledge.players.clamp(2, MAX_PLAYERS)
            && !self.has_sharp_player()
    }

    pub fn has_sharp_player(&self) -> bool {
        self.roles.iter().any(|role| !matches!(role, Role::Learner | Role::Start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_bot::Bot;
    use fragmime_world::World;

    #[test]
    fn the_team_share_decides_how_many_games_against_itself_have_teams() {
        let world =
            World::load(include_bytes!("../../../../maps/millrace.map"), "millrace").unwrap();
        let (mut bot, mut rng) = (Bot::base().clone(), fragmime_learn::rng(0, 0));
        for (share, expected) in [(0.0, 0), (1.0, 9)] {
            bot.config.practice.team_share = share;
            let stage = bot.stage(&world, bot.rules).unwrap();
            let lineups = (0..TABLES).map(|table| Lineup::draw(&stage, table, &mut rng));
            assert_eq!(
                lineups.filter(|it| it.rules.teams && it.roles.len() == 4).count(),
                expected
            );
        }
    }
}
