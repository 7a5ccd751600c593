use super::*;
use fragmime_core::{Game, Physics, Player, PlayerId, Recording, Rules, Track, Vec3, Viewpoint};
use fragmime_world::World;
use std::sync::atomic::{AtomicU32, Ordering};

/// Players are written `name` or `name/team`, and bots with a `*` in front.
fn recording(map: &str, mode: u8, minutes: u32, players: &str) -> Recording {
    // No two recordings are copies.
    static LANE: AtomicU32 = AtomicU32::new(0);
    let (rows, y) = (0..=minutes * 120, LANE.fetch_add(8, Ordering::Relaxed) as f32);
    let track = Track {
        time_ms: rows.clone().map(|row| row * 500).collect(),
        origin: rows.clone().map(|row| Vec3::new((row % 2 * 150) as f32, y, 0.0)).collect(),
        alive: rows.map(|_| true).collect(),
        ..Track::default()
    };
    let player = |word: &str| {
        let (name, team) = word.split_once('/').unwrap_or((word, ""));
        let (is_bot, name) = (name.starts_with('*'), name.trim_start_matches('*').into());
        Player { name, team: team.into(), is_bot, track: track.clone(), ..Player::default() }
    };
    let teams = players.contains('/');
    Recording {
        map: map.into(),
        rules: Rules { game: Game::QuakeWorld, mode, teams, powerups: teams },
        variant: None,
        physics: Physics::default(),
        viewpoint: Viewpoint::Server,
        duration_ms: minutes * 60_000,
        match_ms: 0..minutes * 60_000,
        players: players.split(' ').map(player).collect(),
        items: Vec::new(),
        projectiles: Vec::new(),
        movers: Vec::new(),
        events: Vec::new(),
    }
}

fn level(map: &str, mode: u8, minutes: u32, players: &str) -> Outline {
    Outline::of(&recording(map, mode, minutes, players))
}

fn select<'a>(
    levels: &'a [Outline],
    maps: Maps<'a>,
    criteria: &Criteria,
) -> Result<Selection<'a>, SelectionError> {
    let files = ["0.mvd", "1.mvd", "2.mvd", "3.mvd", "4.mvd"];
    Selection::of(&Vec::from_iter(files.into_iter().zip(levels)), maps, criteria)
}

fn chosen<'a>(levels: &'a [Outline], criteria: &Criteria) -> Selection<'a> {
    select(levels, Maps::Unknown, criteria).unwrap()
}

fn refusal(levels: &[Outline], criteria: &Criteria) -> String {
    select(levels, Maps::Unknown, criteria).err().unwrap().to_string()
}

fn by(names: &[&str]) -> Criteria {
    Criteria { players: names.iter().map(|&name| name.into()).collect(), ..Criteria::default() }
}

fn wanted<'a>(selection: &Selection<'a>) -> Vec<(usize, &'a str)> {
    let wanted = selection.players().filter(|it| selection.person.is(it.player));
    wanted.map(|it| (it.level, it.player.name.as_str())).collect()
}

impl MapFinder for World {
    fn find(&self, level: &Outline) -> Option<&World> {
        level.fits(self).then_some(self)
    }
}

#[test]
fn all_maps_are_taken_each_with_its_own_world_or_none() {
    let levels = [level("dm4", 3, 2, "a b"), level("dm6", 3, 3, "a b"), level("DM4", 3, 2, "a c")];
    let dm6 = World::blank("dm6", Game::QuakeWorld);
    let maps = |maps, single_map| {
        let selection = select(&levels, maps, &Criteria { single_map, ..by(&[]) }).unwrap();
        Vec::from_iter(
            selection.maps.iter().map(|it| (it.name, it.world.is_some(), it.players.len())),
        )
    };
    assert_eq!(maps(Maps::Own(&dm6), false), [("dm4", false, 4), ("dm6", true, 2)]);
    assert_eq!(maps(Maps::Only(&dm6), false), [("dm6", true, 2)]);
    assert_eq!(maps(Maps::Own(&dm6), true), [("dm6", true, 2)]);
    assert_eq!(maps(Maps::Unknown, true), [("dm4", false, 4)]);
}

#[test]
fn the_player_decides_the_map_and_the_mode() {
    let levels = [level("dm6", 3, 20, "ann bob"), level("pov", 4, 3, "Jean bob")];
    for single_map in [true, false] {
        let selection = chosen(&levels, &Criteria { single_map, ..by(&["jean"]) });
        assert_eq!((selection.levels(), selection.rules.rules.mode), (vec![1], 4));
    }
    let elsewhere = refusal(&levels, &Criteria { map_name: Some("dm6".into()), ..by(&["jean"]) });
    assert!(elsewhere.contains("(1.mvd: it was played on pov"), "{elsewhere}");
}

