//! Bots written in Rhai. While one runs, reading what its seat cannot see is an error.

use crate::flow::Rules;
use crate::language::Site;
use crate::mechanics::{Fallible, Offer, Play, Question};
use crate::state::{Access, Observer, Random};
use crate::value::{Key, Map};

const PREFIX: &str = "bot_";
/// The seat and the question.
const PARAMETERS: usize = 2;

/// The name of each bot's function and where it is defined, by name.
fn functions(rules: &Rules) -> Vec<(&'static str, Site)> {
    let all =
        rules.book.program.names.iter().filter(|(name, count, _)| name.starts_with(PREFIX) && *count == PARAMETERS);
    let mut functions: Vec<_> = all.map(|(name, _, site)| (name, site)).collect();
    functions.sort_by_key(|(name, _)| *name);
    functions
}

pub(super) fn names(rules: &Rules) -> Vec<String> {
    functions(rules).into_iter().map(|(name, _)| name[PREFIX.len()..].to_owned()).collect()
}

/// `name` is a bot's, or that of a file that was added to seat the bot in it.
pub(super) fn function(rules: &Rules, name: &str) -> Option<String> {
    let folders = rules.content.mods.iter().filter(|folder| folder.name == name);
    let paths: Vec<String> = folders.flat_map(|folder| folder.files.keys().map(|file| folder.path(file))).collect();
    let is_it = |(function, site): &(&str, Site)| {
        function[PREFIX.len()..] == *name
            || paths.iter().any(|path| *path == rules.game.sources.get(site.span().file).name)
    };
    functions(rules).into_iter().find(is_it).map(|(function, _)| function.to_owned())
}

/// The script gives a choice, its name or its value; `()` leaves it to luck.
pub(super) fn pick(play: &mut Play, function: &str, question: &Question, luck: &mut Random) -> Fallible<Option<usize>> {
    let routine = play
        .book()
        .program
        .names
        .find(function, PARAMETERS)
        .ok_or_else(|| format!("there is no function `{function}`"))?;
    let mut arguments = [question.seat.into(), as_map(play, question, luck).into()];
    // A bot's thinking is not charged to the step, which must cost the same when it is replayed.
    let answer = play.apart(|play| {
        play.observed_by(Observer::Bot(question.seat), |play| {
            play.restricted(Access::Read("a bot"), |play| play.call_script(routine, &mut arguments))
        })
    })?;
    let wanted = answer.as_map().and_then(|choice| choice.get_word(Key::Name.word())).unwrap_or(&answer);
    if wanted.is_nothing() {
        return Ok(None);
    }
    wanted.check_storable()?;
    let by_name = || question.find(play, wanted.as_str()?);
    let by_value = || question.offers().position(|offer| offer.value == wanted);
    // Like cards are one choice, so the bot may hold another copy than the one offered.
    let id = || play.state().id(play.game(), wanted);
    by_name().or_else(by_value).or_else(|| question.find(play, &id())).map(Some).ok_or_else(|| {
        format!("`{function}` answered `{}`, which is not among `question.choices` for \"{}\"", id(), question.text())
            .into()
    })
}

fn as_map(play: &Play, question: &Question, luck: &mut Random) -> Map {
    let choice = |offer: Offer| {
        let mut choice = Map::default();
        choice.add_new(Key::Name.word(), offer.name_as_text(play).into());
        choice.add_new(Key::Value.word(), offer.value.clone());
        choice
    };
    let mut asked = Map::default();
    asked.add_new(Key::Topic.word(), question.topic.cloned().unwrap_or_default().into());
    asked.add_new(Key::Context.word(), question.context.cloned().into());
    asked.add_new(Key::Chosen.word(), question.chosen.iter().cloned().collect());
    asked.add_new(Key::Choices.word(), question.offers().map(choice).collect());
    asked.add_new(Key::Luck.word(), luck.below(1_000_000).into());
    asked
}
