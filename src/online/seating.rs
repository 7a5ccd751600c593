//! How many bots play on each side, given the people who have come.

/// The people's team, and the other.
pub(crate) const TEAMS: [&str; 2] = ["red", "blue"];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Seating {
    /// So many seats are kept free, and a match waits for them to be taken.
    pub people: usize,
    pub teammates: usize,
    pub opponents: usize,
    pub teams: bool,
}

impl Seating {
    pub fn players(self) -> usize {
        self.people + self.teammates + self.opponents
    }

    /// The most bots that each of the [`TEAMS`] can need: people may all join the other one.
    pub fn most_bots(self) -> [usize; 2] {
        [if self.teams { self.people + self.teammates } else { 0 }, self.opponents]
    }

    /// The bots that each of the [`TEAMS`] needs. `present` holds each person's team, and whoever
    /// has not chosen is expected on the first. Without teams, all bots count as the second's.
    pub fn bots(self, present: &[&str]) -> [usize; 2] {
        let taken = present.len().max(self.people);
        if !self.teams {
            return [0, self.players().saturating_sub(taken)];
        }
        let blue = present.iter().filter(|&&team| team == TEAMS[1]).count();
        let [first, second] = self.most_bots();
        [first.saturating_sub(taken - blue), second.saturating_sub(blue)]
    }

    /// Whether somebody has yet to join one of the two teams.
    pub fn has_undecided(self, present: &[&str]) -> bool {
        self.teams && present.iter().any(|team| !TEAMS.contains(team))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_person_takes_the_free_seat_and_then_one_of_a_bot_on_their_side() {
        let teams = Seating { people: 1, teammates: 1, opponents: 2, teams: true };
        let crowds: [&[&str]; 6] =
            [&[], &["clan"], &["blue"], &["red", "red"], &["red", "blue"], &["red"; 3]];
        assert_eq!(
            crowds.map(|it| teams.bots(it)),
            [[1, 2], [1, 2], [2, 1], [0, 2], [1, 1], [0, 2]]
        );
        let duel = Seating { people: 1, teammates: 0, opponents: 1, teams: false };
        assert_eq!(crowds.map(|it| duel.bots(it)[1]), [1, 1, 1, 0, 0, 0]);
    }
}
