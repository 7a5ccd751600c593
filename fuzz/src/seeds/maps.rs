#[path = "../../../crates/world/tests/files/compiled.rs"]
mod compiled;

const EVERY_CLASS: &str = include_str!("../../samples/every-class.map");

pub fn compiled() -> Vec<Vec<u8>> {
    let [narrow, wide] = [false, true].map(|wide| compiled::bsp(wide, &[[1, -2], [-1, -2]]));
    let playable = |file| compiled::with_entities(file, compiled::SPAWN);
    vec![playable(narrow), playable(wide), playable(compiled::ibsp()), compiled::ibsp()]
}

pub fn text() -> Vec<Vec<u8>> {
    let quake2 = EVERY_CLASS
        .replace("weapon_lightning", "weapon_railgun")
        .replace("item_armor1", "item_armor_shard")
        .replace("info_teleport_destination", "misc_teleporter_dest")
        .replace(" wall\n", " wall [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1 1 2 0\n");
    vec![EVERY_CLASS.into(), quake2.into()]
}
