use crate::mechanics::ask;
use crate::mechanics::choose::{self, QuestionSettings};
use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::moves;
use crate::mechanics::names::NameKind;
use crate::mechanics::parameters::{Offered, Taken, Things, actor, count};
use crate::mechanics::play::{Fallible, Play};
use crate::value::{Function, Holder, Key, List, Text, Value};

pub(super) fn declarations() -> Vec<Declaration> {
    declare!(
        /// Asks a seat, or a piece's owner, for one of a list, zone or range. See [Questions](scripts.md#questions) for
        /// choices written as maps, and the settings.
        #[script(function, Asks, gives = "choice")]
        fn choose(play: &mut Play, who: Holder, text: Text, choices: Offered) -> Fallible<Value> {
            choose::one(play, who, &text, &choices.0, &QuestionSettings::default())
        }

        #[script(function, Asks, gives = "choice")]
        fn choose(
            play: &mut Play,
            who: Holder,
            text: Text,
            choices: Offered,
            settings: QuestionSettings,
        ) -> Fallible<Value> {
            choose::one(play, who, &text, &choices.0, &settings)
        }

        /// Asks for several, one at a time. `how_many` is a number or a range such as `0..=2`.
        #[script(function, Asks)]
        fn choose_some(play: &mut Play, who: Holder, text: Text, choices: Offered, how_many: &Value) -> Fallible<List> {
            let wanted = wanted(play, how_many)?;
            choose::some(play, who, &text, &choices.0, wanted, &QuestionSettings::default())
        }

        #[script(function, Asks)]
        fn choose_some(
            play: &mut Play,
            who: Holder,
            text: Text,
            choices: Offered,
            how_many: &Value,
            settings: QuestionSettings,
        ) -> Fallible<List> {
            let wanted = wanted(play, how_many)?;
            choose::some(play, who, &text, &choices.0, wanted, &settings)
        }

        /// Asks for one of some pieces, or cells, and a cell to [move](pieces.md#moving) it to. Gives `piece`, `from` and `to`.
        #[script(function, Asks, since = 2, gives = "map", closure = "|piece| cells")]
        fn choose_move(
            play: &mut Play,
            who: Holder,
            text: Text,
            movers: &[Value],
            cells: &Function,
        ) -> Fallible<Value> {
            moves::choose_move(play, who, &text, movers, cells, &QuestionSettings::default())
        }

        #[script(function, Asks, since = 2, gives = "map", closure = "|piece| cells")]
        fn choose_move(
            play: &mut Play,
            who: Holder,
            text: Text,
            movers: &[Value],
            cells: &Function,
            settings: QuestionSettings,
        ) -> Fallible<Value> {
            moves::choose_move(play, who, &text, movers, cells, &settings)
        }

        /// Asks yes or no.
        #[script(function, Asks, gives = "flag")]
        fn confirm(play: &mut Play, who: Holder, text: Text) -> Fallible<Value> {
            confirm(play, who, &text, QuestionSettings::default())
        }

        #[script(function, Asks, gives = "flag")]
        fn confirm(play: &mut Play, who: Holder, text: Text, settings: QuestionSettings) -> Fallible<Value> {
            confirm(play, who, &text, settings)
        }

        /// Runs the closure for each actor in secret, and gives the results together. It may ask its own actor, and may
        /// not change, roll or log anything.
        #[script(function, Asks, closure = "|actor| ...", keeps_secrets = true)]
        fn sealed(play: &mut Play, actors: &[Value], part: &Function) -> Fallible<List> {
            let actors = actors.iter().map(actor).collect::<Result<Vec<_>, _>>()?;
            ask::sealed(play, &actors, |play, actor| play.call(part, &mut [actor.into()]))
        }
    )
}

fn wanted(play: &mut Play, how_many: &Value) -> Fallible<std::ops::RangeInclusive<usize>> {
    if let Value::Number(number) = how_many {
        return Ok(count(*number)?..=count(*number)?);
    }
    let numbers = Things::take(play, how_many)?;
    match (numbers.first(), numbers.last()) {
        (Some(Value::Number(fewest)), Some(Value::Number(most))) => Ok(count(*fewest)?..=count(*most)?),
        _ => Err("`how_many` must be a number or a range with something in it".into()),
    }
}

fn confirm(play: &mut Play, who: Holder, text: &Text, mut settings: QuestionSettings) -> Fallible<Value> {
    let book = play.book();
    let mut answers = [book.wording.yes.clone(), book.wording.no.clone()];
    // A veto can forbid only the yes.
    if let Some(verb) = settings.verb.take()
        && let Some(yes) = answers[0].map_mut()
    {
        yes.add_new(Key::Verb.word(), book.names(NameKind::Verb).text(verb).into());
    }
    choose::one(play, who, text, &answers, &settings)
}
