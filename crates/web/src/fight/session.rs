//! All that happens between the page's requests and the reports to it, with no clock and no socket.

use super::collection::Collection;
use super::protocol::{Choices, Ending, Phase, Report, Request, Rules, Terms};
use super::round::{Aftermath, Round};
use super::training::TrainingJob;
use crate::training::{News, Training};
use fragmime_fight::game::{Controls, FRAMES_A_SECOND, Game};
use fragmime_fight::utility::Search;
use fragmime_fight::{Learner, Model, Settings};

const MAX_NAME_LENGTH: usize = 40;
/// How long a round waits for its page to come back, as after a reload.
const PATIENCE_FRAMES: u32 = 5 * FRAMES_A_SECOND;
const RATE: f64 = FRAMES_A_SECOND as f64;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The page starts with this length, and decides on knock-outs.
    pub settings: Settings,
    /// The one that the page offers first.
    pub learner: Learner,
    pub search: Search,
    /// For training and for the first round. Each further round adds 1.
    pub seed: u64,
}

pub struct Session {
    options: Options,
    collection: Collection,
    choices: Choices,
    /// Counts down while a round has no page.
    patience: Option<u32>,
    controls: [Controls; 2],
    round: Option<Round>,
    aftermath: Option<Aftermath>,
    rounds_begun: u64,
    training: Option<Training<Model>>,
    reports: Vec<Report>,
}

impl Session {
    pub fn new(options: Options, collection: Collection) -> Self {
        let seconds = f64::from(options.settings.frames) / RATE;
        let choices = Choices {
            terms: Terms { opponent: Some(0), names: Default::default(), seconds, knockout: true },
            learner: options.learner.name().into(),
            teacher: String::new(),
            unticked: Vec::new(),
        };
        Self {
            options,
            collection,
            choices,
            patience: None,
            controls: Default::default(),
            round: None,
            aftermath: None,
            rounds_begun: 0,
            training: None,
            reports: Vec::new(),
        }
    }

    /// A page has come, perhaps in another's place. It is told what no page has heard yet.
    pub fn welcome(&mut self) {
        self.leave();
        self.patience = None;
        let welcome = Report::Welcome {
            rules: Rules::default(),
            choices: self.choices.clone(),
            start: Game::new(self.options.settings.start_x).state().players,
        };
        let mut reports = vec![welcome, Report::Lobby(self.collection.lobby())];
        if let Some(Training { progress: (share, stage), .. }) = self.training {
            reports.push(Report::Training { share, stage });
        }
        if let Some(round) = &self.round {
            reports.extend([
                Report::Started { names: round.names().clone() },
                Report::Frame(round.frame()),
            ]);
        }
        reports.extend(self.reports.drain(..).filter(|report| {
            matches!(
                report,
                Report::Ended { .. } | Report::Trained { .. } | Report::NotTrained { .. }
            )
        }));
        self.reports = reports;
    }

    /// The page has gone. Training goes on. A round waits a moment, and is then saved as it stands.
    pub fn leave(&mut self) {
        self.set_paused(true);
        self.patience = Some(PATIENCE_FRAMES);
        (self.controls, self.aftermath) = Default::default();
    }

    /// Returns how many rounds could not be saved, even at a last try.
    pub fn close(mut self) -> usize {
        self.end_round(Ending::Stopped);
        self.collection.save_rounds()
    }

    pub fn handle(&mut self, request: Request) {
        match request {
            Request::Start(terms) => self.start(terms),
            Request::Keys { side, keys } => self.controls[side.index()].set(keys),
            Request::Choose(choices) => self.choices = choices,
            Request::Pause => self.set_paused(true),
            Request::Resume => self.set_paused(false),
            Request::Stop => self.end_round(Ending::Stopped),
            Request::Train { rounds, player, learner } => {
                match self.train(&rounds, player, &learner) {
                    Ok(training) => self.training = Some(training),
                    Err(reason) => self.reports.push(Report::NotTrained { reason }),
                }
            }
        }
    }

