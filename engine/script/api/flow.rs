use rhai::{Dynamic, ImmutableString as Text};

use super::{count, index_of};
use crate::definition::{Seat, StepKind};
use crate::script::convert::GameHandle;
use crate::script::host::{Call, Exit, Fault, ONLY_IN_RUN, Outcome, Scope};
use crate::script::table::Api;
use crate::state::{self, Audience, Level, OpenState, Timer, Viewer, token};

const MOST_MEASURES: usize = 10_000;

pub(super) fn add(api: &mut Api) {
    api.section("Flow and the log");
    api.add(
        "end_game(winners, reason)",
        "Ends the game at once. `winners` is a seat or a list of seats; `[]` is a draw.",
        end_game,
    );
    api.add(
        "stop(what)",
        "Leaves the current `\"turn\"`, `\"step\"` or pass of the named phase from any depth, keeping what has changed. A repeating phase goes on to its next pass.",
        stop,
    );
    api.add(
        "game.round -> number",
        "The pass, from 1, of the outermost repeating phase; 0 outside one.",
        |call: Call, _: GameHandle| Ok(i64::from(call.state().round(call.game()))),
    );
    api.add("round_of(phase) -> number", "The pass, from 1, of a phase; 0 outside it.", |call: Call, phase: Text| {
        let phase = index_of(&call.game().phases, "phase", &phase)?;
        Ok(call.state().frames.iter().find(|frame| frame.phase == phase).map_or(0, |frame| i64::from(frame.pass)))
    });
    api.add("game.actor -> seat or piece", "Whose turn it is, or `()`.", |call: Call, _: GameHandle| {
        Ok(call.state().actor())
    });
    api.add(
        "log(text)",
        "Adds a line that everybody sees. A card in it is named only to those who see the card.",
        |call: Call, text: Text| say(call, Level::Normal, Audience::ALL, &text),
    );
    api.add(
        "disclose(text)",
        "As `log`, for a line that gives a secret away on purpose, so that `fuzz` does not call it a leak.",
        |call: Call, text: Text| say(call, Level::Disclosure, Audience::ALL, &text),
    );
    api.add(
        "tell(seats, text)",
        "Adds a line that only a seat, or a list of seats, sees.",
        |call: Call, seats: Dynamic, text: Text| say(call, Level::Disclosure, call.audience(seats)?, &text),
    );
    api.add(
        "record(name, number)",
        "Records a measure, which `sim` averages.",
        |call: Call, name: Text, number: i64| {
            let mut world = call.world();
            world.speak()?;
            if world.state.measures.len() < MOST_MEASURES {
                world.state.measures.push((name.as_str().into(), number));
            }
            Ok(())
        },
    );

    api.section("Only in `run`");
    api.add("play_out(bots) -> map", "Has a bot, or a list with one for each seat, finish a copy of the game from here, with fresh luck each time. Gives `winners`, `reason`, `capped` and `rounds`.", |call: Call, bots: Dynamic| play_on(call, bots, None));
    api.add(
        "play_until(step, bots)",
        "Has them play the game itself until it next reaches a `\"phase\"` or `\"phase.step\"`.",
        |call: Call, step: Text, bots: Dynamic| play_on(call, bots, Some(&step)),
    );
    api.section("Open steps");
    api.add(
        "game.live -> flag",
        "Whether actions are taken as they arrive, and not in rotation.",
        |call: Call, _: GameHandle| Ok(call.world().live),
    );
    api.add(
        "is_ready(seat) -> flag",
        "Whether the seat has marked itself ready, or has no part in the step.",
        |call: Call, seat: Seat| {
            Ok(call
                .state()
                .open_step()
                .is_none_or(|open| open.seats.iter().zip(&open.ready).all(|(other, ready)| *other != seat || *ready)))
        },
    );
    api.add(
        "clear_ready(seats)",
        "Clears ready marks. Outside an open step it does nothing.",
        |call: Call, seats: Dynamic| {
            let cleared = call.audience(seats)?;
            let mut world = call.world();
            world.write()?;
            if let Some(OpenState { seats, ready, .. }) = world.state.open_step_mut() {
                seats.iter().zip(ready).for_each(|(seat, ready)| *ready &= !cleared.has(*seat));
            }
            Ok(())
        },
    );
    api.add(
        "start_timer(name, seconds, actions)",
        "Starts one of the step's `timers`. In rotation it runs out after that many more actions. Its expiry is a recorded input.",
        start_timer,
    );
    api.add(
        "game.timer_running -> flag",
        "Whether a timer has been started and has not run out.",
        |call: Call, _: GameHandle| Ok(call.state().open_step().is_some_and(|open| open.timer.is_some())),
    );
    api.add(
        "close_step()",
        "Ends the open step once the current action or timer is done, ready or not.",
        |call: Call| {
            let mut world = call.world();
            world.write()?;
            world.state.open_step_mut().ok_or("there is no open step to close")?.closed = true;
            Ok(())
        },
    );
}

