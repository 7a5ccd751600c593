//! A file beyond a limit is refused by name, and nothing is written.

use crate::{Desk, assert_has};
use flate2::{Compression, write::GzEncoder};
use std::fs::File;
use std::io::Write;

fn zeros_packed(start: &[u8], mebibytes: usize) -> Vec<u8> {
    let (mut packer, zeros) =
        (GzEncoder::new(start.to_vec(), Compression::new(2)), vec![0; 1 << 20]);
    (0..mebibytes).for_each(|_| packer.write_all(&zeros).unwrap());
    packer.finish().unwrap()
}

#[test]
fn sizes_counts_and_nesting() {
    let desk = Desk::bare();
    desk.write("bomb.gz", zeros_packed(b"", 257));
    desk.write("bomb.mime", zeros_packed(b"FRAGMIME\x01\0\0\0", 64));
    desk.write("crowd.map", "{}".repeat(20_000));
    desk.write("deep.txt", format!("attack = {}", "(".repeat(10_000)));
    desk.write("deep.json", "{\"a\":".repeat(100_000));
    File::create(desk.path("vast.bsp")).unwrap().set_len(513 << 20).unwrap();
    let files = desk.files();
    for (line, parts) in [
        ("inspect bomb.gz", ["bomb.gz", "256 MiB"]),
        ("fight explain bomb.gz", ["bomb.gz", "larger than 256 MiB"]),
        ("match bomb.mime scripted:zapper --map kiln -o out.mvd", ["bomb.mime", "unpacks to more"]),
        ("match scripted:zapper scripted:zapper --map crowd.map", ["crowd.map", "16384 entities"]),
        ("match scripted:zapper scripted:zapper --map vast.bsp", ["vast.bsp", "512 MiB"]),
        ("fight explain deep.txt", ["deep.txt", "nested more than 40 deep"]),
        ("waypoints deep.json -o out.svg", ["deep.json", "not valid waypoint JSON"]),
    ] {
        let run = desk.run(line);
        assert_eq!(run.code, 1, "{line}: {}", run.err);
        assert_has(&run.err, &parts);
        assert_eq!(desk.files(), files, "{line}");
    }
}
