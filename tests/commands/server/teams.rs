//! Team games, seats and votes on the sparring server.

use super::*;
use fragmime_core::{Agent, Observation};
use fragmime_net::{Client, Identity, Phase, Pilot, Turn};
use fragmime_world::World;
use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

/// Somebody who stands about and types. They are ready only when they say so.
struct Person {
    client: Client<'static>,
    heard: String,
}

impl Person {
    fn join(address: SocketAddr, name: &str, team: &str) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        let identity =
            Identity { name: name.into(), team: team.into(), spectator: false, password: None };
        let client = Client::join(&address.to_string(), &identity, &[], &NEVER).unwrap();
        let mut person = Self { client, heard: String::new() };
        person.client.allow_ready(false);
        person.enter();
        person.wait_until(|it| it.heard.contains(&format!("{name} ")));
        person
    }

    fn enter(&mut self) {
        self.client.await_level().unwrap();
        self.client.enter(0).unwrap();
    }

    fn tick(&mut self, pilot: Option<&mut Pilot>) {
        let turn = self.client.tick(pilot, &mut |line| self.heard += &format!("{line}\n"));
        if turn.unwrap() == Some(Turn::LevelEnded) {
            self.enter();
        }
    }

    #[track_caller]
    fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < PATIENCE, "{:?} after: {}", self.bots(), self.heard);
            self.tick(None);
        }
    }

    fn wait(&mut self, seconds: u64) {
        let end = Instant::now() + Duration::from_secs(seconds);
        self.wait_until(|_| Instant::now() > end);
    }

    #[track_caller]
    fn say(&mut self, command: &str, answer: &str) {
        self.heard.clear();
        self.client.command(command).unwrap();
        self.wait_until(|person| person.heard.contains(answer));
    }

    /// The team of each of spar's bots.
    fn bots(&self) -> Vec<String> {
        let bots = self.client.standings().into_iter().filter(|it| it.name.starts_with("[bot]"));
        let mut teams = Vec::from_iter(bots.map(|it| it.team));
        teams.sort();
        teams
    }
}

#[test]
#[ignore = "needs a server and the corpus"]
fn a_2on2_is_played_the_map_is_voted_away_and_both_recordings_are_kept() {
    let desk = Desk::bare();
    let arguments = "--map $C/maps/dm6.bsp --map $C/maps --teammates 1 -o kept";
    let (mut spar, address) = Running::host(&desk, arguments);
    let mut person = Person::join(address, "ann", "red");
    for next in [Some("dm4"), None] {
        person.say("ready", "The match has begun");
        person.wait(4);
        person.say("break", "Match stopped by majority vote");
        if let Some(map) = next {
            person.say(&format!("votemap {map}"), "votes for mapchange");
            person.wait_until(|person| person.heard.contains("entered the game"));
        }
    }
    person.wait_until(|person| person.client.recording().is_none());
    spar.interrupt();

    let files = desk.path("kept").read_dir().unwrap().map(|file| file.unwrap().path());
    let maps = files.filter(|path| path.extension().unwrap() == "mvd").map(|path| {
        let demo = std::fs::read(path).unwrap();
        assert!(demo.ends_with(b"EndOfDemo\0"));
        let level = fragmime_demo::read(&demo).unwrap().levels.remove(0);
        let mut teams = Vec::from_iter(level.players.iter().map(|it| it.team.as_str()));
        teams.sort_unstable();
        assert!(level.rules.teams && level.match_ms.len() > 3000);
        assert_eq!(teams, ["blue", "blue", "red", "red"]);
        level.map
    });
    assert_eq!(Vec::from_iter(BTreeSet::from_iter(maps)), ["dm4", "dm6"]);
}

#[test]
#[ignore = "needs a server and the corpus"]
fn a_bot_gives_up_its_seat_and_comes_back_even_in_mid_match() {
    let desk = Desk::bare();
    let (_spar, address) = Running::spar(&desk, " --teammates 1");
    let mut ann = Person::join(address, "ann", "red");
    ann.wait_until(|ann| ann.bots() == ["blue", "blue", "red"]);
    let bob = Person::join(address, "bob", "red");
    ann.wait_until(|ann| ann.bots() == ["blue", "blue"]);
    drop(bob);
    ann.wait_until(|ann| ann.bots() == ["blue", "blue", "red"]);

    ann.say("ready", "The match has begun");
    let mut cy = Person::join(address, "cy", "blue");
    cy.wait_until(|cy| cy.bots() == ["blue", "red"]);
    drop(cy);
    ann.wait(1);
    ann.wait_until(|ann| ann.bots() == ["blue", "blue", "red"]);
    assert_eq!(ann.client.phase(), Phase::Match);
}

