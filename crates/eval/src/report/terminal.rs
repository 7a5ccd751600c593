//! The evaluation for a terminal.

use super::verdict::{Headline, brackets};
use crate::{Evaluation, Habit, Summary};
use fragmime_report::aligned_by;
use std::fmt::{self, Formatter};

/// Leaves out the warnings, which belong on standard error.
impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{}\n", self.verdict())?;
        let row = |Headline { name, figure, interval, meaning }| {
            vec![name.into(), figure, interval, meaning]
        };
        let rows = Vec::from_iter(self.headlines().into_iter().map(row));
        writeln!(f, "{}", aligned_by(&rows, |column| column != 1))?;
        let tells = self.classifier.iter().flat_map(|classifier| &classifier.tells);
        list(f, "What the classifier goes by, strongest first:", tells.map(|it| &it.text))?;
        list(f, "What gives it away, worst first:", self.giveaways.iter().map(|it| &it.text))?;
        self.write_movement(f)?;
        write_habits(f, "Signs that a player sees", self.signs_shown())?;
        write_habits(f, "Team play", self.team_habits())?;
        self.notes().iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

impl Evaluation {
    fn write_movement(&self, f: &mut Formatter) -> fmt::Result {
        let minutes = self.yardstick.minutes;
        writeln!(
            f,
            "\nMovement, over {minutes:.1} minutes alive. A ratio of 1 is as far from the people as they are from each other."
        )?;
        let mut rows = vec![["", "ratio", "", "mean", "people"].map(String::from).into()];
        let mean = |it: Option<Summary>| it.map_or("-".into(), |it| format!("{:.1}", it.mean));
        for (measure, row) in &self.yardstick.measures {
            let (name, interval) = (measure.name(), brackets(row.ratio_interval, 2));
            let (own, theirs) = (mean(row.candidate), mean(row.humans));
            let meaning = format!("{}, {}", measure.quantity(), measure.unit());
            let ratio = format!("{:.2}", row.ratio);
            rows.push(vec![name.into(), ratio, interval, own, theirs, meaning]);
        }
        writeln!(f, "{}", aligned_by(&rows, |column| matches!(column, 0 | 2 | 5)))
    }
}

fn write_habits<'a>(
    f: &mut Formatter,
    title: &str,
    habits: impl Iterator<Item = &'a Habit>,
) -> fmt::Result {
    let header = [&format!("{title} (* outside people's range)"), "", "people"];
    let mut rows = vec![header.map(String::from).into()];
    for habit in habits {
        let Some(own) = habit.candidate else { continue };
        let own = habit.unit.show_with(own, habit.candidate_interval);
        let theirs = habit.humans.map_or("-".into(), |humans| habit.unit.show_range(humans));
        let mark = if habit.in_range == Some(false) { '*' } else { ' ' };
        rows.push(vec![format!("{mark} {}", habit.label), own, theirs]);
    }
    if rows.len() > 1 { writeln!(f, "\n{}", aligned_by(&rows, |_| true)) } else { Ok(()) }
}

fn list<'a>(
    f: &mut Formatter,
    title: &str,
    items: impl Iterator<Item = &'a String>,
) -> fmt::Result {
    for (rank, item) in (1..).zip(items) {
        if rank == 1 {
            writeln!(f, "\n{title}")?;
        }
        writeln!(f, "{rank:>2}. {item}")?;
    }
    Ok(())
}