#[test]
fn modes_1_and_3_are_pooled_and_4_only_when_asked() {
    let levels = [level("a", 1, 3, "a b"), level("a", 3, 4, "a b"), level("a", 4, 5, "a b")];
    let usual = chosen(&levels, &by(&[]));
    assert_eq!((usual.levels(), usual.rules.rules.mode), (vec![0, 1], 3));
    let said = "deathmatch 3 (8.0 minutes), 1 (6.0 minutes), pooled as they differ only";
    assert!(usual.rules.to_string().contains(said), "{}", usual.rules);
    assert!(usual.skipped.len() == 1 && usual.skipped[0].why.contains("--mode 4"));
    for (modes, taken, mode) in [(vec![1], vec![0], 1), (vec![3, 4], vec![1, 2], 4)] {
        let asked = chosen(&levels, &Criteria { modes, ..by(&[]) });
        assert_eq!((asked.levels(), asked.rules.rules.mode), (taken, mode));
    }
    assert!(refusal(&levels, &Criteria { modes: vec![2], ..by(&[]) }).contains("is deathmatch 4"));
}

#[test]
fn idle_time_and_other_games_and_variants_do_not_mix_in() {
    let mut all = [(4, 30), (3, 2), (3, 9), (3, 1)].map(|(mode, it)| recording("a", mode, it, "a"));
    all[0].players[0].track.origin.fill(Vec3::ZERO);
    all[2].variant = Some("midair".into());
    all[3].rules.game = Game::Quake2;
    let levels = all.each_ref().map(Outline::of);
    let selection = chosen(&levels, &by(&[]));
    assert_eq!((selection.levels(), selection.skipped.len()), (vec![1], 3));
}

#[test]
fn team_sizes_are_told_apart_and_chosen() {
    let levels = ["a b", "a/r b/r c/b d/b", "a b c", "a", "a/r b/b"].map(|it| level("a", 3, 1, it));
    let sides = Vec::from_iter(levels.iter().map(|it| it.sides.to_string()));
    assert_eq!(sides, ["duel", "2on2", "free-for-all", "solo", "duel"]);
    let teams = chosen(&levels, &Criteria { sides: Some(Sides::Teams(2)), ..by(&[]) });
    assert_eq!(teams.levels(), [1]);
    assert!(teams.rules.to_string().ends_with("teams      2on2\n  powerups   on\n"));
}

#[test]
fn one_who_reconnects_counts_once_and_one_out_of_sight_counts() {
    let mut duel = recording("a", 3, 2, "ann bob (1)bob");
    duel.players[1].track.time_ms.retain(|&ms| ms < 50_000);
    duel.players[2].track.time_ms.retain(|&ms| ms > 55_000);
    assert_eq!(Sides::of(&duel), Sides::Teams(1));
    let mut teams = recording("a", 3, 1, "a/r b/r c/b d/b");
    teams.viewpoint = Viewpoint::FirstPerson(PlayerId(0));
    teams.players[1..].iter_mut().for_each(|it| it.track = Track::default());
    assert_eq!(Sides::of(&teams), Sides::Teams(2));
}

#[test]
fn a_bot_with_a_persons_name_is_not_that_person() {
    let levels = [level("a", 3, 1, "slime ann"), level("a", 3, 9, "*slime *slimer *grue")];
    for part in ["slime", "slim"] {
        let selection = chosen(&levels, &by(&[part]));
        assert_eq!((wanted(&selection), selection.levels()), (vec![(0, "slime")], vec![0]));
    }
    assert_eq!(wanted(&chosen(&levels, &by(&["grue"]))), [(1, "grue")]);
}

#[test]
fn one_persons_names_get_a_hint_and_can_be_joined() {
    let levels =
        ["ann bob", "xyz.ann xyz.cy", "xyz.dee anna", "[q]Ann *ann"].map(|it| level("a", 3, 6, it));
    for (name, others) in [("ann", "\"[q]Ann\", \"xyz.ann\";"), ("xyz.ann", "\"[q]Ann\", \"ann\";")]
    {
        let warnings = chosen(&levels, &by(&[name])).warnings;
        assert!(
            warnings.len() == 1 && warnings[0].contains(&format!("as {others}")),
            "{warnings:?}"
        );
    }
    let joined = chosen(&levels, &by(&["ann", "xyz.a", "[q]"]));
    assert_eq!(wanted(&joined), [(0, "ann"), (1, "xyz.ann"), (3, "[q]Ann")]);
    assert!(joined.warnings.is_empty() && joined.person.name() == Some("ann"));
    assert!(refusal(&levels, &by(&["an"])).contains("repeat --player"));
    assert!(refusal(&levels, &by(&["ann", "zed"])).contains("contains \"zed\""));
}

#[test]
fn little_play_of_the_wanted_person_gets_a_warning() {
    let levels = [level("a", 3, 1, "ann bob"), level("a", 3, 9, "bob cy")];
    assert!(chosen(&levels, &by(&[])).warnings.is_empty());
    let warnings = chosen(&levels, &by(&["ann"])).warnings;
    assert!(warnings[0].starts_with("too little play by \"ann\"") && warnings[0].contains("60 s"));
}
