//! The session, driven with the JSON that a page sends.

use super::*;
use fragmime_fight::{Action, Learner, Mind, Model, Recording, Settings, Side, bundled};
use serde_json::{Value, json};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

const DEFENDER: Option<usize> = Some(0);
const PERSON: Option<usize> = None;

#[derive(Default)]
struct Disk {
    files: RefCell<Vec<(FileKind, Vec<u8>)>>,
    is_full: Cell<bool>,
}

impl Disk {
    fn rounds(&self) -> Vec<Recording> {
        let files = self.files.borrow();
        let rounds = files.iter().filter(|(kind, _)| *kind == FileKind::Round);
        rounds.map(|(_, bytes)| Recording::from_bytes(bytes).unwrap()).collect()
    }
}

struct Page {
    session: Session,
    disk: Rc<Disk>,
}

impl Page {
    fn open() -> Self {
        Self::with_rounds(Vec::new())
    }

    fn with_rounds(earlier: Vec<Recording>) -> Self {
        let disk = Rc::new(Disk::default());
        let target = disk.clone();
        let mut collection = Collection::new(Box::new(move |kind, bytes| {
            if target.is_full.get() {
                return Err("the disk is full".into());
            }
            target.files.borrow_mut().push((kind, bytes.into()));
            Ok(format!("saves/file-{}.x", target.files.borrow().len()).into())
        }));
        collection.add_opponent("scripted:defender".into(), Mind::Scripted("defender"));
        collection.add_opponent("scripted:rusher".into(), Mind::Scripted("rusher"));
        earlier.into_iter().for_each(|round| collection.add_round(round, "old.fight".as_ref()));
        let (settings, search) = (Settings::default(), Default::default());
        let options = Options { settings, learner: Learner::Graph, search, seed: 0 };
        let mut session = Session::new(options, collection);
        session.welcome();
        Self { session, disk }
    }

    fn send(&mut self, request: Value) {
        self.session.handle(serde_json::from_value(request).unwrap());
    }

    fn tick(&mut self) -> Vec<Value> {
        self.session.tick();
        self.session.take_reports().iter().map(|report| json!(report)).collect()
    }

    fn until(&mut self, field: &str, value: &str) -> Value {
        for _ in 0..60_000 {
            let reports = self.tick();
            if reports.is_empty() {
                std::thread::sleep(std::time::Duration::from_millis(1));
            } else if let Some(found) = reports.into_iter().find(|it| it[field] == value) {
                return found;
            }
        }
        panic!("no report has {value} as its {field}");
    }

    fn start(&mut self, opponent: Option<usize>, seconds: f64) {
        let names = [" Ann\u{1b}\n ", "Ann"];
        self.send(json!({
            "type": "start", "opponent": opponent, "names": names, "seconds": seconds, "knockout": true,
        }));
        self.until("phase", "fighting");
    }

    /// Presses and lets go between two frames, and then waits for the move to end.
    fn tap(&mut self, side: &str, key: &str) {
        self.send(json!({"type": "keys", "side": side, "keys": {key: true}}));
        self.send(json!({"type": "keys", "side": side, "keys": {}}));
        (0..45).for_each(|_| _ = self.tick());
    }

    fn train(&mut self, rounds: &[usize], player: &str, learner: &str) {
        self.send(json!({"type": "train", "rounds": rounds, "player": player, "learner": learner}));
    }

    fn refusal(&mut self) -> String {
        self.until("type", "not_trained")["reason"].to_string()
    }
}

fn moves(recording: &Recording, side: Side) -> Vec<Action> {
    recording.of(side).events().map(|it| it.action).filter(|&it| it != Action::Stand).collect()
}

#[test]
fn a_recorded_round_teaches_a_copy_that_fights_and_shows_its_plan() {
    let mut page = Page::open();
    page.start(DEFENDER, 6.0);
    for key in ["right", "attack", "jump", "attack", "right", "attack"] {
        page.tap("First", key);
    }
    let ended = page.until("type", "ended");
    assert_eq!((&ended["round"], &ended["ending"]), (&json!(0), &json!("time")));
    assert_eq!(page.disk.rounds()[0].of(Side::First).frames().count(), 360);

    page.train(&[0], "Ann", "delta-search");
    let trained = page.until("type", "trained");
    assert_eq!(trained["file"]["saved"], "saves/file-2.x");
    let model = Model::from_bytes(&page.disk.files.borrow()[1].1).unwrap();
    assert_eq!((model.learner(), model.teachers), (Learner::DeltaSearch, vec!["Ann".into()]));

    page.start(trained["opponent"].as_u64().map(|it| it as usize), 3.0);
    assert!((0..60).any(|_| page.tick()[0]["insight"]["plan"][0].is_array()));
    page.until("type", "ended");
    let rematch = &page.disk.rounds()[1];
    assert_eq!(rematch.names, ["Ann", "copy of Ann (delta-search, file-2)"]);
    assert!(rematch.of(Side::Second).moves() > 0);
}

#[test]
fn two_people_move_their_own_fighters_and_a_closed_page_keeps_the_round() {
    let mut page = Page::open();
    page.start(PERSON, 20.0);
    page.tap("First", "jump");
    page.tap("Second", "attack");
    page.send(json!({"type": "keys", "side": "First", "keys": {"left": true}}));
    page.session.leave();
    (0..=300).for_each(|_| page.session.tick());
    let round = &page.disk.rounds()[0];
    assert_eq!(round.names, ["Ann", "Ann (2)"]);
    assert_eq!(Side::BOTH.map(|it| moves(round, it)), [[Action::JumpNeutral], [Action::Attack]]);

    assert_eq!(round.people, Some([true, true]));

    page.session.welcome();
    assert_eq!(page.until("type", "ended")["ending"], "abandoned");
    page.start(PERSON, 20.0);
    assert_eq!(page.tick()[0]["players"][0]["action"], "Stand", "a key stayed down");
    assert_eq!((page.session.close(), page.disk.rounds().len()), (0, 1), "nobody moved in it");
}

