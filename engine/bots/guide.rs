//! What a bot goes by when it does not search: luck, a script, or what it has learnt.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use xxhash_rust::xxh3::xxh3_128;

use super::learnt::Policy;
use super::name::{BotName, is_learnt};
use super::scripted::BotScript;
use crate::files::{Problem, suggest};
use crate::flow::Rules;
use crate::mechanics::{Fallible, Play, Question};
use crate::state::Random;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Guide {
    Luck,
    Script(BotScript),
    Learnt(Arc<Policy>),
}

impl Guide {
    pub fn called(rules: &Rules, call: &BotName) -> Result<Self, Problem> {
        let guide = match call.head {
            "random" => Self::Luck,
            file if is_learnt(file) => Self::Learnt(learnt(rules, file)?),
            name => return BotScript::called(rules, call)?.map(Self::Script).ok_or_else(|| unknown(rules, name)),
        };
        match call.parameters.first() {
            Some((key, _)) => Err(Problem::new(format!("`{}` takes no parameters, such as `{key}`", call.head))),
            None => Ok(guide),
        }
    }

    /// A copy for one thread, which then contends with no other.
    pub fn unshared(&self) -> Self {
        match self {
            Self::Script(script) => Self::Script(script.unshared()),
            other => other.clone(),
        }
    }

    /// The place of its answer among the legal choices.
    #[inline]
    pub fn pick(&self, play: &mut Play, question: &Question, luck: &mut Random) -> Fallible<usize> {
        let chosen = match self {
            Self::Luck => None,
            Self::Script(script) => script.pick(play, question, luck)?,
            Self::Learnt(policy) => policy.pick(play, question, luck),
        };
        Ok(chosen.unwrap_or_else(|| luck.below(question.count())))
    }
}

fn unknown(rules: &Rules, name: &str) -> Problem {
    Problem::new(format!("{} has no bot called `{name}`", rules.name())).hint(suggest(name, super::Bot::names(rules)))
}

/// A table names its bot anew for each answer, so the latest few are kept as they were read.
fn learnt(rules: &Rules, name: &str) -> Result<Arc<Policy>, Problem> {
    const MOST_KEPT: usize = 8;
    static KEPT: Mutex<VecDeque<(u128, Arc<Policy>)>> = Mutex::new(VecDeque::new());
    let (_, text) = rules.content.learnt_bots().find(|(own, _)| *own == name).ok_or_else(|| unknown(rules, name))?;
    let (fingerprint, mut kept) = (xxh3_128(text.as_bytes()), KEPT.lock().unwrap_or_else(PoisonError::into_inner));
    if let Some((_, policy)) = kept.iter().find(|(other, policy)| *other == fingerprint && policy.game == rules.id()) {
        return Ok(policy.clone());
    }
    let policy = Arc::new(Policy::of_game(rules.id(), name, text)?);
    kept.push_front((fingerprint, policy.clone()));
    kept.truncate(MOST_KEPT);
    Ok(policy)
}