impl Call<'_> {
    pub(super) fn audience(self, seats: Dynamic) -> Outcome<Audience> {
        Ok(self
            .handles::<Seat>(seats, "a seat")?
            .into_iter()
            .fold(Audience::NOBODY, |all, seat| all | Audience::only(seat)))
    }
}

fn say(call: Call, level: Level, audience: Audience, text: &str) -> Outcome<()> {
    let mut world = call.world();
    world.speak()?;
    world.note(level, audience, text);
    Ok(())
}

fn play_on(call: Call, bots: Dynamic, until: Option<&str>) -> Outcome<Dynamic> {
    let bots = if bots.is_array() { call.items(bots)? } else { vec![bots] };
    let pilot = call.host.pilot.borrow().clone().filter(|_| call.host.bot_seat.get().is_none()).ok_or(ONLY_IN_RUN)?;
    call.world().write()?;
    let played = pilot.borrow_mut().play_on(call, &bots.iter().map(ToString::to_string).collect::<Vec<_>>(), until);
    call.refuel();
    played
}

fn end_game(call: Call, winners: Dynamic, reason: Text) -> Outcome<()> {
    let mut winners: Vec<Seat> = call.handles(winners, "a seat")?;
    winners.sort_unstable();
    winners.dedup();
    let mut world = call.world();
    world.write()?;
    let reason = world.state.render(call.game(), &reason, Viewer::Spectator);
    world.note_with(Level::Heading, Audience::ALL, |_| {
        let names: Vec<_> = winners.iter().map(|seat| token(&(*seat).into())).collect();
        match names.len() {
            0 => format!("Nobody wins: {reason}"),
            1 => format!("{} wins: {reason}", names[0]),
            _ => format!("{} win: {reason}", names.join(" and ")),
        }
    });
    world.state.outcome = Some(state::Outcome {
        winners: winners.iter().map(|seat| seat.index()).collect(),
        reason,
        capped: world.state.capped,
    });
    Err(Fault::Exit(Exit::GameOver))
}

fn stop(call: Call, what: Text) -> Outcome<()> {
    call.world().write()?;
    let state = call.state();
    let (scope, is_running) = match what.as_str() {
        "step" => (Scope::Step, true),
        "turn" => (Scope::Turn, state.actor().is_some()),
        phase => {
            let phase = index_of(&call.game().phases, "phase", phase)?;
            (Scope::Phase(phase), state.frames.iter().any(|frame| frame.phase == phase))
        }
    };
    Err(if is_running {
        Fault::Exit(Exit::Stop(scope))
    } else {
        format!("there is no `{what}` in progress to stop").into()
    })
}

fn start_timer(call: Call, name: Text, seconds: i64, actions: i64) -> Outcome<()> {
    let mut world = call.world();
    world.write()?;
    let step = world.state.frames.last().and_then(|frame| call.game().phases[frame.phase].steps.get(frame.step));
    let (Some(StepKind::Open(step)), Some(open)) = (step.map(|step| &step.kind), world.state.open_step_mut()) else {
        return Err("a timer can be started only in an open step".into());
    };
    open.timer = Some(Timer {
        index: index_of(&step.timers, "timer", &name)?,
        seconds: count(seconds)? as u32,
        actions_left: count(actions)? as u32,
    });
    Ok(())
}
