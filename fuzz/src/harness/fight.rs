use super::one_in;
use fragmime_fight::evaluation::{Evaluation, Field};
use fragmime_fight::utility::Table;
use fragmime_fight::{Content, Learner, Model, Recording, Settings, Side, play, scripted};
use std::hint::black_box;

/// A few bytes of an FG log can describe an hour, which is too slow to learn from every time.
const MAX_STUDIED_FRAMES: usize = 3000;

/// Every file of the fighting mode.
pub fn run(bytes: &[u8]) -> bool {
    let Ok(content) = Content::read(bytes, "name") else { return false };
    match content {
        Content::Match(recording) => study(&recording, bytes),
        Content::Replay(replay) => {
            black_box(Table::new(&replay.entries(Side::First)).ok());
            replay.recordings("name").iter().for_each(|round| study(round, bytes));
        }
        Content::Table(sheet) => {
            if let Ok(table) = Table::new(&sheet.entries) {
                black_box((table.doubts(), table.check_folds().ok()));
                table.rows.iter().for_each(|row| _ = black_box(row.example()));
            }
        }
        Content::Fighter(model) => spar(&model),
    }
    true
}

fn study(recording: &Recording, bytes: &[u8]) {
    if recording.states.len() > MAX_STUDIED_FRAMES {
        return;
    }
    let shown = Side::BOTH.map(|side| recording.of(side));
    let field = Field { judged: vec![shown[0]], references: vec![shown[1]], ..Field::default() };
    let evaluation = Evaluation::of(&field);
    black_box((evaluation.to_string(), one_in(8, bytes).then(|| evaluation.to_html())));
    // The search for utility functions takes seconds.
    let quick =
        [Learner::DeltaSearch, Learner::Graph, Learner::Ngram, Learner::Ghost, Learner::Replay];
    if let Ok(model) = Model::train(quick[bytes.len() % quick.len()], &shown, 0) {
        spar(&model);
    }
}

fn spar(model: &Model) {
    Model::from_bytes(&model.to_bytes()).expect("the fighter that is written can be read");
    let (mut fighter, mut rival) = (model.fighter(0), scripted::named("rusher", 0).unwrap());
    let settings = Settings { frames: 120, start_x: [-1.0, 1.0], ..Settings::default() };
    black_box(play([&mut *fighter, &mut *rival], ["one", "other"], settings));
    black_box((fighter.insight(), model.explanation()));
}
