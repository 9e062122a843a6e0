//! Plays settings against each other on shared seeds: all of them a little, and the best of them more.

use std::collections::BTreeMap;
use std::ops::Range;

use indexmap::IndexSet;

use super::goals::{Gauges, Goal};
use super::knobs::{Knob, Setting};
use crate::files::{Content, Problems};
use crate::flow::Rules;
use crate::lab::tally::Tally;
use crate::lab::{Report, Study};
use crate::stop;

/// After each heat, one in so many goes on, to play that many times the games.
const THINNING: usize = 3;
const FEWEST_GAMES: u64 = 60;
/// What a change across a whole range counts for, beside a miss of 1.
const COST_OF_DISTANCE: f64 = 0.5;
/// A setting is out if so much more of its games are capped than of today's.
const MORE_CAPPED: f64 = 0.05;

/// Each holds its rules while it plays.
const SETTINGS_AT_ONCE: usize = 64;

/// Plays some games of each of some studies, here or elsewhere.
pub(crate) type Players<'p> = &'p dyn Fn(&[(&Study, Range<u64>)]) -> Vec<Tally>;

pub(super) struct Race<'r> {
    /// Of the game as it is today.
    pub study: &'r Study,
    pub knobs: &'r [Knob],
    pub goals: &'r [Goal],
    pub players: Players<'r>,
    pub entries: BTreeMap<Setting, Result<Entrant, Problems>>,
}

/// A setting that is about to play.
struct Newcomer {
    setting: Setting,
    study: Study,
    /// Its entry's tally and opening.
    so_far: Option<(Tally, String)>,
}

impl Newcomer {
    /// The first games are a batch of their own, as they are its opening.
    fn batches(&self, opening: u64, games: u64) -> impl Iterator<Item = (&Study, Range<u64>)> {
        let played = self.so_far.as_ref().map_or(0, |(tally, _)| tally.games);
        let batches = [played..opening, played.max(opening)..games];
        batches.into_iter().filter(|batch| !batch.is_empty()).map(|batch| (&self.study, batch))
    }
}

pub(super) struct Entrant {
    tally: Tally,
    pub report: Report,
    /// Stands for all that happened in the games of the first heat.
    pub opening: String,
}

/// All the goals' gauges; `None` if some goal cannot be judged.
pub(super) fn gauges(goals: &[Goal], report: &Report) -> Option<Gauges> {
    let mut all = Gauges::new();
    for (name, gauge) in goals.iter().map(|goal| goal.gauges(report)).collect::<Option<Vec<_>>>()?.into_iter().flatten()
    {
        // Two goals may rest on one figure.
        let name = if all.contains_key(&name) { format!("{name} ({})", all.len() + 1) } else { name };
        all.insert(name, gauge);
    }
    Some(all)
}

pub(super) fn are_met(gauges: Option<&Gauges>) -> bool {
    gauges.is_some_and(|gauges| gauges.values().all(|gauge| gauge.met))
}

impl Race<'_> {
    pub fn today(&self) -> Setting {
        vec![None; self.knobs.len()]
    }

    pub fn study_of(&self, setting: &Setting) -> Result<Study, Problems> {
        let mut content = Content::clone(&self.study.rules.content).players(self.study.rules.game.players());
        for (knob, value) in self.knobs.iter().zip(setting) {
            content = value.iter().fold(content, |content, value| content.set(&knob.path, value));
        }
        Ok(Study { rules: Rules::load(content)?, ..self.study.clone() })
    }

    /// Has each setting play up to so many games in all.
    pub fn play(&mut self, settings: &[Setting], games: u64) {
        let settings: IndexSet<&Setting> = settings.iter().collect();
        for group in Vec::from_iter(settings).chunks(SETTINGS_AT_ONCE).take_while(|_| !stop::is_requested()) {
            let starters: Vec<Newcomer> = group.iter().filter_map(|setting| self.starter(setting, games)).collect();
            let opening = FEWEST_GAMES.min(self.study.games);
            let batches = starters.iter().flat_map(|starter| starter.batches(opening, games));
            let mut played = (self.players)(&batches.collect::<Vec<_>>()).into_iter();
            for starter in starters {
                let (mut tally, mut opening_games) = starter.so_far.clone().unzip();
                for (_, more) in starter.batches(opening, games).zip(&mut played) {
                    let tally = tally.get_or_insert_default();
                    tally.absorb(more);
                    opening_games.get_or_insert_with(|| format!("{} {:?}", tally.digest, tally.measures));
                }
                let (tally, opening) = (tally.unwrap_or_default(), opening_games.unwrap_or_default());
                let report = Report::of(starter.study.subject(), &tally);
                self.entries.insert(starter.setting, Ok(Entrant { tally, report, opening }));
            }
        }
    }

    /// `None` if the setting has played enough, or does not load.
    fn starter(&mut self, setting: &Setting, games: u64) -> Option<Newcomer> {
        let so_far = match self.entries.get(setting) {
            Some(Ok(entry)) if entry.tally.games < games => Some((entry.tally.clone(), entry.opening.clone())),
            None => None,
            Some(_) => return None,
        };
        let study =
            self.study_of(setting).map_err(|problems| self.entries.insert(setting.clone(), Err(problems))).ok()?;
        Some(Newcomer { setting: setting.clone(), study, so_far })
    }

    pub fn entry(&self, setting: &Setting) -> Option<&Entrant> {
        self.entries.get(setting)?.as_ref().ok()
    }

    /// `None` for a setting that does not load, or that breaks the game.
    pub fn gauges(&self, setting: &Setting) -> Option<Gauges> {
        let (report, today) = (&self.entry(setting)?.report, &self.entry(&self.today())?.report);
        let capped = |report: &Report| report.capped as f64 / report.games.max(1) as f64;
        let is_broken = report.failed > 0 && today.failed == 0 || capped(report) > capped(today) + MORE_CAPPED;
        gauges(self.goals, report).filter(|_| !is_broken)
    }

    pub fn meets_goals(&self, setting: &Setting) -> bool {
        are_met(self.gauges(setting).as_ref())
    }

    pub fn miss(&self, setting: &Setting) -> f64 {
        self.gauges(setting).map_or(f64::INFINITY, |gauges| gauges.values().map(|gauge| gauge.miss).sum())
    }

    fn cost(&self, setting: &Setting) -> f64 {
        let changes = self.knobs.iter().zip(setting).filter_map(|(knob, value)| Some(knob.distance(value.as_ref()?)));
        self.miss(setting) + COST_OF_DISTANCE * changes.sum::<f64>()
    }

    /// The best of some settings, which has played all the study's games. One that meets the goals with fewer changes
    /// comes before any other.
    pub fn winner(&mut self, mut field: Vec<Setting>) -> Option<Setting> {
        let heats = field.len().max(1).ilog(THINNING);
        let mut games = (self.study.games / (THINNING as u64).pow(heats)).max(FEWEST_GAMES).min(self.study.games);
        loop {
            self.play(&field, games);
            field.retain(|setting| self.miss(setting).is_finite());
            field.sort_by(|a, b| self.cost(a).total_cmp(&self.cost(b)));
            if games == self.study.games || stop::is_requested() {
                break;
            }
            field.truncate(field.len().div_ceil(THINNING).max(THINNING));
            games = self.study.games.min(games * THINNING as u64);
        }
        let changes = |setting: &&Setting| setting.iter().flatten().count();
        field.iter().filter(|setting| self.meets_goals(setting)).min_by_key(changes).or(field.first()).cloned()
    }
}
