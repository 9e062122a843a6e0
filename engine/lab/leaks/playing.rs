//! One playing of a stretch, and how a seat meets it.

use crate::files::Problem;
use crate::flow::{Failure, Game};
use crate::mechanics::OPENING_MARK;
use crate::state::{Asked, Author, Input, Level, Probe, State, World, lines};
use crate::value::Seat;

pub(super) struct Playing<'a> {
    pub game: &'a Game,
    pub start: State,
    pub inputs: Vec<Input>,
    pub world: World,
    /// Every input fitted, and no rule failed.
    pub is_whole: bool,
}

/// What a seat meets from one question, to anybody, up to the next.
#[derive(Default)]
pub(super) struct Interval<'a> {
    /// What follows from the declared visibility, and what the rules tell on purpose.
    pub facts: Vec<String>,
    /// The second sort alone.
    pub disclosures: Vec<String>,
    /// What scripts have put into words.
    pub remarks: Vec<Remark>,
    /// The last passage has none.
    pub asked: Option<&'a Asked>,
    /// The question is asked within `openly`.
    pub is_asked_openly: bool,
}

pub(super) struct Remark {
    pub words: String,
    /// It is the label of a lasting effect, and no line of the log.
    pub is_label: bool,
    pub dice: Vec<i64>,
    /// Its place in the log.
    pub place: usize,
}

impl<'a> Playing<'a> {
    pub fn play(game: &'a Game, start: State, inputs: Vec<Input>) -> Self {
        let (world, ran) = game.probed(&start, inputs.clone(), Probe::default());
        Self { game, start, inputs, world, is_whole: ran.is_ok() }
    }

    pub fn probe(&self) -> &Probe {
        self.world.probe.as_ref().expect("a course is probed")
    }

    pub fn passages(&self, seat: Seat) -> Vec<Interval<'_>> {
        let (probe, log) = (self.probe(), self.world.log.as_deref().unwrap_or_default());
        let mut met = lines(log, seat.into(), |_| true).peekable();
        let (mut passages, mut openings) = (Vec::new(), 0_usize);
        for asked in probe.asked.iter().map(Some).chain([None]) {
            let end = asked.map_or(log.len(), |asked| probe.acts[asked.act]);
            let mut passage = Interval { asked, ..Interval::default() };
            while let Some(line) = met.next_if(|line| line.place < end) {
                let (words, level) = (line.particulars(&self.world.game), line.level());
                if level == Level::Mark {
                    openings = if words == OPENING_MARK { openings + 1 } else { openings.saturating_sub(1) };
                }
                if openings > 0 || matches!(level, Level::Mark | Level::Disclosure) {
                    passage.disclosures.push(words.clone());
                    passage.facts.push(words);
                } else if line.author() == Author::Script {
                    let (is_label, dice) = (level == Level::Unsaid, line.dice().to_vec());
                    passage.remarks.push(Remark { words, is_label, dice, place: line.place });
                } else {
                    passage.facts.push(words);
                }
            }
            passages.push(Interval { is_asked_openly: openings > 0, ..passage });
        }
        passages
    }

    /// A leak, at the line of the script that made this remark.
    pub fn leak_in(&self, remark: &Remark, message: &str) -> Problem {
        let acts_before = self.probe().acts.partition_point(|logged| *logged <= remark.place);
        self.leak_at(acts_before.saturating_sub(1), message)
    }

    pub fn leak_at(&self, act: usize, message: &str) -> Problem {
        let probe = Probe { fails_at_act: Some(act), ..Probe::default() };
        let (_, ran) = self.game.probed(&self.start, self.inputs.clone(), probe);
        Failure::place_for(ran.err(), format!("a leak: {message}"))
    }
}
