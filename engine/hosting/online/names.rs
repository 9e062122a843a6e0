//! The players' names in a table's saves.

use crate::flow::{Game, Save};

/// For a table that kept its players' names apart from its game.
pub(crate) fn with_names(mut save: Save, names: &[String]) -> Save {
    if names.iter().any(|name| !name.is_empty()) {
        save.content.names = names.to_vec();
    }
    save
}

/// Such as `my-game-ann-bob.save.json`, in letters that any system takes.
pub(crate) fn download_name(game: &Game) -> String {
    use unicode_normalization::UnicodeNormalization;
    let plain = |name: &str| {
        let letters = name.nfd().filter(|letter| letter.is_ascii_alphanumeric() || *letter == '-');
        letters.collect::<String>().to_lowercase()
    };
    let names = [game.rules().id()].into_iter().chain(game.rules.content.names.iter().map(String::as_str));
    let words: Vec<String> = names.map(plain).filter(|word| !word.is_empty()).take(5).collect();
    format!("{}.save.json", if words.is_empty() { "game".into() } else { words.join("-") })
}
