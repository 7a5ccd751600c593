//! No output costs the user a file that cannot be made again.

use crate::{BOT, Desk, SHORT, assert_has, with_players};

const MATCH: &str = "match scripted:zapper scripted:zapper --map kiln --minutes 0.02";

#[track_caller]
fn assert_refused(desk: &Desk, line: &str, file: &str, cause: &str) {
    let (files, before) = (desk.files(), desk.read(file));
    let run = desk.run(line);
    assert_eq!(run.code, 2, "{line}: {}", run.err);
    assert_has(&run.err, &[cause]);
    assert!(desk.read(file) == before && desk.files() == files, "{line}");
}

fn names(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = desk.path(folder).read_dir().unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_recording_of_people_is_replaced_only_by_force_and_one_of_bots_freely() {
    let desk = Desk::new();
    let people = with_players(|number, player| player.is_bot = number == 0);
    desk.write("people.mvd", &people);
    desk.write("cut.mvd.gz", crate::gzip(&people[..people.len() / 2]));
    for file in ["people.mvd", "cut.mvd.gz"] {
        assert_refused(&desk, &format!("{MATCH} -o {file}"), file, "--force");
    }
    assert_refused(&desk, "play --no-open --port 0 -o people.mvd", "people.mvd", "--force");

    let files = desk.files();
    desk.ok(&format!("{MATCH} -o people.mvd --force"));
    desk.ok(&format!("{MATCH} -o short.mvd"));
    assert!(desk.read("short.mvd") != *SHORT && desk.read("short.mvd") == desk.read("people.mvd"));
    assert_eq!(desk.files(), files);
}

#[test]
fn a_fight_that_was_an_input_or_may_be_a_persons_is_not_replaced() {
    let desk = Desk::bare();
    desk.write("rounds/.keep", "");
    desk.ok("fight match scripted:rusher -o rounds/1.fight");
    for flag in ["", " --force"] {
        let line = format!("fight match rounds --learner ngram -o rounds/1.fight{flag}");
        assert_refused(&desk, &line, "rounds/1.fight", "overwrite an input");
    }
    desk.ok("fight match scripted:jumper -o rounds/1.fight");

    let mut round = fragmime_fight::Recording::from_bytes(&desk.read("rounds/1.fight")).unwrap();
    round.names[0] = "Ann".into();
    desk.write("ann.fight", round.to_bytes());
    assert_refused(&desk, "fight match scripted:rusher -o ann.fight", "ann.fight", "--force");
    desk.ok("fight match scripted:rusher -o ann.fight --force");
    assert_ne!(desk.read("ann.fight"), round.to_bytes());
}

#[test]
fn bots_and_demos_are_not_turned_into_other_things_whatever_they_are_called() {
    let desk = Desk::with_bot();
    let explain = "fight explain bundled:rusher --learner ngram";
    assert_refused(&desk, &format!("{explain} -o bot.mime"), "bot.mime", "end the name in .txt");
    for (line, file) in [
        (explain, "keep.txt"),
        ("export in", "in/keep.csv"),
        ("waypoints in", "in/keep.json"),
        ("eval short.mvd --against in", "in/keep.html"),
    ] {
        for (bytes, what) in [(&*BOT, "holds a bot"), (&*SHORT, "holds a demo")] {
            desk.write(file, bytes);
            assert_refused(&desk, &format!("{line} -o {file}"), file, what);
        }
    }

    desk.ok("fight train bundled:rusher --learner ngram -o bot.mime");
    assert!(desk.read("bot.mime.1.bak") == *BOT);
    let files = desk.files();
    desk.ok("fight train bundled:jumper --learner ngram -o bot.mime");
    assert_eq!(desk.files(), files);
}

#[test]
fn an_edited_or_foreign_file_is_backed_up() {
    let desk = Desk::new();
    for (line, file) in [
        ("waypoints short.mvd --budget 0.1", "routes.json"),
        ("waypoints short.mvd --budget 0.1", "kiln.bot"),
        ("fight explain bundled:rusher --learner ngram", "formulas.txt"),
        ("export short.mvd --table events", "events.csv"),
    ] {
        let line = format!("{line} -o {file}");
        desk.write(file, "somebody else's");
        assert_has(&desk.ok(&line).err, &["kept as", &format!("{file}.1.bak")]);
        let (written, files) = (desk.text(file), desk.files());
        desk.ok(&line);
        assert_eq!(desk.files(), files, "{line}");

        let edited = written.replacen('\n', ",mine\n", 1);
        desk.write(file, &edited);
        desk.ok(&line);
        let [first, second] = [1, 2].map(|number| desk.text(&format!("{file}.{number}.bak")));
        assert!(
            [first, second, desk.text(file)] == ["somebody else's", &edited, &written],
            "{line}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_untouched_output_needs_no_backup_where_files_can_be_stamped() {
    let desk = Desk::bare();
    desk.write("probe", "");
    let flags = rustix::fs::XattrFlags::empty();
    let has_stamps = rustix::fs::setxattr(desk.path("probe"), "user.probe", b"1", flags).is_ok();
    for teacher in ["rusher", "jumper"] {
        desk.ok(&format!("fight explain bundled:{teacher} --learner graph -o out.txt"));
    }
    assert_eq!(desk.path("out.txt.1.bak").exists(), !has_stamps);
}

#[test]
fn a_second_quickstart_keeps_what_was_edited() {
    let desk = Desk::bare();
    desk.write("q/formulas.txt", "stand = 1");
    let run = desk.ok("fight quickstart -o q");
    assert_has(&run.out, &["formulas.txt differs, and is kept", "fight match q/formulas-2.txt"]);
    let files = names(&desk, "q");
    desk.ok("fight quickstart -o q");
    assert_eq!((desk.text("q/formulas.txt"), names(&desk, "q")), ("stand = 1".into(), files));
}

#[test]
fn a_later_export_into_a_folder_replaces_only_the_same_demos_table() {
    for format in ["csv", "parquet"] {
        let desk = Desk::bare();
        let export = |demo: &str, bytes: &[u8]| {
            desk.write(demo, bytes);
            desk.ok(&format!("export {demo} --format {format} -o tables"));
            let read = |name| desk.read(&format!("tables/{name}"));
            Vec::from_iter(names(&desk, "tables").into_iter().rev().map(read))
        };
        let first = export("a/x.mvd", &SHORT[..SHORT.len() / 8]);
        // Another demo, even under the same path.
        let both = export("a/x.mvd", &crate::OTHER_MAP[..20_000]);
        assert_eq!(names(&desk, "tables"), ["x-2", "x"].map(|it| format!("{it}.frames.{format}")));
        assert!(both[0] == first[0]);
        assert!(export("a/x.mvd", &crate::OTHER_MAP[..20_000]) == both);
        // The first again, moved and grown.
        let grown = export("b/x.mvd", &SHORT[..SHORT.len() / 4]);
        assert!(grown.len() == 2 && grown[0].len() > both[0].len() && grown[1] == both[1]);
    }
}

#[cfg(target_os = "linux")]
mod links {
    use super::*;
    use crate::common;
    use std::fs::File;
    use std::io::Write;
    use std::os::unix::fs::symlink;

    fn run_into(desk: &Desk, line: &str, file: &File) -> std::process::Output {
        let mut command = common::command(desk.0.path(), &Vec::from_iter(line.split(' ')));
        command.stdout(file.try_clone().unwrap()).output().unwrap()
    }

    #[test]
    fn standard_output_is_written_through_and_gets_nothing_but_the_file() {
        let desk = Desk::new();
        desk.link_stdout();
        for (line, name) in [("export short.mvd --table events", "a.csv"), (MATCH, "a.mvd")] {
            desk.ok(&format!("{line} -o {name}"));
            for appends in [true, false] {
                desk.write("all", "");
                let mut options = File::options();
                let mut all = options.write(true).append(appends).open(desk.path("all")).unwrap();
                all.write_all(b"before").unwrap();
                for _ in 0..2 {
                    assert!(run_into(&desk, &format!("{line} -o stdout"), &all).status.success());
                }
                all.write_all(b"after").unwrap();
                let whole = desk.read(name);
                assert!(desk.read("all") == [b"before", &whole[..], &whole, b"after"].concat());
                assert!(desk.path("stdout").is_symlink());
            }
        }
    }

    #[test]
    fn a_descriptor_of_a_deleted_file_works_and_one_of_an_input_or_for_reading_is_refused() {
        let desk = Desk::new();
        desk.link_stdout();
        let (line, files) = ("export short.mvd --table events -o stdout", desk.files());
        let deleted = tempfile::tempfile_in(desk.0.path()).unwrap();
        assert!(run_into(&desk, line, &deleted).status.success());
        assert!(deleted.metadata().unwrap().len() > 0 && desk.path("stdout").is_symlink());

        let input = File::options().append(true).open(desk.path("short.mvd")).unwrap();
        assert_eq!(run_into(&desk, line, &input).status.code(), Some(2));
        let read_only = File::open(desk.path("small.toml")).unwrap();
        assert_eq!(run_into(&desk, line, &read_only).status.code(), Some(1));
        assert!(desk.read("short.mvd") == *SHORT && desk.text("small.toml") == crate::SMALL);
        assert_eq!(desk.files(), files);
    }

    #[test]
    fn a_link_stays_a_link_even_if_it_dangles_or_circles() {
        let desk = Desk::new();
        desk.write("far/.keep", "");
        let links =
            [("new.mvd", "far/hop"), ("far/hop", "real"), ("lost.mvd", "no/x"), ("o.mvd", "o.mvd")];
        links.iter().for_each(|(link, to)| symlink(to, desk.path(link)).unwrap());
        for seed in [1, 2] {
            desk.ok(&format!("{MATCH} --seed {seed} -o new.mvd"));
            desk.ok(&format!("{MATCH} --seed {seed} -o plain.mvd"));
            assert!(desk.read("far/real") == desk.read("plain.mvd"));
        }
        assert_has(&desk.run(&format!("{MATCH} -o lost.mvd")).err, &["folder does not exist"]);
        assert_has(&desk.run(&format!("{MATCH} -o o.mvd")).err, &["lead in a circle"]);
        assert!(links.iter().all(|(link, _)| desk.path(link).is_symlink()));
    }
}
