use super::{packed, unpacked};
use fragmime_fight::{Settings, play, scripted};

macro_rules! fixtures {
    ($($name:literal),+) => {
        [$(&include_bytes!(concat!("../../../crates/fight/tests/fixtures/", $name))[..]),+]
    };
}

pub fn recordings() -> Vec<Vec<u8>> {
    let [mut one, mut other] = ["rusher", "jumper"].map(|name| scripted::named(name, 0).unwrap());
    let settings = Settings { frames: 45, start_x: [-0.4, 0.4], ..Settings::default() };
    let mut brawl = play([&mut *one, &mut *other], ["one", "other"], settings);
    // The countdown would be most of the file.
    let countdown = std::mem::take(&mut brawl.first_frame);
    brawl.states.drain(..countdown as usize);
    brawl.events.retain(|event| event.start >= countdown);
    brawl.events.iter_mut().for_each(|event| event.start -= countdown);
    let replay = include_bytes!("../../samples/fightingice.json");
    vec![unpacked(&brawl.to_bytes()), replay.to_vec(), packed(replay)]
}

pub fn fighters() -> Vec<Vec<u8>> {
    let learned =
        fixtures!("combined-1.mime", "delta-search-1.mime", "graph-1.mime", "utility-1.mime");
    let baselines = fixtures!("ngram-1.mime", "ghost-1.mime", "replay-1.mime");
    learned.into_iter().chain(baselines).map(unpacked).collect()
}

pub fn texts() -> Vec<Vec<u8>> {
    let table = include_str!("../../samples/table.csv");
    let wide = format!("\u{feff}{}", table.replace(',', ";"));
    vec![
        fixtures!("formulas-1.txt")[0].into(),
        include_bytes!("../../samples/fg-log.txt").into(),
        include_bytes!("../../samples/fg-table.txt").into(),
        table.into(),
        wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ]
}
