//! Finding a person by part of their name.

/// Why no one name was found, with the names to choose from.
#[derive(Clone, Debug, PartialEq)]
pub enum NameMiss {
    Nobody(Vec<String>),
    Several(Vec<String>),
}

/// The one name that contains `part`, in any letter case. A whole name wins over longer ones that contain it.
pub fn find_name<'a>(
    part: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Result<&'a str, NameMiss> {
    let mut names: Vec<&str> = names.into_iter().collect();
    names.sort_by_key(|name| name.to_lowercase());
    names.dedup_by_key(|name| name.to_lowercase());
    let part = part.to_lowercase();
    let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
    let matching: Vec<&str> =
        names.iter().copied().filter(|name| name.to_lowercase().contains(&part)).collect();
    match matching[..] {
        [] => Err(NameMiss::Nobody(owned(&names))),
        [only] => Ok(only),
        _ => matching
            .iter()
            .copied()
            .find(|name| name.to_lowercase() == part)
            .ok_or_else(|| NameMiss::Several(owned(&matching))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_finds_one_person_or_lists_the_choices() {
        let names = ["Anna", "ANNA", "Annabel", "Bert"];
        assert_eq!(find_name("ERT", names), Ok("Bert"));
        assert_eq!(find_name("anna", names), Ok("Anna"));
        assert_eq!(
            find_name("ann", names),
            Err(NameMiss::Several(vec!["Anna".into(), "Annabel".into()]))
        );
        assert!(matches!(find_name("x", names), Err(NameMiss::Nobody(all)) if all.len() == 3));
    }
}
