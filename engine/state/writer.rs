//! How scripts change the state: through a writer, which can be had only by a script that may write.

use super::log::Lately;
use super::{Access, Audience, Author, Interrupt, Level, OpenState, Outcome, State, Viewer, World};
use crate::files::printable;
use crate::value::{Phrase, Seat, Text, text};

const MOST_MEASURES: usize = 10_000;
pub(crate) const ASK_FIRST: &str = "a forced action must ask its own seat a question before it does anything else";

/// Its other methods stand beside the parts of the state that they change.
pub(crate) struct Writer<'a> {
    pub(super) world: &'a mut World,
}

/// Adds to the log and the measures, which no rule can read back.
pub(crate) struct Speaker<'a> {
    world: &'a mut World,
}

/// All that a call can change, as it stood before.
pub(crate) struct Checkpoint {
    state: State,
    logged: usize,
    lately: Lately,
}

impl World {
    #[cold]
    pub fn checkpoint(&self) -> Box<Checkpoint> {
        let logged = self.log_length();
        Checkpoint { state: self.state.clone(), logged, lately: self.lately.clone() }.into()
    }

    /// Takes back a call that has failed. What it drew by chance stays on the tape, and is not drawn again.
    #[cold]
    pub fn roll_back(&mut self, Checkpoint { state, logged, lately }: Checkpoint) {
        let failed = std::mem::replace(self.state_mut(), state);
        (self.state.stream_counts, self.state.news) = (failed.stream_counts, failed.news);
        self.log.iter_mut().for_each(|log| log.truncate(logged));
        self.lately = lately;
        self.thrown.clear();
    }

    #[inline]
    pub fn writer(&mut self) -> Result<Writer<'_>, Interrupt> {
        if !matches!(self.access, Access::Full) {
            return Err(self.refuse_writing());
        }
        self.count_act()?;
        self.take_still();
        self.count_write();
        Ok(Writer { world: self })
    }

    #[inline(always)]
    pub(super) fn count_write(&mut self) {
        self.changes += 1;
        (self.wrote, self.is_unchecked) = (true, true);
    }

    #[inline]
    pub fn speaker(&mut self) -> Result<Speaker<'_>, Interrupt> {
        if !matches!(self.access, Access::Full | Access::Narrate) {
            return Err(self.refuse_writing());
        }
        self.count_act()?;
        self.take_still();
        self.wrote = true;
        Ok(Speaker { world: self })
    }

    /// Whether anybody will read what scripts say, or look into what they read in order to say it.
    #[inline]
    pub fn is_heard(&self) -> bool {
        self.log.is_some() || self.log_from.is_some() || self.reads.is_some() || self.probe.is_some()
    }

    #[cold]
    pub fn refuse_writing(&self) -> Interrupt {
        match self.access {
            Access::Read(what) => format!("{what} may only read: it cannot change, roll, log or ask anything").into(),
            Access::Narrate => {
                "`narrate` may only read and log: it cannot change, roll or ask anything".to_owned().into()
            }
            Access::AskFirst(_) => ASK_FIRST.to_owned().into(),
            _ => {
                let advice = "return what was chosen, and act on it in `then`";
                format!("a sealed part may only ask its own seat: it cannot change, roll or log anything; {advice}")
                    .into()
            }
        }
    }
}

impl Speaker<'_> {
    #[inline]
    pub fn say(self, level: Level, audience: Audience, text: Text) {
        self.world.state.news += u32::from(level == Level::Disclosure);
        self.world.note_as(Author::Script, level, audience, |_| text);
    }

    /// Says it in words that are put together only if there is a log.
    #[inline]
    pub fn narrate(self, level: Level, audience: Audience, text: impl FnOnce() -> Text) {
        self.world.note_as(Author::Script, level, audience, |_| text());
    }

    pub fn record(self, name: &Text, number: i64) {
        if self.world.state.measures.len() < MOST_MEASURES {
            let is_plain = !name.as_str().contains(char::is_control);
            self.world
                .state
                .measures
                .push((if is_plain { name.to_name() } else { printable(name.as_str()).into() }, number));
        }
    }
}

impl Writer<'_> {
    pub fn open_step(&mut self) -> Option<&mut OpenState> {
        self.world.state.frames.last_mut()?.open_step_mut()
    }

    /// `winners` are in order, each once. `None` is a loss for everybody.
    pub fn end_game(&mut self, winners: Option<&[Seat]>, reason: &Text, sentence: Option<&Text>) {
        let (world, lost, winners) = (&mut *self.world, winners.is_none(), winners.unwrap_or_default());
        let reason = world.state.render(&world.game, reason, Viewer::Spectator);
        world.note(Level::Heading, Audience::ALL, |_| {
            if let Some(sentence) = sentence {
                return sentence.clone();
            }
            let mut names = Phrase::default();
            for (place, seat) in winners.iter().enumerate() {
                let joiner = match place {
                    0 => "",
                    _ if place + 1 < winners.len() => ", ",
                    _ => " and ",
                };
                names.add(text![joiner, *seat].into());
            }
            let verb =
                if lost { "The game is lost: " } else { ["Nobody wins: ", " wins: ", " win: "][winners.len().min(2)] };
            text![names.finish(), verb, reason.as_str()]
        });
        let sentence = sentence.map(|sentence| world.state.render(&world.game, sentence, Viewer::Spectator));
        let winners = winners.iter().map(|seat| seat.index()).collect();
        world.state.outcome = Some(Outcome { winners, reason, sentence, capped: world.state.capped, lost });
    }
}
