use crate::{Format, Layout, Table, Writer};
use bytes::Bytes;
use fragmime_core::quakeworld::{RED_ARMOUR, ROCKET_LAUNCHER, ROCKETS, SHOTGUN};
use fragmime_core::*;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ANN: PlayerId = PlayerId(0);
const BOB: PlayerId = PlayerId(1);

fn track(rows: u32, velocity: Option<Vec3>) -> Track {
    let times = (0..rows).map(|row| row * 200);
    Track {
        time_ms: times.clone().collect(),
        origin: times.map(|time| Vec3::new(time as f32, -0.125, 24.0)).collect(),
        view: vec![Angles::new(10.0, -90.5); rows as usize],
        velocity: vec![velocity; rows as usize],
        alive: vec![true; rows as usize],
        powerups: vec![Powerups::default(); rows as usize],
        ..Track::default()
    }
}

/// Ann records, and sees Bob once.
fn duel() -> Recording {
    let track_of_ann = track(3, Some(Vec3::new(320.0, 0.0, -1.0)));
    let mut ann =
        Player { name: "ann".into(), team: "red".into(), track: track_of_ann, ..Player::default() };
    let weapons = WeaponSet::from_iter([SHOTGUN, ROCKET_LAUNCHER]);
    let mut held = Inventory { health: 100, weapons, weapon: SHOTGUN, ..Inventory::default() };
    held.add_ammo(Game::QuakeWorld, ROCKETS, 5);
    held.powerups.set(Powerup::Suit, true);
    ann.inventory.record(100, held);
    ann.track.powerups[1].set(Powerup::Damage, true);
    ann.commands.time_ms = vec![50, 100];
    ann.commands.command = vec![
        Command { weapon: Some(ROCKET_LAUNCHER), ..Command::default() },
        Command { forward: 400, side: -350, fire: true, ..Command::default() },
    ];
    let bob =
        Player { name: "bob".into(), is_bot: true, track: track(1, None), ..Player::default() };
    Recording {
        map: "yard".into(),
        rules: Rules { game: Game::QuakeWorld, mode: 3, teams: false, powerups: true },
        variant: None,
        physics: Physics::default(),
        viewpoint: Viewpoint::FirstPerson(ANN),
        duration_ms: 400,
        match_ms: 200..400,
        players: vec![ann, bob],
        items: Vec::new(),
        projectiles: Vec::new(),
        movers: Vec::new(),
        events: every_kind().map(|kind| Event { time_ms: 300, kind }).into(),
    }
}

fn every_kind() -> [EventKind; 11] {
    let (origin, rocket) = (Vec3::new(1.0, 2.0, 3.0), Cause::Weapon(ROCKET_LAUNCHER));
    [
        EventKind::Shot { player: ANN, weapon: ROCKET_LAUNCHER },
        EventKind::Damage {
            victim: BOB,
            attacker: Some(ANN),
            amount: 80,
            cause: rocket,
            splash: true,
            from: Some(origin),
        },
        EventKind::Pickup { player: ANN, item: RED_ARMOUR, origin },
        EventKind::Death { victim: BOB, killer: Some(ANN), cause: rocket },
        EventKind::Death { victim: BOB, killer: None, cause: Cause::Lava },
        EventKind::Score { player: BOB, frags: -1 },
        EventKind::Spawn { player: BOB },
        EventKind::Teleport { player: BOB },
        EventKind::Sound { player: None, kind: SoundKind::Shot(SHOTGUN), origin },
        EventKind::Impact { kind: ImpactKind::Blood, origin },
        EventKind::Beam { player: ANN, start: origin, end: -origin },
    ]
}

fn export(table: Table, format: Format, levels: &[Recording]) -> Vec<u8> {
    let layout = Layout { table, format };
    let mut writer = Writer::new(layout, Vec::new()).unwrap();
    for slice in layout.slices(levels) {
        writer.append(layout.encode("a.qwd", levels, &slice).unwrap()).unwrap();
    }
    writer.finish().unwrap()
}

