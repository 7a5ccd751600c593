//! Getting into a level, and being kept out or sent away.

use crate::server::*;
use crate::{NEVER, Spy, identity, join, kiln, play, stay};
use fragmime_core::{Angles, Powerup};
use fragmime_net::{Client, Identity, NetError, Password, Pilot};
use std::thread;

/// Answers each step as it is asked for. `spawn` is the text that calls for the last one.
fn sign_on(commands: &[&str], models: &[String], spawn: &str) -> Vec<u8> {
    let answer = |command: &&str| match Vec::from_iter(command.split(' '))[..] {
        ["new"] => server_data(0),
        ["soundlist", "1", "0"] => vec![46, 0, 0, 0],
        ["modellist", "1", skipped] => model_list(models, skipped.parse().unwrap()),
        ["prespawn", "1", "0", "7"] => stuff(spawn),
        ["spawn", "1", ..] => stuff("skins\n"),
        _ => Vec::new(),
    };
    commands.iter().flat_map(answer).collect()
}

fn world_only() -> [String; 1] {
    ["maps/kiln.bsp".into()]
}

#[test]
fn models_past_256_are_listed_and_a_player_can_have_one() {
    const EYES: usize = 410;
    let mut models = Vec::from(world_only());
    models.extend((1..420).map(|number| format!("*{number}")));
    models[EYES - 1] = "progs/eyes.mdl".into();
    let world = kiln();
    let spawn = world.layout().spawns[0];
    let ahead = spawn.origin + Angles::new(0.0, spawn.yaw).forward() * 64.0;
    for (skin, is_invisible) in [(0x80, true), (0, false)] {
        let mut other = [player(1, ahead), vec![EYES as u8, skin]].concat();
        other[2] = 1 << 5 | 1 << 6;
        let view = vec![10, 0, (spawn.yaw * 256.0 / 360.0) as i32 as u8, 0];
        let mut frames = vec![[view, player(0, spawn.origin), other].concat(); 20];
        let mut has_begun = false;
        let answer = |commands: &[&str]| {
            has_begun |= commands.contains(&"begin 1");
            Reply::Messages(match has_begun {
                true => frames.pop().unwrap_or(DISCONNECT.into()),
                false => sign_on(commands, &models, "cmd spawn 1 0\n"),
            })
        };
        let mut seen = Vec::new();
        let (_, heard) = converse(b"j", answer, |address| {
            stay(address, Some(&mut Pilot::new(Box::new(Spy(&mut seen)), &world)))
        });
        assert!(heard.contains("modellist 1 300") && heard.contains("modellist 1 400"));
        let players = &seen.last().unwrap().players;
        let is_plain_to_see = players.iter().any(|it| !it.powerups.contains(Powerup::Invisibility));
        assert_eq!(is_plain_to_see, !is_invisible);
    }
}

#[test]
fn a_spawn_with_one_number_is_answered() {
    let answer =
        |commands: &[&str]| Reply::Messages(sign_on(commands, &world_only(), "cmd spawn 1\n"));
    let (entered, heard) = converse(b"j", answer, |address| {
        let mut client = join(address)?;
        client.await_level()?;
        client.enter(7)
    });
    assert!(entered.is_ok() && heard.contains("\x04spawn 1\0"), "{entered:?}");
}

#[test]
fn a_stuffed_disconnect_among_other_lines_is_obeyed() {
    let reason = "You were forced to reconnect as spectator by the admin";
    for text in ["spectator 1\ndisconnect\nwait;wait;reconnect\n", "wait;disconnect\n"] {
        let payloads = [vec![[stuff(text), print(reason)].concat()], vec![Vec::new(); 100]];
        let (_, error, heard) = play(&kiln(), payloads.concat());
        assert_eq!(error.to_string(), format!("the server closed the connection: {reason}"));
        assert!(heard.contains("\x04drop\0"));
    }
}

#[test]
fn a_player_who_is_made_a_spectator_leaves() {
    let reason = "Your ping is too high for this server!";
    let by_userinfo = [level(), print(reason), userinfo("\\name\\me\\*spectator\\1")].concat();
    for payload in [by_userinfo, [print(reason), server_data(0x80)].concat()] {
        let (error, heard) = serve(b"j", vec![payload; 1], |address| stay(address, None));
        assert_eq!(error.to_string(), format!("the server has made the bot a spectator: {reason}"));
        assert!(heard.contains("\x04drop\0"));
    }
    let mut in_game = vec![Vec::new(); 100];
    in_game[0] = b"\x33\0*spectator\x001\0".into();
    assert!(matches!(play(&kiln(), in_game).1, NetError::MadeSpectator(_)));
}