    /// To be called once a frame.
    pub fn tick(&mut self) {
        self.follow_training();
        if self.patience == Some(0) {
            self.end_round(Ending::Abandoned);
            self.aftermath = None;
        }
        self.patience = self.patience.and_then(|frames| frames.checked_sub(1));
        self.reports.extend(self.aftermath.as_mut().and_then(Iterator::next).map(Report::Frame));
        let Some(round) = self.round.as_mut().filter(|it| it.phase() != Phase::Paused) else {
            return self.controls.iter_mut().for_each(Controls::forget_taps);
        };
        round.step(&mut self.controls);
        self.reports.push(Report::Frame(round.frame()));
        if let Some(ending) = round.ending() {
            self.end_round(ending);
        }
    }

    pub fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.reports)
    }

    fn start(&mut self, Terms { opponent, names, seconds, knockout }: Terms) {
        let opponent = opponent.map(|index| self.collection.opponent(index));
        let is_valid = (1.0..=Settings::LONGEST_SECONDS).contains(&seconds);
        if self.round.is_some() || !is_valid || matches!(opponent, Some(None)) {
            return;
        }
        let (opponent, usual) = (opponent.flatten(), self.options.settings);
        let delay = opponent.map_or(0, |(_, mind)| mind.delay(usual.delay_frames[1]));
        let frames = (seconds * RATE).round() as u32;
        let settings = Settings { frames, knockout, delay_frames: [0, delay], ..usual };

        let first = tidy(&names[0], "Player 1");
        let second = opponent.map_or_else(|| tidy(&names[1], "Player 2"), |(name, _)| name.clone());
        // Training tells the two apart by name.
        let second = if first == second { format!("{second} (2)") } else { second };
        let names = [first, second];

        let seed = self.options.seed.wrapping_add(self.rounds_begun);
        let fighter = opponent.map(|(_, mind)| mind.fighter(seed));
        self.rounds_begun += 1;
        (self.round, self.aftermath) = (Some(Round::new(settings, names.clone(), fighter)), None);
        self.reports.push(Report::Started { names });
    }

    fn set_paused(&mut self, is_paused: bool) {
        if let Some(round) = &mut self.round {
            round.set_paused(is_paused);
            self.reports.push(Report::Frame(round.frame()));
        }
    }

    fn end_round(&mut self, ending: Ending) {
        let Some(round) = self.round.take() else { return };
        let (recording, aftermath) = round.end();
        let round = recording.map(|recording| self.collection.keep_round(recording, ending));
        self.aftermath = Some(aftermath);
        self.reports
            .extend([Report::Lobby(self.collection.lobby()), Report::Ended { round, ending }]);
    }

    fn train(
        &self,
        rounds: &[usize],
        player: String,
        learner: &str,
    ) -> Result<Training<Model>, String> {
        if self.training.is_some() {
            return Err("A copy is still being trained. Try again when it is done.".into());
        }
        let learner =
            learner.parse().map_err(|known| format!("There is no such learner: {known}."))?;
        let Options { search, seed, .. } = self.options;
        TrainingJob { rounds: self.collection.rounds(rounds), player, learner, search, seed }
            .begin()
    }

    fn follow_training(&mut self) {
        match Training::poll(&mut self.training) {
            None => {}
            Some(News::Progress(share, stage)) => {
                self.reports.push(Report::Training { share, stage })
            }
            Some(News::Done(Err(reason))) => self.reports.push(Report::NotTrained { reason }),
            Some(News::Done(Ok(model))) => {
                let (opponent, file) = self.collection.keep_fighter(model);
                let lobby = Report::Lobby(self.collection.lobby());
                self.reports.extend([lobby, Report::Trained { opponent, file }]);
            }
        }
    }
}

/// A typed name as it goes into a recording, from where it will reach terminals.
fn tidy(name: &str, otherwise: &str) -> String {
    let letters = name.trim_start().chars().filter(|letter| !letter.is_control());
    let name = String::from_iter(letters.take(MAX_NAME_LENGTH));
    if name.trim().is_empty() { otherwise } else { name.trim() }.into()
}
