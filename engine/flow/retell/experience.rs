//! All that a seat has met in a game: its own log, and its own answers.

use smol_str::SmolStr;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::definition::Definition;
use crate::state::{Author, Entry, Input, lines_met};
use crate::value::{Seat, Zone};

/// A line that the seat was shown.
pub(super) struct SeenLine {
    pub words: String,
    /// The kinds of the cards that it names.
    pub kinds: Vec<usize>,
    pub zone: Option<Zone>,
    pub dice: Vec<i64>,
    pub is_own_answer: bool,
}

/// How much of an experience has gone by.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Elapsed {
    pub lines: usize,
    pub answers: usize,
}

/// A moment at which the seat is asked a question.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct QuestionPoint {
    pub progress: Elapsed,
    /// Of everything before it.
    pub fingerprint: u64,
}

pub(super) struct Experience {
    pub seat: Seat,
    pub lines: Vec<SeenLine>,
    pub answers: Vec<SmolStr>,
    /// One for each answer, and then the present.
    pub moments: Vec<QuestionPoint>,
}

impl Experience {
    pub fn new(game: &Definition, seat: Seat, log: &[Entry], inputs: &[Input]) -> Self {
        let own = |input: &Input| match input {
            Input::Answer { seat: answering, answer } if *answering == seat.index() => Some(answer.clone()),
            _ => None,
        };
        let answers: Vec<SmolStr> = inputs.iter().filter_map(own).collect();
        let (mut seen, mut moments, mut fingerprint) = (Vec::new(), Vec::new(), 0);
        for line in lines_met(log, seat) {
            let is_own_answer = line.author() == Author::Answer;
            if is_own_answer {
                let progress = Elapsed { lines: seen.len(), answers: moments.len() };
                moments.push(QuestionPoint { progress, fingerprint });
                let name = answers.get(progress.answers).map_or("", SmolStr::as_str);
                fingerprint = xxh3_64_with_seed(name.as_bytes(), fingerprint);
            }
            let words = line.particulars(game);
            fingerprint = xxh3_64_with_seed(words.as_bytes(), fingerprint);
            let kinds = line.cards().into_iter().map(|(_, kind)| kind).collect();
            seen.push(SeenLine { words, kinds, zone: line.zone(), dice: line.dice().to_vec(), is_own_answer });
        }
        moments.push(QuestionPoint { progress: Elapsed { lines: seen.len(), answers: moments.len() }, fingerprint });
        Self { seat, lines: seen, answers, moments }
    }

    /// How far the seat had come when the log was as long as this.
    pub fn progress_at(&self, log: &[Entry]) -> Elapsed {
        let lines = lines_met(log, self.seat).count();
        Elapsed { lines, answers: self.lines[..lines].iter().filter(|line| line.is_own_answer).count() }
    }
}
