//! The manual's page of commands is made from the program's help.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

const INTRODUCTION: &str = "\
# Commands

This page is generated from `--help`. [Input and output](output.md) has the rules for files, exit codes and JSON.
";

/// An argument, an option or a subcommand, and its description.
type Entry = (String, String);

struct Help {
    name: String,
    about: String,
    usage: String,
    entries: Vec<Entry>,
}

/// The help of a command, or of each of its subcommands.
fn helps(words: &[&str]) -> Vec<Help> {
    let run = Command::new(env!("CARGO_BIN_EXE_fragmime")).args(words).arg("--help").output();
    let text = String::from_utf8(run.unwrap().stdout).unwrap();
    let (about, rest) = text.split_once("Usage: ").unwrap();
    let (usage, lists) = rest.split_once("\n\n").unwrap();
    let entries = entries(lists);
    if lists.starts_with("Commands:") {
        let names = entries.iter().map(|it| it.0.as_str()).filter(|it| !it.starts_with('-'));
        return names.flat_map(|name| helps(&[words, &[name]].concat())).collect();
    }
    let usage = usage.replace("fragmime.exe", "fragmime").replace(" [OPTIONS]", "");
    vec![Help { name: words.join(" "), about: one_line(about), usage: one_line(&usage), entries }]
}

fn entries(lists: &str) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for line in lists.lines().filter(|line| line.starts_with(' ')) {
        // Descriptions that have lines of their own are indented further than any name.
        if line.starts_with("        ") {
            entries.last_mut().unwrap().1 += line;
        } else {
            let (name, text) = line.trim().split_once("  ").unwrap_or((line.trim(), ""));
            entries.push((name.to_owned(), text.to_owned()));
        }
    }
    entries.retain(|(name, _)| !name.ends_with("help"));
    entries.into_iter().map(|(name, text)| (name, one_line(&text))).collect()
}

fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn item((name, text): &Entry) -> String {
    format!("- `{name}` {text}").trim_end().to_owned() + "\n"
}

fn page(helps: &[Help]) -> String {
    let takers = |entry: &Entry| {
        let takers = helps.iter().filter(|help| help.entries.contains(entry));
        Vec::from_iter(takers.map(|help| format!("`{}`", help.name)))
    };
    let mut page = INTRODUCTION.to_owned();
    let mut shared: BTreeMap<String, Vec<&Entry>> = BTreeMap::new();
    for Help { name, about, usage, entries } in helps {
        let (common, own): (Vec<_>, Vec<_>) =
            entries.iter().partition(|it| it.0.starts_with('-') && takers(it).len() > 1);
        page += &format!("\n## {name}\n\n{about}\n\n    {usage}\n\n");
        page.extend(own.into_iter().map(item));
        if !common.is_empty() {
            let flags = common.iter().flat_map(|it| it.0.split(' ').find(|w| w.starts_with("--")));
            page +=
                &format!("- [Shared](#shared-options): `{}`\n", Vec::from_iter(flags).join(" "));
        }
        for entry in common {
            let group = shared.entry(takers(entry).join(", ")).or_default();
            if !group.contains(&entry) {
                group.push(entry);
            }
        }
    }
    page += "\n## Shared options\n";
    for (takers, entries) in shared {
        page += &format!("\n{takers}:\n\n{}", String::from_iter(entries.into_iter().map(item)));
    }
    page
}

#[test]
fn the_page_of_the_commands_is_current() {
    let page = page(&helps(&[]));
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/commands.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap();
    assert!(written.lines().eq(page.lines()), "run this test with UPDATE_DOCS=1");
}
