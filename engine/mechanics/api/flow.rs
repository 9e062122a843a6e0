use crate::files::suggest;
use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::names::NameKind;
use crate::mechanics::parameters::{CountArgument, GameArgument, PhaseName, Several, Stoppable, Taken};
use crate::mechanics::play::{Exit, Fallible, Fault, ONLY_IN_RUN, Play, Scope};
use crate::state::{Audience, OpenState, Timer};
use crate::value::{Seat, Text, Value};

pub(super) fn declarations() -> Vec<Declaration> {
    declare!(
        /// Ends the game at once. `winners` is a seat, a list of seats or a team's name; `[]` is a draw.
        #[script(function, Writes)]
        fn end_game(play: &mut Play, winners: &Value, reason: Text) -> Fallible<()> {
            let winners = winning_seats(play, winners)?;
            end_game(play, Some(winners), &reason, None)
        }

        /// The same, with a whole `sentence` that players read in place of "Red wins: reason". Put the numbers there, as
        /// `sim` counts endings by their `reason`. It may be a closure, which is skipped as `narrate` is.
        #[script(function, Writes, since = 2)]
        fn end_game(play: &mut Play, winners: &Value, reason: Text, sentence: &Value) -> Fallible<()> {
            let (winners, sentence) = (winning_seats(play, winners)?, worded(play, sentence)?);
            end_game(play, Some(winners), &reason, sentence.as_ref())
        }

        /// Ends the game as a loss for everybody.
        #[script(function, Writes, since = 2)]
        fn lose_game(play: &mut Play, reason: Text) -> Fallible<()> {
            end_game(play, None, &reason, None)
        }

        #[script(function, Writes, since = 2)]
        fn lose_game(play: &mut Play, reason: Text, sentence: &Value) -> Fallible<()> {
            let sentence = worded(play, sentence)?;
            end_game(play, None, &reason, sentence.as_ref())
        }

        /// Leaves the current `"turn"`, `"step"` or pass of the named phase from any depth, keeping what has changed.
        /// A repeating phase goes on to its next pass.
        #[script(function, Writes)]
        fn stop(play: &mut Play, what: Stoppable) -> Fallible<()> {
            let Stoppable(what) = what;
            play.writer()?;
            let (scope, is_running) = match what.as_str() {
                "step" => (Scope::Step, true),
                "turn" => (Scope::Turn, play.reader().actor().is_some()),
                _ => {
                    let phase = play.book().names(NameKind::Phase).find(what.as_value())?;
                    (Scope::Phase(phase), play.reader().frames().iter().any(|frame| frame.phase == phase))
                }
            };
            if !is_running {
                return Err(format!("there is no `{what}` in progress to stop").into());
            }
            Err(Fault::Exit(Exit::Stop(scope)))
        }

        /// The pass, from 1, of the outermost repeating phase; 0 outside one.
        #[script(property, Reads)]
        fn round(play: &mut Play, _game: GameArgument) -> Fallible<i64> {
            Ok(play.reader().round().into())
        }

        /// The pass, from 1, of a phase; 0 outside it.
        #[script(function, Reads)]
        fn round_of(play: &mut Play, phase: PhaseName) -> Fallible<i64> {
            Ok(play
                .reader()
                .frames()
                .iter()
                .find(|frame| frame.phase == phase.place)
                .map_or(0, |frame| frame.pass.into()))
        }

        /// Whose turn it is, or `()`.
        #[script(property, Reads, gives = "seat or piece")]
        fn actor(play: &mut Play, _game: GameArgument) -> Fallible<Value> {
            Ok(play.reader().actor().into())
        }

        /// Records a measure, which `sim` averages.
        #[script(function, Writes)]
        fn record(play: &mut Play, name: Text, number: i64) -> Fallible<()> {
            play.meter.pay(4 + name.as_value().weight())?;
            play.check_not_narrating()?;
            play.speaker()?.record(&name, number);
            Ok(())
        }
    )
}

pub(super) fn only_in_run() -> Vec<Declaration> {
    declare!(
        /// Has a bot, or a list with one for each seat, finish a copy of the game from here, with fresh luck each time.
        /// Gives `winners`, `reason`, `capped`, `lost` and `rounds`.
        #[script(function, Writes, gives = "map")]
        fn play_out(play: &mut Play, bots: &Value) -> Fallible<Value> {
            play_on(play, bots, None)
        }

        /// Has them play the game itself until it next reaches a `"phase"` or `"phase.step"`.
        #[script(function, Writes)]
        fn play_until(play: &mut Play, step: Text, bots: &Value) -> Fallible<()> {
            play_on(play, bots, Some(step.as_str())).map(drop)
        }
    )
}

