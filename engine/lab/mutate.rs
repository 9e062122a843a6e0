//! Measures how well tests bite, by flipping the operators of a game's scripts one at a time.

use rayon::prelude::*;
use serde::Serialize;

use super::scenario::Suite;
use super::studies::Lab;
use crate::files::{Content, Problems, extension};
use crate::flow::Rules;
use crate::language::Site;
use crate::language::tree::{Connective, Expr, Kind};
use crate::state::Random;

const OPPOSITES: [(&str, &str); 7] =
    [("==", "!="), ("<", ">="), (">", "<="), ("&&", "||"), ("+", "-"), ("+=", "-="), ("*", "/")];

struct Flip {
    /// The game, then each mod.
    folder: usize,
    path: String,
    at: usize,
    from: &'static str,
    to: &'static str,
}

/// What [`Lab::mutate`] found.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FlipReport {
    /// How many operators were flipped.
    pub flips: usize,
    /// How many of those made a test fail.
    pub caught: usize,
    /// Each of the others, with its place.
    pub missed: Vec<String>,
}

impl Lab<'_> {
    /// As `test --mutate`, for a game whose tests all pass. It flips the operators of the scripts whose path contains
    /// `only`, or a sample of them that the seed picks. After each flip, `progress` hears how many there are in all.
    pub fn mutate(
        &self,
        content: Content,
        only: &str,
        sample: Option<usize>,
        seed: u64,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<FlipReport, Problems> {
        let suite = Suite::read(content.strict())?;
        let flips = flips(&suite.content, only, sample, seed)?;
        self.run(|| Ok(try_flips(&suite, &flips, || progress(flips.len() as u64))))
    }
}

fn opposite(sign: &str) -> Option<(&'static str, &'static str)> {
    OPPOSITES.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]).find(|(from, _)| *from == sign)
}

/// The operators of one node, and where they stand.
fn signs(expr: &Expr) -> Vec<(String, Site)> {
    match &expr.kind {
        Kind::Binary(operator, ..) => vec![(operator.sign().into(), expr.site)],
        Kind::Assign { operator: Some(operator), .. } => vec![(format!("{}=", operator.sign()), expr.site)],
        Kind::Logic { connective: Connective::And, signs, .. } => {
            signs.iter().map(|site| ("&&".into(), *site)).collect()
        }
        Kind::Logic { connective: Connective::Or, signs, .. } => {
            signs.iter().map(|site| ("||".into(), *site)).collect()
        }
        _ => Vec::new(),
    }
}

/// The flips in the rule scripts whose path contains `filter`, or a seeded sample of them.
fn flips(content: &Content, filter: &str, sample: Option<usize>, seed: u64) -> Result<Vec<Flip>, Problems> {
    let is_rule_script =
        |path: &str| extension(path) == "rhai" && (path.starts_with("scripts/") || path.starts_with("effects/"));
    let (rules, mut operators) = (Rules::load(content.clone())?, Vec::new());
    for function in &rules.book.program.functions {
        function.routine.body.walk(&mut |expr| operators.extend(signs(expr)));
    }
    operators.sort_by_key(|(_, site)| site.span().start);
    let mut flips = Vec::new();
    for (place, folder) in [&content.game].into_iter().chain(&content.mods).enumerate() {
        for path in folder.files.keys().filter(|path| is_rule_script(path) && folder.path(path).contains(filter)) {
            let name = folder.path(path);
            let own = operators.iter().filter(|(_, site)| rules.game.sources.get(site.span().file).name == name);
            flips.extend(own.filter_map(|(sign, site)| {
                let (from, to) = opposite(sign)?;
                Some(Flip { folder: place, path: path.clone(), at: site.span().start, from, to })
            }));
        }
    }
    let mut luck = Random::new(seed, "flips", 0);
    while sample.is_some_and(|sample| flips.len() > sample) {
        flips.remove(luck.below(flips.len()));
    }
    Ok(flips)
}

fn try_flips(suite: &Suite, flips: &[Flip], progress: impl Fn() + Sync) -> FlipReport {
    let miss = |flip: &Flip| {
        let mut changed = suite.content.clone();
        let folder = flip.folder.checked_sub(1).map_or(&mut changed.game, |place| &mut changed.mods[place]);
        let (text, file) = (folder.files[&flip.path].clone(), folder.path(&flip.path));
        // The space keeps the new sign apart from one that follows it.
        folder.files.insert(
            flip.path.clone(),
            [&text[..flip.at], flip.to, " ", &text[flip.at + flip.from.len()..]].concat().into(),
        );
        let is_caught = suite.catches(&changed);
        progress();
        let line = text[..flip.at].matches('\n').count();
        let column = text[..flip.at].rsplit('\n').next().unwrap_or("").chars().count() + 1;
        let source = text.lines().nth(line).unwrap_or("").trim();
        (!is_caught).then(|| {
            format!("{}:{}:{column}: `{}` to `{}` goes unnoticed in: {source}", file, line + 1, flip.from, flip.to)
        })
    };
    let missed: Vec<String> = flips.par_iter().filter_map(miss).collect();
    FlipReport { flips: flips.len(), caught: flips.len() - missed.len(), missed }
}
