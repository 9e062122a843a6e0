//! Measures how well tests bite, by flipping the operators of a game's scripts one at a time.

use rayon::prelude::*;
use serde::Serialize;

use super::Suite;
use crate::definition::{Content, extension};
use crate::state::Random;

/// Each with spaces around it, which tells an operator from a sign, a range or an arrow.
const OPPOSITES: [(&str, &str); 14] = [
    (" == ", " != "),
    (" != ", " == "),
    (" < ", " >= "),
    (" >= ", " < "),
    (" > ", " <= "),
    (" <= ", " > "),
    (" && ", " || "),
    (" || ", " && "),
    (" + ", " - "),
    (" - ", " + "),
    (" += ", " -= "),
    (" -= ", " += "),
    (" * ", " / "),
    (" / ", " * "),
];

pub(crate) struct Flip {
    /// The game, then each mod.
    folder: usize,
    path: String,
    at: usize,
    from: &'static str,
    to: &'static str,
}

#[derive(Serialize)]
pub(crate) struct FlipReport {
    pub flips: usize,
    pub caught: usize,
    pub missed: Vec<String>,
}

/// The flips in the rule scripts whose path contains `filter`, or a seeded sample of them.
pub(crate) fn flips(content: &Content, filter: &str, sample: Option<usize>, seed: u64) -> Vec<Flip> {
    let is_rule_script =
        |path: &str| extension(path) == "rhai" && (path.starts_with("scripts/") || path.starts_with("effects/"));
    let mut flips = Vec::new();
    let folders = [&content.game].into_iter().chain(&content.mods).enumerate();
    let files = folders.flat_map(|(place, folder)| {
        folder
            .files
            .iter()
            .filter(|(path, _)| folder.path(path).contains(filter))
            .map(move |(path, text)| (place, path, text))
    });
    for (folder, path, text) in files.filter(|(_, path, _)| is_rule_script(path)) {
        let mut skip_until = None;
        for (at, letter) in text.char_indices() {
            match skip_until {
                Some(end) => skip_until = skip_until.filter(|_| letter != end || text[..at].ends_with('\\')),
                None if text[at..].starts_with("//") => skip_until = Some('\n'),
                None if letter == '"' || letter == '`' => skip_until = Some(letter),
                // A closure with no parameters is not an "or".
                None if text[..at].ends_with([',', '=']) => {}
                None => flips.extend(
                    OPPOSITES.iter().filter(|(from, _)| text[at..].starts_with(from)).map(|(from, to)| Flip {
                        folder,
                        path: path.clone(),
                        at,
                        from,
                        to,
                    }),
                ),
            }
        }
    }
    let mut luck = Random::new(seed, "flips", 0);
    while sample.is_some_and(|sample| flips.len() > sample) {
        flips.remove(luck.below(flips.len()));
    }
    flips
}

pub(crate) fn try_flips(suite: &Suite, flips: &[Flip], progress: impl Fn() + Sync) -> FlipReport {
    let miss = |flip: &Flip| {
        let mut changed = suite.content.clone();
        let folder = flip.folder.checked_sub(1).map_or(&mut changed.game, |place| &mut changed.mods[place]);
        let (text, file) = (folder.files[&flip.path].clone(), folder.path(&flip.path));
        folder
            .files
            .insert(flip.path.clone(), [&text[..flip.at], flip.to, &text[flip.at + flip.from.len()..]].concat().into());
        let is_caught = suite.catches(&changed);
        progress();
        let line = text[..flip.at].matches('\n').count();
        let column = text[..flip.at].rsplit('\n').next().unwrap_or("").chars().count() + 2;
        let source = text.lines().nth(line).unwrap_or("").trim();
        (!is_caught).then(|| {
            format!(
                "{}:{}:{column}: `{}` to `{}` goes unnoticed in: {source}",
                file,
                line + 1,
                flip.from.trim(),
                flip.to.trim()
            )
        })
    };
    let missed: Vec<String> = flips.par_iter().filter_map(miss).collect();
    FlipReport { flips: flips.len(), caught: flips.len() - missed.len(), missed }
}
