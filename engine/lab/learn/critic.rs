//! Guesses how a game will end for a seat, so that a choice can be credited with the change in that guess, and not with
//! all the luck that follows. It is a network with one hidden layer. It is only for learning, and no file holds it.

use super::census::Census;
use super::descent::{Climber, add_times};
use crate::bots::learnt::{Policy, Scale, Weighing, dot};
use crate::state::Random;

const HIDDEN: usize = 32;
const PACE: f32 = 0.002;

type Layer = [f32; HIDDEN];

#[derive(Debug, Clone, Default)]
pub(super) struct Weights {
    of_facts: Vec<Layer>,
    of_topics: Vec<Layer>,
    output: Layer,
    offset: f32,
}

#[derive(Debug, Default)]
pub(super) struct Critic {
    weights: Weights,
    /// By fact.
    scales: Vec<Scale>,
    climbers: [Climber; 4],
}

/// A guess, with what it was worked out from.
pub(super) struct Forecast {
    pub value: f32,
    topic: usize,
    inputs: Vec<f32>,
    hidden: Layer,
}

impl Weights {
    fn parts(&mut self) -> [&mut [f32]; 4] {
        let Self { of_facts, of_topics, output, offset } = self;
        [of_facts.as_flattened_mut(), of_topics.as_flattened_mut(), output, std::slice::from_mut(offset)]
    }

    pub fn absorb(&mut self, mut other: Self) {
        self.parts().into_iter().zip(other.parts()).for_each(|(sums, more)| add_times(sums, more, 1.0));
    }
}

impl Critic {
    /// Makes room for the policy's new facts and topics.
    pub fn extend(&mut self, policy: &Policy, census: &Census, luck: &mut Random) {
        let mut layer = |size: f32| std::array::from_fn(|_| size * (2.0 * luck.fraction() - 1.0));
        if self.weights.of_topics.is_empty() {
            (self.weights.output, self.weights.offset) = (layer(0.05), 0.5);
        }
        self.weights.of_facts.resize_with(policy.facts.len(), || layer(0.05));
        self.weights.of_topics.resize_with(policy.topics.len(), || layer(0.05));
        self.scales = policy.facts.iter().map(|fact| census.overall(fact).scale_among(census.questions)).collect();
    }

    pub fn guess(&self, appraisal: &Weighing) -> Forecast {
        let inputs: Vec<f32> =
            self.scales.iter().zip(&appraisal.readings).map(|(scale, reading)| scale.of(*reading)).collect();
        let mut hidden = self.weights.of_topics[appraisal.topic];
        inputs.iter().zip(&self.weights.of_facts).for_each(|(input, weights)| add_times(&mut hidden, weights, *input));
        let hidden = hidden.map(|sum| sum.max(0.0));
        Forecast {
            value: self.weights.offset + dot(&hidden, &self.weights.output),
            topic: appraisal.topic,
            inputs,
            hidden,
        }
    }

    pub fn no_slope(&self) -> Weights {
        let Weights { of_facts, of_topics, .. } = &self.weights;
        let noughts = |count| vec![[0.0; HIDDEN]; count];
        Weights { of_facts: noughts(of_facts.len()), of_topics: noughts(of_topics.len()), ..Weights::default() }
    }

    /// Adds the way to go for a guess that should have been higher by `error`.
    pub fn add_slope(&self, slope: &mut Weights, guess: &Forecast, error: f32) {
        slope.offset += error;
        add_times(&mut slope.output, &guess.hidden, error);
        let blame: Layer =
            std::array::from_fn(|unit| if guess.hidden[unit] > 0.0 { error * self.weights.output[unit] } else { 0.0 });
        add_times(&mut slope.of_topics[guess.topic], &blame, 1.0);
        slope.of_facts.iter_mut().zip(&guess.inputs).for_each(|(sums, input)| add_times(sums, &blame, *input));
    }

    pub fn climb(&mut self, mut slope: Weights) {
        for ((weights, slope), climber) in self.weights.parts().into_iter().zip(slope.parts()).zip(&mut self.climbers) {
            weights.iter_mut().zip(climber.directions(slope)).for_each(|(weight, way)| *weight += PACE * way);
        }
    }
}