#[test]
fn a_full_servers_other_seat_is_declined_and_given_back_if_it_is_forced_on_us() {
    let verdict = b"n\nserver is full: connecting as spectator\n";
    let (error, heard) = serve(verdict, Vec::new(), |address| stay(address, None));
    assert!(matches!(error, NetError::Full));
    assert!(heard.contains("\\svf\\2") && heard.contains("\x04drop\0"));
}

#[test]
fn a_ban_is_not_taken_for_silence() {
    let mut is_banned = false;
    let answer = |commands: &[&str]| {
        is_banned |= commands.contains(&"begin 1");
        match is_banned {
            true => Reply::Connectionless(b"n\nbanned.\n"),
            false => Reply::Messages(sign_on(commands, &world_only(), "cmd spawn 1 0\n")),
        }
    };
    let (error, _) = converse(b"j", answer, |address| stay(address, None));
    assert_eq!(error.to_string(), "the server closed the connection: banned.");
}

#[test]
fn a_stray_print_outside_the_channel_ends_nothing() {
    let mut replies = (0..200).map(|tick| match tick {
        0 => Reply::Messages(level()),
        20 => Reply::Connectionless(b"n\nhello\n"),
        _ => Reply::Messages(stuff("skins\n")),
    });
    let goodbye = || Reply::Messages([print("goodbye"), DISCONNECT.into()].concat());
    let answer = |_: &[&str]| replies.next().unwrap_or_else(goodbye);
    let (error, _) = converse(b"j", answer, |address| stay(address, None));
    assert_eq!(error.to_string(), "the server closed the connection: goodbye");
}

#[test]
fn a_login_prompt_is_reported_as_one() {
    for prompt in ["Enter username:", "Enter login & password:"] {
        let (error, _) = serve(b"j", vec![print(prompt)], |address| stay(address, None));
        assert_eq!(error.to_string(), format!("the server asks for an account's login: {prompt}"));
    }
}

#[test]
fn each_stall_gives_the_step_and_the_last_words() {
    let stall = |at: &'static str, is_mute: bool| {
        let mut is_stuck = false;
        let answer = move |commands: &[&str]| match commands.iter().any(|it| it.starts_with(at)) {
            true => {
                is_stuck = true;
                Reply::Messages(print("One moment"))
            }
            false if is_stuck && is_mute => Reply::Silence,
            false => Reply::Messages(sign_on(commands, &world_only(), "cmd spawn 1 0\n")),
        };
        thread::spawn(move || converse(b"j", answer, |address| stay(address, None)).0.to_string())
    };
    let cases = [
        (stall("new", true), "silent for 10 s (the client was waiting for the level"),
        (stall("begin", true), "silent for 10 s (the client was in the game"),
        (stall("modellist", false), "in 30 s (the client was waiting for the list of models"),
        (stall("spawn", false), "in 30 s (the client was waiting to spawn"),
    ];
    let (error, _) = serve(b"?", Vec::new(), |address| stay(address, None));
    assert!(matches!(error, NetError::NoWelcome(_)), "{error}");
    for (error, step) in cases {
        let error = error.join().unwrap();
        assert!(
            error.ends_with(&format!("{step}; the server's last words: One moment)")),
            "{error}"
        );
    }
}

#[test]
fn a_password_goes_into_the_userinfo_and_nowhere_else() {
    let identity = Identity { password: Some(Password::new("open sesame").unwrap()), ..identity() };
    let (_, heard) =
        serve(b"j", Vec::new(), |address| Client::join(address, &identity, &[], &NEVER).map(drop));
    assert!(heard.contains("\\password\\open sesame\"\n"));
    assert!(!format!("{identity:?}").contains("sesame"));
    for text in ["sesame\\*bot\\0", "sesame\"", "open\nsesame", &"sesame".repeat(11), ""] {
        assert!(!Password::new(text).unwrap_err().to_string().contains("sesame"));
    }
}
