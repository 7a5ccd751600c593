//! The sentences that the terminal and the page share.

use crate::{Classifier, Evaluation, Grouping, Groupings, Interval, Spread, Unit};

/// With less of the candidate's play, the classifier misses differences.
const AMPLE_MINUTES: f32 = 30.0;

/// A figure that decides the verdict.
pub(super) struct Headline {
    pub name: &'static str,
    pub figure: String,
    /// In brackets, or empty.
    pub interval: String,
    /// Its scale, and what people get.
    pub meaning: String,
}

pub(super) fn brackets(interval: Option<Interval>, decimals: usize) -> String {
    let show = |Interval { low, high }| format!("[{low:.decimals$}, {high:.decimals$}]");
    interval.map(show).unwrap_or_default()
}

fn range(Spread { low, high, .. }: Spread) -> String {
    let [low, high] = [low, high].map(|end| format!("{end:.2}"));
    if low == high { low } else { format!("{low} to {high}") }
}

impl Evaluation {
    /// One sentence.
    pub fn verdict(&self) -> String {
        let whom = match (self.reference_is_scripted, self.humans.names.first()) {
            (true, _) => "these scripted players".into(),
            (false, Some(name)) if self.humans.names.len() == 1 => name.clone(),
            (false, _) => "these people".into(),
        };
        let (score, highest) = (self.yardstick.score, self.human_scores.high);
        let is_near = score <= highest.max(1.0);
        let movement = match self.yardstick.score_interval {
            _ if is_near => "within",
            Some(interval) if interval.low > highest => "beyond",
            _ => "perhaps beyond",
        };
        let rest = match self.giveaways.len() {
            0 => "no single measure gives it away".into(),
            1 => "one measure gives it away".into(),
            count => format!("{count} measures give it away"),
        };
        let rest = format!("its movement score is {movement} the reference's range, and {rest}");
        let ease = match self.classifier.as_ref().map(|classifier| classifier.auc) {
            None => {
                return format!("There is too little play to classify, but beside {whom} {rest}.");
            }
            Some(0.85..) => "is easy to tell",
            Some(0.7..) => "can often be told",
            Some(0.6..) => "is hard to tell",
            Some(_) => "can hardly be told",
        };
        format!("In 5 s of play the candidate {ease} from {whom}; {rest}.")
    }

    pub(super) fn headlines(&self) -> Vec<Headline> {
        let headline = |name, figure: f32, interval, meaning: String| Headline {
            name,
            figure: format!("{figure:.2}"),
            interval: brackets(interval, 2),
            meaning,
        };
        let mut lines = Vec::new();
        if let Some(it) = &self.classifier {
            let scale = "how well a classifier tells, from 0.5 (chance) to 1 (always)";
            lines.push(headline(
                "AUC, 5 s",
                it.auc,
                it.auc_interval,
                format!("{scale}{}", stand_ins(it)),
            ));
            lines.extend(it.minute_auc.map(|auc| {
                headline(
                    "AUC, a minute",
                    auc,
                    it.minute_auc_interval,
                    "the same, on more play".into(),
                )
            }));
        }
        let (yardstick, people) = (&self.yardstick, range(self.human_scores));
        let scale = format!("higher is less human; the reference gets {people}");
        lines.push(headline("score", yardstick.score, yardstick.score_interval, scale));
        let percent = |it: Interval| Interval { low: it.low * 100.0, high: it.high * 100.0 };
        lines.push(Headline {
            name: "still",
            figure: format!("{:.1}%", yardstick.still * 100.0),
            interval: brackets(yardstick.still_interval.map(percent), 1),
            meaning: format!(
                "time spent going nowhere; the reference {}",
                Unit::Share.show_range(self.human_still)
            ),
        });
        lines.push(Headline {
            name: "longest stay",
            figure: format!("{:.0} s", yardstick.longest_stay_s),
            interval: String::new(),
            meaning: "within 300 units of one place".into(),
        });
        lines
    }

    /// How to read the headlines.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.reference_is_scripted {
            notes.push(
                "The reference is scripted: \"people\" and \"human\" here mean those bots, so nothing \
                 here says how human the candidate is."
                    .into(),
            );
        }
        let mut intervals = "Brackets hold 95% intervals, from resampling matches.".to_string();
        if let Some(whose) = by_blocks(self.resampled) {
            intervals = format!(
                "Brackets hold 95% intervals. With under three matches of {whose}, blocks of time are \
                 resampled, which misses how matches differ."
            );
        }
        notes.push(intervals);
        let Some(classifier) = &self.classifier else { return notes };
        if let Some(whose) = by_blocks(classifier.split) {
            notes.push(format!(
                "With only one match of {whose}, the classifier is trained and tested on different \
                 blocks of its time, which can raise the AUC."
            ));
        }
        if self.yardstick.minutes < AMPLE_MINUTES {
            notes.push(
                "With more play to learn from, the classifier may reach a higher AUC.".into(),
            );
        }
        if classifier.people > 1 {
            notes.push(format!(
                "The classifier saw {} people, who also differ from each other. The fair test is of \
                 one person's bot against that person's other matches.",
                classifier.people
            ));
        }
        notes
    }
}

fn stand_ins(classifier: &Classifier) -> String {
    match (classifier.people_auc.map(range), classifier.people) {
        (None, _) => String::new(),
        (Some(auc), 1) => format!("; the person's own matches get {auc}"),
        (Some(auc), _) => format!("; one of the people against the rest gets {auc}"),
    }
}

fn by_blocks(groupings: Groupings) -> Option<&'static str> {
    match (groupings.candidate, groupings.humans) {
        (Grouping::Matches, Grouping::Matches) => None,
        (Grouping::Blocks, Grouping::Matches) => Some("the candidate"),
        (Grouping::Matches, Grouping::Blocks) => Some("the reference"),
        (Grouping::Blocks, Grouping::Blocks) => Some("each side"),
    }
}