fn csv_lines(table: Table, levels: &[Recording]) -> Vec<String> {
    let text = String::from_utf8(export(table, Format::Csv, levels)).unwrap();
    text.lines().map(String::from).collect()
}

fn parquet(table: Table, levels: &[Recording]) -> SerializedFileReader<Bytes> {
    SerializedFileReader::new(export(table, Format::Parquet, levels).into()).unwrap()
}

fn cell(field: &Field) -> String {
    match field {
        Field::Null => String::new(),
        Field::Str(text) => text.clone(),
        Field::Float(value) => format!("{value:?}"),
        other => other.to_string(),
    }
}

#[test]
fn frames_have_what_the_demo_shows_and_nulls_for_the_rest() {
    let expected = [
        "file,level,game,map,time_ms,in_match,player,name,team,is_bot,followed,alive,x,y,z,pitch,\
         yaw,velocity_x,velocity_y,velocity_z,crouched,health,armour,armour_share,weapon,weapons,\
         shells,nails,bullets,grenades,rockets,cells,slugs,powerups,move_forward,move_side,\
         move_up,fire,jump,select_weapon",
        "a.qwd,0,quakeworld,yard,0,false,0,ann,red,false,true,true,0.0,-0.125,24.0,10.0,-90.5,\
         320.0,0.0,-1.0,false,,,,,,,,,,,,,,,,,,,",
        "a.qwd,0,quakeworld,yard,200,true,0,ann,red,false,true,true,200.0,-0.125,24.0,10.0,-90.5,\
         320.0,0.0,-1.0,false,100,0,0.0,sg,sg rl,0,0,,,5,0,,quad suit,400,-350,0,true,false,rl",
        "a.qwd,0,quakeworld,yard,400,false,0,ann,red,false,true,true,400.0,-0.125,24.0,10.0,-90.5,\
         320.0,0.0,-1.0,false,100,0,0.0,sg,sg rl,0,0,,,5,0,,suit,,,,,,",
        "a.qwd,0,quakeworld,yard,0,false,1,bob,,true,false,true,0.0,-0.125,24.0,10.0,-90.5,\
         ,,,false,,,,,,,,,,,,,,,,,,,",
    ];
    assert_eq!(csv_lines(Table::Frames, &[duel()]), expected);
}

#[test]
fn every_kind_of_event_has_its_fields() {
    let expected = [
        "player,name,team,is_bot,kind,detail,attacker,attacker_name,attacker_team,weapon,item,\
         amount,splash,frags,x,y,z,end_x,end_y,end_z,raw_amount,inferred",
        "0,ann,red,false,shot,,,,,rl,,,,,,,,,,,,",
        "1,bob,,true,damage,weapon,0,ann,red,rl,,80,true,,1.0,2.0,3.0,,,,80,false",
        "0,ann,red,false,pickup,,,,,,ra,,,,1.0,2.0,3.0,,,,,",
        "1,bob,,true,death,weapon,0,ann,red,rl,,,,,,,,,,,,",
        "1,bob,,true,death,lava,,,,,,,,,,,,,,,,",
        "1,bob,,true,score,,,,,,,,,-1,,,,,,,,",
        "1,bob,,true,spawn,,,,,,,,,,,,,,,,,",
        "1,bob,,true,teleport,,,,,,,,,,,,,,,,,",
        ",,,,sound,shot,,,,sg,,,,,1.0,2.0,3.0,,,,,",
        ",,,,impact,blood,,,,,,,,,1.0,2.0,3.0,,,,,",
        "0,ann,red,false,beam,,,,,,,,,,1.0,2.0,3.0,-1.0,-2.0,-3.0,,",
    ];
    let lines = csv_lines(Table::Events, &[duel()]);
    let ends = lines.iter().map(|line| line.splitn(7, ',').last().unwrap());
    assert_eq!(Vec::from_iter(ends), expected);
}

