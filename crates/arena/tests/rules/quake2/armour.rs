use super::*;

/// The first player's health, armour and cells after one shot from the second.
fn after_a_shot(gifts: &[&str], weapon: WeaponId, yaw: f32) -> (i16, i16, u16) {
    let stage = duel(64, gifts).point(class_of(weapon), [64, 0, 24], "");
    let played = stage.play(2.3, |role, seen| match role {
        0 => Command::idle(Angles::new(0.0, yaw)),
        _ => one_shot(seen, weapon),
    });
    let inventory = played.last(0).inventory;
    (inventory.health, inventory.armour, inventory.ammo(CELLS))
}

#[test]
fn suits_and_shards_add_up() {
    let worn = |gifts: &[&str]| {
        let inventory = duel(500, gifts).solo(0.1, idle).last(0).inventory;
        (inventory.armour, inventory.armour_share)
    };
    let [jacket, combat, body, shard] =
        ["item_armor_jacket", "item_armor_combat", "item_armor_body", "item_armor_shard"];
    assert_eq!(worn(&[shard, shard]), (4, 0.3));
    assert_eq!(worn(&[jacket, jacket, jacket, shard]), (52, 0.3));
    assert_eq!(worn(&[jacket, combat]), (62, 0.6));
    assert_eq!(worn(&[body, combat, shard]), (139, 0.8));
    assert_eq!(worn(&[body, body, body]), (200, 0.8));
    assert_eq!(duel(500, &[body; 3]).solo(0.1, idle).pickups(BODY_ARMOUR).len(), 2);
}

#[test]
fn armour_takes_its_share_of_each_pellet_and_less_of_bolts() {
    assert_eq!(after_a_shot(&["item_armor_body"], RAILGUN, 0.0), (80, 20, 0));
    assert_eq!(after_a_shot(&["item_armor_jacket"], SHOTGUN, 0.0), (76, 1, 0));
    assert_eq!(after_a_shot(&["item_armor_jacket"], BLASTER, 0.0), (85, 25, 0));
    assert_eq!(after_a_shot(&["item_armor_combat"], BLASTER, 0.0), (90, 45, 0));
}

#[test]
fn power_armour_spends_cells_and_the_screen_covers_only_the_front() {
    let [shield, screen] = ["item_power_shield", "item_power_screen"].map(|it| [it, "ammo_cells"]);
    assert_eq!(after_a_shot(&shield, RAILGUN, 180.0), (66, 0, 17));
    assert_eq!(after_a_shot(&screen, RAILGUN, 0.0), (33, 0, 17));
    assert_eq!(after_a_shot(&screen, RAILGUN, 180.0), (0, 0, 50));
}

#[test]
fn the_invulnerable_lose_nothing() {
    let gifts = ["item_invulnerability", "item_armor_combat"];
    assert_eq!(after_a_shot(&gifts, RAILGUN, 0.0), (100, 50, 0));
}
