//! Obituaries as patterns, and names as they may be written.

use fragmime_core::{Cause, PlayerId};

/// `<` stands for the victim and `>` for the killer. Lines may go on after the pattern.
pub(crate) type Pattern = (&'static str, Cause);

/// The victim and the killer.
type Roles = (Option<PlayerId>, Option<PlayerId>);

/// The names that point to one player each, longest first.
pub(crate) fn telling_names<'a>(
    names: impl Iterator<Item = (&'a str, PlayerId)>,
) -> Vec<(&'a str, PlayerId)> {
    let mut names: Vec<_> = names.collect();
    names.sort_by_key(|&(name, _)| std::cmp::Reverse((name.len(), name)));
    let namesakes = names.chunk_by(|one, other| one.0 == other.0);
    namesakes.filter(|alike| alike.len() == 1).map(|alike| alike[0]).collect()
}

/// `names` are those of the players present, longest first.
pub(crate) fn fit(pattern: &[u8], line: &[u8], names: &[(&str, PlayerId)]) -> Option<Roles> {
    let is_role = |letter: &u8| matches!(letter, b'<' | b'>');
    let at = pattern.iter().zip(line).take_while(|(own, its)| own == its && !is_role(own)).count();
    let role = match pattern.get(at) {
        None => return Some((None, None)),
        Some(letter) => Some(letter).filter(|letter| is_role(letter))?,
    };
    names.iter().find_map(|&(name, player)| {
        let (name, line) = (name.as_bytes(), &line[at..]);
        let is_there = name.len() <= line.len() && name.iter().zip(line).all(|(a, b)| a == b);
        let rest = is_there.then(|| &line[name.len()..])?;
        let (victim, killer) = fit(&pattern[at + 1..], rest, names)?;
        Some(if *role == b'<' { (Some(player), killer) } else { (victim, Some(player)) })
    })
}

/// The first line in the tables for this cause, or else for an unknown one.
pub(crate) fn fill(tables: &[&[Pattern]], cause: Cause, victim: &str, killer: &str) -> String {
    let pattern_for = |cause| tables.iter().flat_map(|table| *table).find(|row| row.1 == cause);
    let pattern = pattern_for(cause).or(pattern_for(Cause::Unknown)).map_or("", |row| row.0);
    let parts = pattern.split('<').map(|part| part.replace('>', killer));
    parts.collect::<Vec<_>>().join(victim)
}

/// Text that is safe in an info string, in a quoted console command and in a print.
pub(crate) fn safe(text: &str) -> String {
    const LONGEST: usize = 63;
    let letter = |letter| match letter {
        '\\' | '"' | ';' | '$' => '_',
        ' '..='~' => letter,
        _ => '_',
    };
    text.chars().take(LONGEST).map(letter).collect()
}