#[test]
fn damage_is_what_was_lost() {
    let mut level = duel();
    let worn = Inventory { health: 50, armour: 100, armour_share: 0.6, ..Inventory::default() };
    level.players[0].inventory.record(150, worn);
    level.players[0].inventory.record(350, Inventory { health: 100, ..worn });
    level.players[0].damage_is_inferred = true;
    let hit = |(time_ms, amount)| {
        let (attacker, cause) = (Some(BOB), Cause::Unknown);
        let kind =
            EventKind::Damage { victim: ANN, attacker, amount, cause, splash: false, from: None };
        Event { time_ms, kind }
    };
    // The second hit meets 40 armour and 10 health, the third only armour, and the last a new life.
    level.events = [(200, 100), (200, 50), (200, 10), (380, 9999)].map(hit).into();
    let lines = csv_lines(Table::Events, &[level]);
    let cells = |line: &String| [17, 26, 27].map(|at| line.split(',').nth(at).unwrap()).join(" ");
    let expected = ["100 100 true", "40 50 true", "6 10 true", "200 9999 true"];
    assert_eq!(Vec::from_iter(lines[1..].iter().map(cells)), expected);
}

#[test]
fn the_invulnerable_lose_only_armour() {
    let mut level = duel();
    let mut worn = Inventory { health: 50, armour: 200, armour_share: 0.8, ..Inventory::default() };
    worn.powerups.set(Powerup::Invulnerability, true);
    level.players[1].inventory.record(0, worn);
    level.viewpoint = Viewpoint::Server;
    let lines = csv_lines(Table::Events, &[level]);
    assert_eq!([17, 26].map(|at| lines[2].split(',').nth(at).unwrap()), ["64", "80"]);
}

#[test]
fn a_spectators_target_is_followed_only_while_watched() {
    let mut level = Recording { viewpoint: Viewpoint::Spectator, ..duel() };
    level.players[0].watched_ms.push(100..300);
    let lines = csv_lines(Table::Frames, &[level]);
    let cells = |line: &String| [10, 21].map(|at| line.split(',').nth(at).unwrap()).join(" ");
    assert_eq!(Vec::from_iter(lines[1..4].iter().map(cells)), ["false ", "true 100", "false "]);
}

#[test]
fn parquet_reads_back_as_the_same_rows_with_its_version() {
    let mut long = duel();
    long.players[1].track = track(Format::Csv.rows_at_once() as u32 + 1, None);
    let levels = [duel(), long];
    for table in Table::ALL {
        let reader = parquet(table, &levels);
        let lines = reader.get_row_iter(None).unwrap().map(|row| {
            Vec::from_iter(row.unwrap().get_column_iter().map(|(_, field)| cell(field))).join(",")
        });
        assert!(Vec::from_iter(lines) == csv_lines(table, &levels)[1..], "{table:?}");
        let metadata = reader.metadata().file_metadata().key_value_metadata().unwrap();
        let pairs = metadata.iter().map(|pair| (&*pair.key, pair.value.as_deref().unwrap()));
        let expected = [("fragmime.table", table.name()), ("fragmime.schema_version", "2")];
        assert_eq!(Vec::from_iter(pairs), expected);
    }
}

#[test]
fn a_table_without_rows_still_has_its_columns() {
    let reader = parquet(Table::Events, &[]);
    let file = reader.metadata().file_metadata();
    assert_eq!((file.num_rows(), file.schema_descr().num_columns()), (0, 28));
    assert_eq!(csv_lines(Table::Events, &[]).len(), 1);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_name_is_one_cell_and_no_formula(name in "[-=+@'\",;\t\r\n a1é]{1,6}") {
        let mut level = duel();
        level.players[0].name = name.clone();
        let bytes = export(Table::Frames, Format::Csv, &[level]);
        let rows: Vec<_> = csv::Reader::from_reader(&*bytes).records().map(Result::unwrap).collect();
        let cell = &rows[0][7];
        prop_assert_eq!((rows.len(), cell.strip_prefix('\'').unwrap_or(cell)), (4, &*name));
        prop_assert!(!cell.trim_start().starts_with(['=', '+', '-', '@']));
    }
}