pub(super) fn open_steps() -> Vec<Declaration> {
    declare!(
        /// Whether actions are taken as they arrive, and not in rotation.
        #[script(property, Reads)]
        fn live(play: &mut Play, _game: GameArgument) -> Fallible<bool> {
            Ok(play.reader().is_live())
        }

        /// Whether the seat has marked itself ready, or has no part in the step.
        #[script(function, Reads)]
        fn is_ready(play: &mut Play, seat: Seat) -> Fallible<bool> {
            let is_ready =
                |open: &OpenState| open.seats.iter().zip(&open.ready).all(|(other, ready)| *other != seat || *ready);
            Ok(play.reader().open_step().is_none_or(is_ready))
        }

        /// Clears ready marks. Outside an open step it does nothing.
        #[script(function, Writes)]
        fn clear_ready(play: &mut Play, seats: Audience) -> Fallible<()> {
            if let Some(open) = play.writer()?.open_step() {
                open.seats.iter().zip(&mut open.ready).for_each(|(seat, ready)| *ready &= !seats.has(*seat));
            }
            Ok(())
        }

        /// Starts one of the step's `timers`, afresh if one is running. In rotation it runs out after that many more
        /// actions. Its expiry is a recorded input.
        #[script(function, Writes)]
        fn start_timer(play: &mut Play, name: Text, seconds: CountArgument, actions: CountArgument) -> Fallible<()> {
            let game = play.game();
            let step = play.reader().frames().last().and_then(|frame| frame.open_step(game));
            let mut writer = play.writer()?;
            let (Some(step), Some(open)) = (step, writer.open_step()) else {
                return Err("a timer can be started only in an open step".into());
            };
            let unknown = || format!("there is no timer `{name}`: {}", suggest(name.as_str(), step.timers.keys()));
            let index = step.timers.get_index_of(name.as_str()).ok_or_else(unknown)?;
            open.timer = Some(Timer { index, clock: open.start_clock(seconds.0), actions_left: actions.0 as u32 });
            Ok(())
        }

        /// In live play, bots wait so long before they act again, or until all the people are ready. Call it when a
        /// race begins. Outside an open step it does nothing.
        #[script(function, Writes, since = 2)]
        fn head_start(play: &mut Play, seconds: CountArgument) -> Fallible<()> {
            if let Some(open) = play.writer()?.open_step() {
                open.head_start = Some(open.start_clock(seconds.0));
            }
            Ok(())
        }

        /// Whether a timer has been started and has not run out.
        #[script(property, Reads)]
        fn timer_running(play: &mut Play, _game: GameArgument) -> Fallible<bool> {
            Ok(play.reader().open_step().is_some_and(|open| open.timer.is_some()))
        }

        /// Ends the open step once the current action or timer is done, ready or not.
        #[script(function, Writes)]
        fn close_step(play: &mut Play) -> Fallible<()> {
            play.writer()?.open_step().ok_or("there is no open step to close")?.closed = true;
            Ok(())
        }
    )
}

/// `None` for a closure that is skipped.
fn worded(play: &mut Play, sentence: &Value) -> Fallible<Option<Text>> {
    let sentence = match sentence.as_function() {
        Some(words) => play.for_readers(|play| play.call(words, &mut []))?,
        None => Some(sentence.clone()),
    };
    let as_text =
        |given: Value| given.as_text().ok_or_else(|| format!("the sentence must be text, not {}", given.kind()));
    Ok(sentence.map(as_text).transpose()?)
}

fn winning_seats(play: &mut Play, winners: &Value) -> Fallible<Several<Seat>> {
    let seats = Several::<Seat>::take(play, winners)?;
    match winners.as_str().filter(|_| seats.is_empty()) {
        Some(team) => Err(format!("the team `{team}` cannot win, as no seat is in it").into()),
        None => Ok(seats),
    }
}

/// With no list of winners, everybody loses.
fn end_game(
    play: &mut Play,
    mut winners: Option<Several<Seat>>,
    reason: &Text,
    sentence: Option<&Text>,
) -> Fallible<()> {
    if let Some(winners) = &mut winners {
        winners.sort_unstable();
        winners.dedup();
    }
    play.writer()?.end_game(winners.as_deref(), reason, sentence);
    Err(Fault::Exit(Exit::GameOver))
}

fn play_on(play: &mut Play, bots: &Value, until: Option<&str>) -> Fallible<Value> {
    let bots: Vec<String> = bots.one_or_many().iter().map(Value::plain).collect();
    let played = play.with_pilot(|pilot, play| {
        play.writer()?;
        pilot.play_on(play, &bots, until)
    });
    let played = played.ok_or(ONLY_IN_RUN)??;
    play.meter.refuel()?;
    Ok(played)
}
