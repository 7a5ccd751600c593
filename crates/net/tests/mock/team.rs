//! The team overlay and team messages.

use crate::server::*;
use crate::{kiln, play, stay};
use fragmime_core::quakeworld::{RED_ARMOUR, ROCKET_LAUNCHER};
use fragmime_core::{Agent, Command, Game, Observation, PlayerId, TeamReport, Topic, Vec3};
use fragmime_net::{Phrasebook, Pilot};

/// The client and ann are red. Bob is blue, and so is somebody who is called like ann's messages.
fn teams(teamplay: u8) -> Vec<u8> {
    let players = ["me\\team\\red", "ann\\team\\red", "bob\\team\\blue", "cy\\team\\red", "(cy)"];
    let introduce = |(slot, info)| {
        [&[40, slot, slot, 0, 0, 0][..], format!("\\name\\{info}\0").as_bytes()].concat()
    };
    let mut messages = stuff(&format!("fullserverinfo \"\\teamplay\\{teamplay}\"\n"));
    messages.extend((0..).zip(players).flat_map(introduce));
    messages
}

fn took_armour() -> TeamReport {
    let spot = kiln().layout().items.iter().position(|it| it.kind == RED_ARMOUR).unwrap();
    TeamReport { topic: Topic::Took, spot: spot as u16 }
}

#[test]
fn the_overlay_shows_the_living_teammates() {
    let frames = |text| vec![[player(0, Vec3::ZERO), stuff(text)].concat(); 45];
    let alive = "//tinfo 1 10 -20 30 87 150 16417 \"ann\" 1 2 3 4\n//tinfo 2 0 0 0 100 0 0 \"\"\n\
                 //tinfo 99 0 0 0 100 0 0\n//tinfo 3 x\n";
    let dead = "//tinfo 1 10 -20 30 0 0 0 \"ann\"\n//tinfo 2 0 0 0 0 0 0 \"\"\n";
    let (seen, _, heard) = play(&kiln(), [vec![teams(2)], frames(alive), frames(dead)].concat());
    assert!(heard.contains("\\ti\\1"));
    let overlays = Vec::from_iter(seen.iter().filter_map(|it| it.overlay.as_deref()));
    let [[ann], .., []] = overlays[..] else { panic!("{overlays:?}") };
    let held = ann.inventory.unwrap();
    assert_eq!((ann.id, ann.origin), (PlayerId(1), Vec3::new(10.0, -20.0, 30.0)));
    assert_eq!((held.health, held.armour, held.armour_share), (87, 150, 0.6));
    assert!(held.weapons.contains(ROCKET_LAUNCHER));
}

#[test]
fn only_what_teammates_say_to_the_team_is_a_report() {
    let world = kiln();
    let words = Phrasebook::new(Game::QuakeWorld, world.layout()).say(took_armour()).unwrap();
    let chat = |sender| [&[8, 3][..], format!("{sender}: {words}\n\0").as_bytes()].concat();
    let talk = ["(me)", "(ann)", "ann", "(bob)", "(cy)", "(nobody)"].map(chat).concat();
    let frames = |count| vec![player(0, Vec3::ZERO); count];
    let (seen, ..) = play(&world, [vec![teams(2)], frames(3), vec![talk], frames(20)].concat());
    let reports = Vec::from_iter(seen.into_iter().flat_map(|it| it.reports));
    assert_eq!(reports, [(PlayerId(1), took_armour())]);
}

#[test]
fn an_agent_that_reports_each_tick_is_held_to_a_human_rate_and_to_team_games() {
    struct Talker(TeamReport);
    impl Agent for Talker {
        fn act(&mut self, seen: &Observation) -> Command {
            Command { report: Some(self.0), ..Command::idle(seen.view) }
        }
    }
    let world = kiln();
    let messages_in_3_s = |teamplay| {
        let sign_on = [vec![level()], vec![stuff("skins\n"); 30], vec![teams(teamplay)]];
        let payloads = [sign_on.concat(), vec![player(0, Vec3::ZERO); 230]].concat();
        let mut pilot = Pilot::new(Box::new(Talker(took_armour())), &world);
        let (_, heard) = serve(b"j", payloads, |address| stay(address, Some(&mut pilot)));
        heard.matches("say_team \"took ra").count()
    };
    assert_eq!([2, 0].map(messages_in_3_s), [2, 0]);
}
