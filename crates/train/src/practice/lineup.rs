//! Who plays at each table, and under which rules.

use fragmime_bot::{PracticeConfig, Stage};
use fragmime_core::Rules;
use fragmime_learn::Rng;
use fragmime_scripted::scripted_names;
use rand::Rng as _;

/// Matches that are played side by side. The number is fixed, so that the cores' does not matter.
pub(super) const TABLES: usize = 16;
/// Those before it are against its start, an earlier version and a scripted player.
const FIRST_MARKSMAN: usize = 5;
const MAX_PLAYERS: usize = 8;
/// As `--skill`. At these a scripted player hits far more than anybody.
const SHARP_AIM: std::ops::Range<f32> = 2.0..6.0;
/// Lower than that, since a marksman also moves well and is never surprised.
const MARKSMANS_AIM: std::ops::Range<f32> = 1.5..4.0;
const ROCKET_RANGE: std::ops::Range<f32> = 200.0..800.0;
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
    /// The bot as it was, with a scripted gun that fires rockets up close. Learned bots seldom do, and so would never learn to keep away.
    Marksman {
        skill: f32,
        rocket_range: f32,
        /// Those of the start, so that it goes for other items than the learner has come to.
        has_old_habits: bool,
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
    /// The first tables hold matches with those who do not learn. Of the others many are duels too, and some are like the
    /// map's demos, or team games. A few are brawls, fully armed where the game allows it, which hold several times the fighting.
    pub fn draw(stage: &Stage, table: usize, rng: &mut Rng) -> Self {
        let usual = Rules { teams: false, ..stage.terrain.rules };
        let duel = |opponent| Self { rules: usual, roles: vec![Role::Learner, opponent] };
        let crowd = |rules, count| Self { rules, roles: vec![Role::Learner; count] };
        let players = stage.knowledge.players.clamp(2, MAX_PLAYERS);
        let PracticeConfig { team_share, marksmen, .. } = stage.bot.config.practice;
        let (teams, team_size) = (Rules { teams: true, ..usual }, players.max(4) / 2);
        let is_team_game = stage.bot.person.is_none() && rng.r#gen::<f32>() < team_share;
        match (table, rng.gen_range(0..7)) {
            (0 | 1, _) => duel(Role::Start),
            (2 | 3, _) => duel(Role::Earlier { skill: rng.gen_range(QUICK_REACTIONS) }),
            (4, _) => {
                let name = scripted_names()[rng.gen_range(0..scripted_names().len())];
                duel(Role::Scripted { name, skill: rng.gen_range(SHARP_AIM) })
            }
            _ if table < FIRST_MARKSMAN + marksmen => {
                let marksman = Role::Marksman {
                    skill: rng.gen_range(MARKSMANS_AIM),
                    rocket_range: rng.gen_range(ROCKET_RANGE),
                    has_old_habits: rng.r#gen(),
                };
                match is_team_game {
                    true => {
                        Self { rules: teams, roles: [Role::Learner, marksman].repeat(team_size) }
                    }
                    false => duel(marksman),
                }
            }
            _ if is_team_game => crowd(teams, 2 * team_size),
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

    fn lineups(practice: PracticeConfig) -> Vec<Lineup> {
        let world =
            World::load(include_bytes!("../../../../maps/millrace.map"), "millrace").unwrap();
        let (mut bot, mut rng) = (Bot::base().clone(), fragmime_learn::rng(0, 0));
        bot.config.practice = practice;
        let stage = bot.stage(&world, bot.rules).unwrap();
        (0..TABLES).map(|table| Lineup::draw(&stage, table, &mut rng)).collect()
    }

    #[test]
    fn the_team_share_decides_how_many_games_have_teams() {
        for (team_share, expected) in [(0.0, 0), (1.0, 11)] {
            let lineups = lineups(PracticeConfig { team_share, ..PracticeConfig::default() });
            let teams = lineups.iter().filter(|it| it.rules.teams && it.roles.len() == 4);
            assert_eq!(teams.count(), expected);
        }
    }

    #[test]
    fn marksmen_sit_at_as_many_tables_as_asked_and_never_on_a_learners_side() {
        for marksmen in [0, 2, 11] {
            let lineups =
                lineups(PracticeConfig { marksmen, team_share: 0.5, ..PracticeConfig::default() });
            let are_opposed = |it: &&Lineup| {
                it.roles
                    .chunks(2)
                    .all(|pair| matches!(pair, [Role::Learner, Role::Marksman { .. }]))
            };
            assert_eq!(lineups.iter().filter(are_opposed).count(), marksmen);
        }
    }
}
