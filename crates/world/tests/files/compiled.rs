//! Compiled maps put together byte by byte. The fuzzer starts from them too.

const QUAKE_ENTITIES: &str = "{ \"classname\" \"worldspawn\" }
{ \"classname\" \"weapon_lightning\" \"origin\" \"0 0 100\" }\0";

/// Ground at 0 under water 40 deep. The player's hull is `clip_nodes`, all on the plane z = 24.
pub fn bsp(wide: bool, clip_nodes: &[[i32; 2]]) -> Vec<u8> {
    let floats = |values: &[f32]| values.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let row = |first: i32, children: &[i32], sizes: [usize; 2]| {
        let mut row = first.to_le_bytes().to_vec();
        for child in children {
            row.extend(&child.to_le_bytes()[..if wide { 4 } else { 2 }]);
        }
        row.resize(sizes[usize::from(wide)], 0);
        row
    };
    let mut lumps = vec![Vec::new(); 15];
    lumps[0] = QUAKE_ENTITIES.into();
    lumps[1] = [0.0, 40.0, 24.0].map(|height| floats(&[0.0, 0.0, 1.0, height, 0.0])).concat();
    lumps[5] = [row(0, &[1, -1], [24, 44]), row(1, &[-2, -3], [24, 44])].concat();
    lumps[9] = clip_nodes.iter().flat_map(|children| row(2, children, [8, 12])).collect();
    lumps[10] = [-2, -1, -3].map(|contents| row(contents, &[], [28, 44])).concat();
    lumps[14] = floats(&[-99.0, -99.0, -99.0, 99.0, 99.0, 99.0]);
    lumps[14].resize(64, 0);

    let mut file = if wide { b"BSP2".to_vec() } else { vec![29, 0, 0, 0] };
    let mut offset = 124;
    for lump in &lumps {
        file.extend([offset, lump.len() as u32].map(u32::to_le_bytes).concat());
        offset += lump.len() as u32;
    }
    [file, lumps.concat()].concat()
}

const QUAKE2_ENTITIES: &str = "{ \"classname\" \"worldspawn\" }
{ \"classname\" \"weapon_railgun\" \"origin\" \"0 0 100\" }\0";

/// Slick ground at 0 under water 40 deep that flows east, and a player clip above 200.
pub fn ibsp() -> Vec<u8> {
    let ints = |values: &[i32]| values.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let floats = |values: &[f32]| values.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let contents = [1, 32 | 0x4_0000, 0x1_0000];
    let mut lumps = vec![Vec::new(); 19];
    lumps[0] = QUAKE2_ENTITIES.into();
    lumps[1] = [(1.0, 0.0), (1.0, 40.0), (-1.0, -200.0)]
        .map(|(z, at)| floats(&[0.0, 0.0, z, at, 0.0]))
        .concat();
    lumps[4] = ints(&[0, 1, -1, 0, 0, 0, 0, 1, -3, -2, 0, 0, 0, 0]);
    lumps[5] = [vec![0; 32], ints(&[2]), vec![0; 40]].concat();
    lumps[8] =
        [0, 1, 2].map(|it| ints(&[contents[it as usize], 0, 0, 0, 0, 0, it | 1 << 16])).concat();
    lumps[10] = vec![0, 0, 1, 0, 2, 0];
    lumps[13] = [floats(&[-99.0, -99.0, -99.0, 99.0, 99.0, 299.0]), vec![0; 24]].concat();
    lumps[14] = [0, 1, 2].map(|it| ints(&[it, 1, contents[it as usize]])).concat();
    lumps[15] = ints(&[0, 1 | -1 << 16, 2 | -1 << 16]);
    let (mut file, mut offset) = (b"IBSP\x26\0\0\0".to_vec(), 160);
    for lump in &lumps {
        file.extend(ints(&[offset, lump.len() as i32]));
        offset += lump.len() as i32;
    }
    [file, lumps.concat()].concat()
}

/// With other entities, which are the first lump and may lie anywhere.
pub fn with_entities(mut file: Vec<u8>, text: &str) -> Vec<u8> {
    let directory = if file.starts_with(b"IBSP") { 8 } else { 4 };
    let entry = [file.len() as u32, text.len() as u32].map(u32::to_le_bytes);
    file[directory..][..8].copy_from_slice(entry.as_flattened());
    [&file, text.as_bytes()].concat()
}

pub const SPAWN: &str = r#"{ "classname" "info_player_start" "origin" "0 0 60" }"#;
