//! Every relative link in the Markdown pages leads to a file, and to a heading if it names one.

use std::fs;
use std::path::Path;

const FOLDERS: [&str; 4] = [".", "docs", "python", "recordings"];

/// The lines outside fenced code.
fn prose(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    text.split("```").step_by(2).flat_map(str::lines).map(String::from).collect()
}

/// As GitHub makes it.
fn anchor(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    Some(title.replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), ""))
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, heading) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    let has_heading = || prose(&target).iter().any(|line| anchor(line).as_deref() == Some(heading));
    target.exists() && (heading.is_empty() || has_heading())
}

#[test]
fn no_link_is_broken() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = FOLDERS.iter().flat_map(|folder| root.join(folder).read_dir().unwrap());
    let pages =
        files.map(|it| it.unwrap().path()).filter(|it| it.extension() == Some("md".as_ref()));
    let (mut checked, mut broken) = (0, Vec::new());
    for page in pages {
        let text = prose(&page).join("\n");
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            checked += 1;
            if !leads_somewhere(&page, link) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(checked > 0 && broken.is_empty(), "of {checked} links:\n{}", broken.join("\n"));
}
