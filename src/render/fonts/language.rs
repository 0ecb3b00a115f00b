//! Han characters have other forms in each region, so a CJK family has a face for each.

/// The word by which a family's name tells that it is made for a language, given as a BCP 47 tag.
fn region(language: &str) -> Option<&'static str> {
    let language = language.to_lowercase();
    let subtags: Vec<&str> = language.split(['-', '_']).collect();
    let has = |subtag| subtags.contains(&subtag);
    match subtags[0] {
        "ja" => Some("JP"),
        "ko" => Some("KR"),
        "zh" if has("hans") => Some("SC"),
        "zh" if has("hk") || has("mo") => Some("HK"),
        "zh" if has("hant") || has("tw") => Some("TC"),
        "zh" => Some("SC"),
        _ => None,
    }
}

/// Whether a family such as `Noto Sans CJK JP` is the one for the language.
pub fn is_made_for(family: &str, language: &str) -> bool {
    region(language).is_some_and(|region| family.split(' ').any(|word| word == region))
}