#[test]
fn a_page_that_comes_back_finds_its_round_paused() {
    let mut page = Page::open();
    page.start(DEFENDER, 20.0);
    page.tap("First", "jump");
    page.session.leave();
    (0..200).for_each(|_| page.session.tick());
    page.session.welcome();
    let types = Vec::from_iter(page.tick().iter().map(|report| report["type"].clone()));
    assert_eq!(types, ["welcome", "lobby", "started", "frame"]);
    (0..400).for_each(|_| page.session.tick());
    page.send(json!({"type": "resume"}));
    assert!(page.until("phase", "fighting")["frames_left"].as_u64() > Some(1100));
    assert_eq!((page.session.close(), page.disk.rounds()[0].people), (0, Some([true, false])));
}

#[test]
fn fighters_in_rounds_that_do_not_say_who_was_a_person_are_told_by_name() {
    let round = bundled::recordings("jumper").unwrap().remove(0);
    let names = ["copy-007", "graph of rusher", "scripted:counter", "Bob", "R2-2"];
    let rounds =
        names.map(|name| Recording { names: ["Ann".into(), name.into()], ..round.clone() });
    let lobby = Page::with_rounds(rounds.into()).until("type", "lobby");
    let people = lobby["rounds"].as_array().unwrap().iter().map(|it| it["people"][1] == true);
    assert_eq!(Vec::from_iter(people), [false, false, false, true, true]);
}

#[test]
fn an_attack_that_connects_at_once_still_shows_its_box() {
    let mut page = Page::open();
    page.start(PERSON, 20.0);
    page.send(json!({"type": "keys", "side": "First", "keys": {"right": true}}));
    (0..45).for_each(|_| _ = page.tick());
    page.send(json!({"type": "keys", "side": "First", "keys": {"attack": true}}));
    let mut frames = (0..10).map(|_| page.tick()[0]["players"].take());
    let struck = frames.find(|players| players[1]["status"] == "FreshHit").unwrap();
    assert!(struck[0]["hit_box"]["right"].as_f64() > struck[1]["hurt_box"]["left"].as_f64());
}

#[test]
fn a_pause_stops_the_clock_and_ignores_taps() {
    let mut page = Page::open();
    page.start(PERSON, 20.0);
    page.send(json!({"type": "pause"}));
    let frames_left = page.until("phase", "paused")["frames_left"].clone();
    page.tap("First", "jump");
    page.send(json!({"type": "resume"}));
    assert_eq!(page.until("phase", "fighting")["frames_left"], frames_left);
    assert_eq!(page.tick()[0]["players"][0]["action"], "Stand");
}

#[test]
fn a_knock_out_ends_the_round_and_the_loser_comes_down() {
    let mut page = Page::open();
    page.start(Some(1), 600.0);
    while page.tick().iter().all(|report| report["ending"] != "knockout") {
        assert!(page.disk.rounds().is_empty(), "it ended in another way");
        page.send(json!({"type": "keys", "side": "First", "keys": {"up": true}}));
    }
    let last = std::iter::from_fn(|| page.tick().pop()).last().unwrap();
    assert_eq!(last["players"][0]["status"], "KnockdownHit");
}

#[test]
fn a_round_that_could_not_be_saved_is_reported_and_tried_again() {
    for stays_full in [false, true] {
        let mut page = Page::open();
        page.disk.is_full.set(true);
        page.start(DEFENDER, 1.0);
        assert_eq!(page.until("type", "lobby")["rounds"][0]["file"]["failed"], "the disk is full");
        page.disk.is_full.set(stays_full);
        assert_eq!(page.session.close(), usize::from(stays_full));
        assert_eq!(page.disk.rounds().len(), usize::from(!stays_full));
    }
}

#[test]
fn too_little_play_is_refused_in_plain_words() {
    let mut page = Page::open();
    page.train(&[], "Ann", "graph");
    assert!(page.refusal().contains("nothing to learn from"));
    page.start(DEFENDER, 1.0);
    page.tap("First", "jump");
    page.until("type", "ended");
    page.train(&[0, 0, 0, 0, 0], "Ann", "graph");
    assert!(
        page.refusal().contains("too little to learn from: a copy needs 5 moves, and Ann made 1")
    );
}

#[test]
fn training_on_earlier_rounds_outlasts_the_page() {
    let mut page = Page::with_rounds(bundled::recordings("jumper").unwrap());
    page.train(&[2], "scripted:jumper", "graph");
    page.session.leave();
    page.until("type", "trained");
    assert_eq!(Vec::from_iter(page.disk.files.borrow().iter().map(|it| it.0)), [FileKind::Fighter]);
}

#[test]
fn senseless_requests_change_nothing() {
    let mut page = Page::open();
    page.tick();
    for (opponent, seconds) in [(2, 20.0), (usize::MAX, 20.0), (0, 0.0), (0, -1.0), (0, 1e300)] {
        page.send(json!({
            "type": "start", "opponent": opponent, "names": ["", ""], "seconds": seconds, "knockout": false,
        }));
    }
    for kind in ["pause", "resume", "stop"] {
        page.send(json!({"type": kind}));
    }
    assert!(page.tick().is_empty());
    page.train(&[usize::MAX], "../../etc", "graph");
    assert!(page.refusal().contains("nothing to learn from"));
    page.train(&[0], "Ann", "../x");
    assert!(page.refusal().contains("no such learner"));
    assert!(page.disk.files.borrow().is_empty());
}
