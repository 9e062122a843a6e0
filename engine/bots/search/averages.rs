//! How each move has done in one search's playouts, wherever it was made (MAST). Playouts with no guide lean on that.

use rustc_hash::FxHashMap;

use super::tree::Ply;
use crate::mechanics::{Play, Question};
use crate::state::Random;

/// A playout takes the best of so many choices, drawn at random.
const DRAWN: usize = 3;

#[derive(Default)]
pub(super) struct Averages {
    /// The total reward, and the playouts that it is from.
    totals: FxHashMap<Ply, (f64, f64)>,
    /// In the playout under way.
    made: Vec<Ply>,
}

impl Ply {
    pub fn of(play: &Play, question: &Question, place: usize) -> Self {
        let topic = question.topic.cloned().unwrap_or_default();
        Self { seat: question.seat.index(), topic, name: question.offer(place).name(play) }
    }
}

impl Averages {
    pub fn pick(&mut self, play: &Play, question: &Question, luck: &mut Random) -> usize {
        let mut best: Option<(f64, usize, Ply)> = None;
        for _ in 0..DRAWN.min(question.count()) {
            let place = luck.below(question.count());
            let made = Ply::of(play, question, place);
            let average = self.totals.get(&made).map_or(f64::MAX, |(total, playouts)| total / playouts);
            if best.as_ref().is_none_or(|(highest, ..)| average > *highest) {
                best = Some((average, place, made));
            }
        }
        let (_, place, made) = best.expect("a question has a choice");
        self.note(made);
        place
    }

    pub fn note(&mut self, made: Ply) {
        self.made.push(made);
    }

    pub fn learn(&mut self, rewards: Option<&[f64]>) {
        for made in self.made.drain(..) {
            let Some(reward) = rewards.map(|rewards| rewards[made.seat]) else { continue };
            let (total, playouts) = self.totals.entry(made).or_default();
            (*total, *playouts) = (*total + reward, *playouts + 1.0);
        }
    }
}
