//! Demos put together byte by byte, without the product's encoder.

pub const PLAYER: u8 = 255;
pub const ROCKET_LAUNCHER_MODEL: u8 = 7;
pub const IN_HAND_MODEL: u8 = 9;
pub const PICKUP_SOUND: u8 = 5;
/// Where a mod has put "Rocket Launcher" among the names of items.
pub const LAUNCHER_NAME: i16 = 1056 + 77;

fn shorts(values: &[i16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn config(index: i16, text: &str) -> Vec<u8> {
    [&[13], &shorts(&[index])[..], text.as_bytes(), &[0]].concat()
}

pub fn print(level: u8, line: &str) -> Vec<u8> {
    [&[10, level], line.as_bytes(), b"\n\0"].concat()
}

pub fn sound(index: u8, entity: i16) -> Vec<u8> {
    [&[9, 8, index], &shorts(&[entity << 3 | 3])[..]].concat()
}

pub fn server_data(protocol: i32, kind: u8, slot: i16) -> Vec<u8> {
    [&[12], &protocol.to_le_bytes()[..], &[1, 0, 0, 0, kind, 0], &shorts(&[slot]), b"title\0"]
        .concat()
}

fn configs(map: &str) -> Vec<Vec<u8>> {
    vec![
        config(30, "4"),
        config(33, &format!("maps/{map}.bsp")),
        config(32 + i16::from(ROCKET_LAUNCHER_MODEL), "models/weapons/g_rocket/tris.md2"),
        config(32 + i16::from(IN_HAND_MODEL), "models/weapons/v_blast/tris.md2"),
        config(288 + i16::from(PICKUP_SOUND), "misc/w_pkup.wav"),
        config(LAUNCHER_NAME, "Rocket Launcher"),
        config(1312, "ann\\male/grunt"),
        config(1313, "bob\\male/grunt"),
        config(1314, "eye\\male/grunt"),
    ]
}

pub fn sign_on(protocol: i32, slot: i16, map: &str) -> Vec<u8> {
    [server_data(protocol, 1, slot), configs(map).concat()].concat()
}

/// With a model, an animation frame, an x and a standing player's box.
pub fn entity(number: u8, model: u8, frame: u8, x: i16) -> Vec<u8> {
    [&[0x91, 0x88, 0x80, 0x08, number, model, frame], &shorts(&[x * 8, 8290])[..]].concat()
}

pub fn removal(number: u8) -> Vec<u8> {
    vec![0x40, number]
}

#[derive(Clone, Default)]
pub struct View {
    pub motion: u8,
    pub x: i16,
    /// Beside a health of 100.
    pub stats: Vec<(u8, i16)>,
}

impl View {
    pub fn at(x: i16) -> Self {
        Self { x, ..Self::default() }
    }

    fn stats(&self) -> Vec<u8> {
        let stats: std::collections::BTreeMap<_, _> =
            [(1, 100)].into_iter().chain(self.stats.clone()).collect();
        let mask: u32 = stats.keys().map(|row| 1 << row).sum();
        [&mask.to_le_bytes()[..], &shorts(&Vec::from_iter(stats.into_values()))].concat()
    }
}

pub fn frame(protocol: i32, number: i32, base: i32, view: &View, entities: &[Vec<u8>]) -> Vec<u8> {
    let suppressed: &[u8] = if protocol == 26 { &[] } else { &[0] };
    let head =
        [&[20], &number.to_le_bytes()[..], &base.to_le_bytes(), suppressed, &[1, 0xff]].concat();
    let state =
        [&[17, 3, 0x10, view.motion], &shorts(&[view.x * 8, 0, 0])[..], &[IN_HAND_MODEL]].concat();
    [head, state, view.stats(), vec![18], entities.concat(), vec![0, 0]].concat()
}

pub fn dm2(blocks: &[Vec<u8>]) -> Vec<u8> {
    let block = |block: &Vec<u8>| [&(block.len() as i32).to_le_bytes()[..], block].concat();
    blocks.iter().flat_map(block).chain([0xff; 4]).collect()
}

/// Two players run apart, watched by a dummy in slot 2.
pub fn mvd2(version: i16, flags: u8, frames: i16) -> Vec<u8> {
    let body = |count: i16| {
        let player = |slot: u8, x: i16| {
            [&[slot, 3, 0x40, 0], &shorts(&[x * 8, 0])[..], &View::default().stats()].concat()
        };
        let bodies = [1, 2].map(|number| entity(number, PLAYER, count as u8, 0)).concat();
        [
            vec![0],
            player(0, count * 30),
            player(1, -count * 30),
            player(2, 0),
            vec![255],
            bodies,
            vec![0, 0],
        ]
        .concat()
    };
    let strings: Vec<u8> = configs("yard").iter().flat_map(|config| config[1..].to_vec()).collect();
    let head = [&[4 | flags << 5, 37, 0, 0, 0], &shorts(&[version, 1, 0])[..], &[0], &shorts(&[2])]
        .concat();
    let first = [head, strings, shorts(&[2080]), body(0)].concat();
    // A rail is fired in every frame, and told to those nearby.
    let later =
        (1..frames).map(|count| [vec![6], body(count), vec![12, 4, 0, 0, 1, 2, 0, 6]].concat());
    let blocks = [first].into_iter().chain(later).chain([Vec::new()]);
    let sized = blocks.flat_map(|block| [shorts(&[block.len() as i16]), block].concat());
    b"MVD2".iter().copied().chain(sized).collect()
}
