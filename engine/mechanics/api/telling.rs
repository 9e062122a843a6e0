use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::play::{Fallible, Play};
use crate::state::{Audience, Level};
use crate::value::{Function, Text, Value, text};

pub(super) fn declarations() -> Vec<Declaration> {
    declare!(
        /// Adds a line that everybody sees. A card in it is named only to those who see the card.
        #[script(function, Writes)]
        fn log(play: &mut Play, text: Text) -> Fallible<()> {
            say(play, Level::Normal, Audience::ALL, text)
        }

        /// As `log`, for a result that players should not miss. The terminal and the page make it stand out.
        #[script(function, Writes, since = 2)]
        fn moment(play: &mut Play, text: Text) -> Fallible<()> {
            say(play, Level::Moment, Audience::ALL, text)
        }

        #[script(function, Writes, since = 2)]
        fn moment(play: &mut Play, text: Text, footnote: Text) -> Fallible<()> {
            say(play, Level::Footnote, Audience::ALL, footnote)?;
            say(play, Level::Moment, Audience::ALL, text)
        }

        /// Gives the next line that a script says a footnote, such as a rule's id. Players see it when they ask.
        #[script(function, Writes, since = 2)]
        fn footnote(play: &mut Play, text: Text) -> Fallible<()> {
            say(play, Level::Footnote, Audience::ALL, text)
        }

        /// Runs a closure that only reads and logs. When bots play with no log it is skipped, so long accounts cost them
        /// nothing.
        #[script(function, Writes, closure = "|| ...", since = 2)]
        fn narrate(play: &mut Play, account: &Function) -> Fallible<()> {
            play.for_readers(|play| play.call(account, &mut [])).map(drop)
        }

        /// As `log`, for a line that gives a secret away on purpose, so that `fuzz` does not call it a leak.
        #[script(function, Writes)]
        fn disclose(play: &mut Play, text: Text) -> Fallible<()> {
            say(play, Level::Disclosure, Audience::ALL, text)
        }

        /// Runs the closure and gives its result. What it shows, asks or gives may tell a secret, and `fuzz` takes that
        /// as meant.
        #[script(function, Reads, closure = "|| ...", gives = "result", since = 2)]
        fn openly(play: &mut Play, part: &Function) -> Fallible<Value> {
            play.openly(|play| play.call(part, &mut []))
        }

        /// Adds a line that only a seat, or a list of seats, sees.
        #[script(function, Writes, keeps_secrets = true)]
        fn tell(play: &mut Play, seats: Audience, text: Text) -> Fallible<()> {
            say(play, Level::Disclosure, seats, text)
        }

        /// `counted(1, "hit")` is `1 hit`, and `counted(2, "hit")` is `2 hits`. Give `many` if an s will not do.
        #[script(function, Reads, since = 2)]
        fn counted(play: &mut Play, number: i64, one: Text) -> Fallible<Text> {
            play.meter.pay(4 + one.as_value().weight())?;
            Ok(text![number.to_string(), " ", one, if number == 1 { "" } else { "s" }])
        }

        #[script(function, Reads, since = 2)]
        fn counted(play: &mut Play, number: i64, one: Text, many: Text) -> Fallible<Text> {
            play.meter.pay(4 + one.as_value().weight() + many.as_value().weight())?;
            Ok(text![number.to_string(), " ", if number == 1 { one } else { many }])
        }

        /// `adjusted(-1, "the driver")` is `, less 1 for the driver`. Above 0 it says `plus`, and at 0 it is empty.
        #[script(function, Reads, since = 2)]
        fn adjusted(play: &mut Play, by: i64, why: Text) -> Fallible<Text> {
            play.meter.pay(4 + why.as_value().weight())?;
            let direction = if by < 0 { ", less " } else { ", plus " };
            Ok(if by == 0 { "".into() } else { text![direction, by.unsigned_abs().to_string(), " for ", why] })
        }
    )
}

#[inline]
fn say(play: &mut Play, level: Level, audience: Audience, text: Text) -> Fallible<()> {
    play.meter.pay(4 + text.as_value().weight())?;
    play.speaker()?.say(level, audience, text);
    Ok(())
}
