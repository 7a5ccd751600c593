use super::table;
use crate::{Desk, assert_has};

#[test]
fn a_refusal_names_the_file_and_the_cause_and_writes_nothing() {
    let desk = Desk::bare();
    desk.write("table.csv", table());
    desk.write("torn.csv", table().replacen("punch,0", "punch,?", 1));
    desk.write("magic.csv", table().replace("punch", "hadoken"));
    desk.write("typo.txt", "stand = 1\nattack = 2 * in_rang");
    desk.write("plain.txt", "stand = 1");
    desk.write("empty", "");
    desk.write("nothing/.keep", "");
    desk.ok("fight match plain.txt -o idle.fight");
    desk.write("cut.fight", &desk.read("idle.fight")[..300]);
    let before = desk.files();
    for (code, line, parts) in [
        (1, "train missing.txt -o a.mime", &["missing.txt", "cannot read"][..]),
        (1, "train empty -o a.mime", &["empty: the file is empty"]),
        (1, "train nothing -o a.mime", &["nothing: no matches"]),
        (1, "train cut.fight -o a.mime", &["cut.fight", "cut off"]),
        (1, "train idle.fight -o a.mime", &["idle.fight", "nothing to learn"]),
        (1, "train plain.txt -o a.mime", &["plain.txt", "is a fighter"]),
        (1, "train torn.csv -o a.mime", &["torn.csv: line 3: p1_hp \"?\""]),
        (1, "train magic.csv -o a.mime", &["magic.csv", "no action \"hadoken\""]),
        (1, "train table.csv --learner graph -o a.mime", &["table.csv", "no order"]),
        (1, "train bundled:rusher --player zed -o a.mime", &["nobody", "scripted:defender"]),
        (1, "match typo.txt -o a.fight", &["typo.txt: line 2: \"in_rang\" is no input"]),
        (1, "cross-validate idle.fight", &["idle.fight", "make no table"]),
        (2, "train bundled:ryu -o a.mime", &["ryu", "rusher"]),
        (2, "train bundled:rusher -o a.txt", &["a.txt", ".mime"]),
        (2, "match scripted:ryu", &["ryu", "defender"]),
        (2, "match plain.txt --learner graph", &["learned already"]),
        (2, "match plain.txt --seconds NaN", &["--seconds"]),
        (2, "match plain.txt --start 0 11", &["--start"]),
        (2, "match plain.txt --explain 20", &["--explain"]),
        (2, "match plain.txt --matches 4000000000", &["--matches"]),
        (1, "play missing.mime --no-open", &["missing.mime", "cannot read"]),
        (1, "play plain.txt -o missing/a.fight --no-open", &["folder does not exist"]),
        (2, "play plain.txt -o table.csv --no-open", &["table.csv", "name a folder"]),
        (2, "play plain.txt --player ann --no-open", &["learned already"]),
        (2, "play --seconds 0 --knockout --no-open", &["--seconds"]),
        (2, "explain plain.txt -o plain.txt", &["overwrite an input"]),
        (2, "explain scripted:rusher", &["learned nothing"]),
        (2, "eval idle.fight --against bundled:rusher --delay 1", &["play no matches"]),
    ] {
        let run = desk.run(&format!("fight {line}"));
        assert_eq!((run.code, run.out.as_str()), (code, ""), "{line}: {}", run.err);
        assert_has(&run.err, parts);
    }
    assert_eq!(desk.files(), before);
}