#[test]
#[ignore = "needs a server and the corpus"]
fn two_people_get_a_duel_to_themselves_and_a_latecomer_takes_no_seat() {
    let desk = Desk::bare();
    let (mut spar, address) = Running::spar(&desk, "");
    let mut ann = Person::join(address, "ann", "none");
    ann.wait_until(|ann| ann.bots().len() == 1);
    let bob = Person::join(address, "bob", "none");
    ann.wait_until(|ann| ann.bots().is_empty());
    drop(bob);
    ann.say("ready", "The match has begun");
    let line = format!("connect {address} scripted:baseline --map $C/maps --name late");
    assert_fails(&desk, &line, 1, &["Duel in progress"]);
    ann.wait(1);
    assert_eq!((ann.client.phase(), ann.bots().len()), (Phase::Match, 1));
    spar.interrupt();
}

#[test]
#[ignore = "needs a server and the corpus"]
fn a_free_for_all_waits_for_all_its_people() {
    let desk = Desk::bare();
    let (_spar, address) = Running::spar(&desk, " --opponents 2 --people 2");
    let mut ann = Person::join(address, "ann", "none");
    ann.say("ready", "ann is ready");
    ann.wait(3);
    assert_eq!((ann.client.phase(), ann.bots().len()), (Phase::WarmUp, 2));
    let _bob = Running::guest(&desk, address, "bob");
    ann.wait_until(|ann| ann.client.phase() == Phase::Match);
    assert_eq!((ann.client.standings().len(), ann.client.rules().1), (4, false));
}

#[test]
#[ignore = "needs a server and the corpus"]
fn reports_and_the_overlay_reach_the_team_and_nobody_else() {
    struct Listener(mpsc::Sender<Observation>);
    impl Agent for Listener {
        fn act(&mut self, seen: &Observation) -> fragmime_core::Command {
            self.0.send(seen.clone()).unwrap();
            fragmime_core::Command::idle(seen.view)
        }
    }
    let (desk, world) = (Desk::bare(), World::load(&bsp("dm6"), "dm6").unwrap());
    let (_spar, address) = Running::host(&desk, "--map $C/maps/dm6.bsp --people 2 --teams");
    let mut sides = [("ann", "red"), ("bob", "blue")].map(|(name, team)| {
        let (mut person, (post, seen)) = (Person::join(address, name, team), mpsc::channel());
        person.client.allow_ready(true);
        (person, Pilot::new(Box::new(Listener(post)), &world), seen, team)
    });
    let senders = |person: &Person| -> Vec<String> {
        let reports = person.heard.lines().filter_map(|it| it.strip_prefix('(')?.split_once("): "));
        reports.map(|it| it.0.to_owned()).collect()
    };
    let start = Instant::now();
    while sides.iter().any(|side| senders(&side.0).len() < 3) {
        assert!(start.elapsed() < PATIENCE, "{}", sides[0].0.heard);
        sides.iter_mut().for_each(|(person, pilot, ..)| person.tick(Some(pilot)));
    }
    for (person, _, seen, team) in &sides {
        let mut players = person.client.standings().into_iter();
        let mate = players.find(|it| it.team == *team && it.name.starts_with("[bot]")).unwrap();
        assert!(senders(person).iter().all(|sender| *sender == mate.name), "{}", person.heard);
        let seen = Vec::from_iter(seen.try_iter());
        let reports = Vec::from_iter(seen.iter().flat_map(|it| &it.reports));
        assert_eq!(reports.len(), senders(person).len());
        let statuses = seen.iter().flat_map(|it| it.overlay.iter().flatten());
        let lines = statuses.filter(|status| status.id == reports[0].0);
        assert!(BTreeSet::from_iter(lines.map(|it| it.origin.x as i32)).len() > 3);
    }
}
