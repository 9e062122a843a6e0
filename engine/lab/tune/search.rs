//! Steps from the settings of today towards the goals, one value at a time.

use super::knobs::Setting;
use super::race::Race;
use crate::files::{Problem, Problems};
use crate::lab::Study;
use crate::state::Random;
use crate::stop;
use std::collections::BTreeMap;

/// Each step changes one value.
const MOST_STEPS: usize = 12;
/// A step must leave no more of the miss than this.
const WORTHWHILE: f64 = 0.9;
/// If steps do not lead there, and there are no more settings than this, all are raced.
const FEW_SETTINGS: usize = 150;

impl Race<'_> {
    /// Plays today's game, and finds the mistakes in the call.
    pub(super) fn check(&mut self) -> Result<(), Problems> {
        for (place, knob) in
            self.knobs.iter().enumerate().filter(|(_, knob)| self.knobs.len() < FEW_SETTINGS || knob.today.is_none())
        {
            let mut loads = self.changes_of(&self.today(), place).into_iter().map(|setting| self.study_of(&setting));
            if let Some(Err(problems)) = loads.next()
                && !loads.any(|loaded| loaded.is_ok())
            {
                return Err(problems.note(&format!("no value that --vary gives for `{}` can be used", knob.path)));
            }
        }
        let today = self.today();
        self.play(std::slice::from_ref(&today), self.study.games);
        let Some(entry) = self.entry(&today).filter(|_| !stop::is_requested()) else { return Ok(()) };
        if let Some(failure) = entry.report.failures.first().filter(|_| entry.report.failed == entry.report.games) {
            return Err(Problem::new(format!("every game failed:\n{}", failure.message))
                .hint(failure.command.clone())
                .into());
        }
        Ok(self.goals.iter().try_for_each(|goal| goal.check(&entry.report).map_err(Problem::of_caller))?)
    }

    /// The settings that differ from one in just this knob.
    fn changes_of(&self, from: &Setting, knob: usize) -> Vec<Setting> {
        let values = self.knobs[knob].values_from(from[knob].as_deref()).into_iter();
        let with = |value| {
            let mut setting = from.clone();
            setting[knob] = value;
            setting
        };
        values.filter(|value| *value != from[knob]).map(with).collect()
    }

    /// A game is left alone unless chance cannot explain its missing a goal.
    pub(super) fn search(&mut self) -> Setting {
        let mut best = self.today();
        if self.gauges(&best).is_some_and(|gauges| !gauges.values().any(|gauge| gauge.is_clearly_missed)) {
            return best;
        }
        for _ in 0..MOST_STEPS {
            let field = (0..self.knobs.len()).flat_map(|knob| self.changes_of(&best, knob)).collect();
            let Some(winner) = self.winner(field).filter(|winner| self.is_better(winner, &best)) else { break };
            best = winner;
            if self.meets_goals(&best) {
                return best;
            }
        }
        self.all_settings()
            .and_then(|field| self.winner(field))
            .filter(|winner| self.is_better(winner, &best))
            .unwrap_or(best)
    }

    fn is_better(&self, setting: &Setting, than: &Setting) -> bool {
        self.meets_goals(setting) || self.miss(setting) < WORTHWHILE * self.miss(than)
    }

    /// `None` if there are many.
    fn all_settings(&self) -> Option<Vec<Setting>> {
        let mut all = vec![self.today()];
        for knob in 0..self.knobs.len() {
            all.extend(all.iter().flat_map(|setting| self.changes_of(setting, knob)).collect::<Vec<_>>());
            if all.len() > FEW_SETTINGS {
                return None;
            }
        }
        Some(all)
    }

    /// Without the changes that make no difference on other seeds. Among many settings, one will have been lucky.
    pub(super) fn trimmed(&self, mut setting: Setting) -> Setting {
        let study = self.study.clone().seed(other_seed(self.study, "trimming"));
        let mut rematch = Race { study: &study, entries: BTreeMap::new(), ..*self };
        for knob in 0..setting.len() {
            let mut without = setting.clone();
            if without[knob].take().is_some() {
                rematch.play(&[self.today(), setting.clone(), without.clone()], study.games);
                if rematch.meets_goals(&without) || !rematch.is_better(&setting, &without) {
                    setting = without;
                }
            }
        }
        setting
    }

    pub(super) fn first_refusal(&self) -> Option<String> {
        let (setting, problems) =
            self.entries.iter().find_map(|(setting, entry)| Some((setting, entry.as_ref().err()?)))?;
        let changes = self
            .knobs
            .iter()
            .zip(setting)
            .filter_map(|(knob, value)| Some(format!("{}={}", knob.path, value.as_ref()?)));
        let cause = problems.iter().find(|problem| problem.is_error())?;
        Some(format!("{}: {}", changes.collect::<Vec<_>>().join(" "), cause.message))
    }

    pub(super) fn ignored(&self) -> Vec<String> {
        let today = self.entry(&self.today()).map(|entry| &entry.opening);
        let is_ignored = |knob: &usize| {
            let changes = self.changes_of(&self.today(), *knob);
            let mut played = changes.iter().filter_map(|setting| self.entry(setting)).peekable();
            played.peek().is_some() && played.all(|entry| Some(&entry.opening) == today)
        };
        (0..self.knobs.len()).filter(is_ignored).map(|knob| self.knobs[knob].path.clone()).collect()
    }
}

/// Short enough to type.
pub(super) fn other_seed(study: &Study, purpose: &str) -> u64 {
    Random::new(study.seed, purpose, 0).seed() % u64::from(u32::MAX)
}
