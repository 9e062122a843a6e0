//! Bots written in Rhai. While one runs, reading what its seat cannot see is an error.

use super::name::BotName;
use crate::files::{Problem, suggest};
use crate::flow::Rules;
use crate::language::Site;
use crate::mechanics::{Fallible, Offer, Play, Question};
use crate::state::Random;
use crate::value::{Key, Map, Text, Value};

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
fn function(rules: &Rules, name: &str) -> Option<&'static str> {
    let folders = rules.content.mods.iter().filter(|folder| folder.name == name);
    let paths: Vec<String> = folders.flat_map(|folder| folder.files.keys().map(|file| folder.path(file))).collect();
    let is_it = |(function, site): &(&str, Site)| {
        function[PREFIX.len()..] == *name
            || paths.iter().any(|path| *path == rules.game.sources.get(site.span().file).name)
    };
    functions(rules).into_iter().find(is_it).map(|(function, _)| function)
}

/// A bot's function, and the parameters that it was given.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct BotScript {
    function: &'static str,
    /// A map, or nothing.
    parameters: Value,
}

impl BotScript {
    /// `None` if there is no such bot.
    pub fn called(rules: &Rules, call: &BotName) -> Result<Option<Self>, Problem> {
        let Some(function) = function(rules, call.head) else { return Ok(None) };
        if call.parameters.is_empty() {
            return Ok(Some(Self { function, parameters: Value::Nothing }));
        }
        if let Some(known) = rules.book.bot_parameters()
            && let Some((key, _)) = call.parameters.iter().find(|(key, _)| !known.iter().any(|name| name == key))
        {
            let hint = match known.is_empty() {
                true => format!("a bot reads one with `parameter(\"{key}\", USUAL)`"),
                false => suggest(key, known),
            };
            return Err(Problem::new(format!("no bot of {} has a parameter `{key}`", rules.name())).hint(hint));
        }
        let typed = |text: &str| {
            let flag = text.parse::<bool>().ok().map(Value::from);
            flag.or(text.parse().ok().map(Value::Number)).unwrap_or_else(|| Text::from(text).into())
        };
        let parameters = Value::map(call.parameters.iter().map(|(key, text)| (*key, typed(text))));
        Ok(Some(Self { function, parameters }))
    }

    pub fn unshared(&self) -> Self {
        Self { function: self.function, parameters: self.parameters.unshared() }
    }

    /// The script gives a choice, its name or its value; `()` leaves it to luck.
    pub fn pick(&self, play: &mut Play, question: &Question, luck: &mut Random) -> Fallible<Option<usize>> {
        let function = self.function;
        let routine = play.book().program.names.find(function, PARAMETERS);
        let routine = routine.ok_or_else(|| format!("there is no function `{function}`"))?;
        let mut arguments = [question.seat.into(), as_map(play, question, luck).into()];
        let answer = play.as_bot(question.seat, &self.parameters, |play| play.call_script(routine, &mut arguments))?;
        place_of(play, question, &answer, function)
    }
}

fn place_of(play: &Play, question: &Question, answer: &Value, function: &str) -> Fallible<Option<usize>> {
    let wanted = answer.as_map().and_then(|choice| choice.get_word(Key::Name.word())).unwrap_or(answer);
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
