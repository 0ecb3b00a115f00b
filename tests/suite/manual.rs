//! Holds the manual to the product, and its pages to each other.

use crate::support::run_in;

/// Each YAML block is saved under the name in its first line, and each `$` command must print what follows it.
/// A line of `…` stands for any further output.
#[test]
fn the_tutorial_is_true() {
    let folder = tempfile::tempdir().unwrap();
    let mut commands = 0;
    for block in include_str!("../../docs/tutorial.md").split("```").skip(1).step_by(2) {
        if let Some(yaml) = block.strip_prefix("yaml\n# ") {
            let (file, text) = yaml.split_once('\n').unwrap();
            std::fs::write(folder.path().join(file), format!("# {file}\n{text}")).unwrap();
        }
        for session in block.split("\n$ xsolve ").skip(1) {
            let (command, expected) = session.split_once('\n').unwrap_or((session, ""));
            let ran = run_in(folder.path(), &command.split(' ').collect::<Vec<_>>(), "");
            let shown = if ran.status == 0 { ran.out } else { ran.err };
            match expected.split_once('…') {
                Some((start, _)) => assert!(shown.starts_with(start), "{command}: {shown}"),
                None => assert_eq!(shown.trim_end(), expected.trim_end(), "{command}"),
            }
            commands += 1;
        }
    }
    assert!(commands >= 5);
}

/// The anchor that a Markdown viewer gives a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

fn anchors(page: &str) -> Vec<String> {
    let prose = page.split("```").step_by(2).flat_map(str::lines);
    let headings = prose.filter(|line| line.starts_with('#'));
    headings.map(|line| anchor(line.trim_start_matches('#').trim())).collect()
}

/// The targets of a page's links and pictures.
fn links(page: &str) -> Vec<&str> {
    let prose = || page.split("```").step_by(2);
    let between = |start, end| {
        prose().flat_map(move |text| text.split(start).skip(1)).filter_map(move |rest| rest.split(end).next())
    };
    between("](", ')').chain(between("src=\"", '"')).collect()
}

#[test]
fn every_link_between_the_pages_leads_somewhere() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<_> = manual.filter(|path| path.extension().is_some_and(|end| end == "md")).collect();
    pages.push(root.join("README.md"));
    let mut checked = 0;
    for page in pages {
        let text = std::fs::read_to_string(&page).unwrap();
        for link in links(&text).into_iter().filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.is_file(), "{page:?} links to {link}, which is no file");
            if !heading.is_empty() {
                let anchors = anchors(&std::fs::read_to_string(&target).unwrap());
                assert!(
                    anchors.iter().any(|anchor| anchor == heading),
                    "{page:?} links to {link}: {anchors:?}"
                );
            }
            checked += 1;
        }
    }
    assert!(checked >= 30, "{checked}");
}
