//! Adam: a step up a noisy gradient, of about the same size for every weight.

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.995;

/// What is remembered of the gradients of a row of weights.
#[derive(Debug, Clone, Default)]
pub(super) struct Climber {
    means: Vec<f32>,
    squares: Vec<f32>,
    /// How much of a whole memory `squares` holds yet.
    filled: f32,
}

impl Climber {
    /// Takes in a gradient, and gives for each weight which way to go: up to about 1, and less where it is mostly noise.
    pub fn directions<'c>(&'c mut self, gradient: &'c [f32]) -> impl Iterator<Item = f32> + 'c {
        self.means.resize(gradient.len(), 0.0);
        self.squares.resize(gradient.len(), 0.0);
        self.filled = MEMORY * self.filled + (1.0 - MEMORY);
        let correction = self.filled.sqrt();
        self.means.iter_mut().zip(&mut self.squares).zip(gradient).map(move |((mean, square), slope)| {
            // The least amounts keep the sums from fading into numbers that are slow to compute with.
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope + 1e-20;
            *square = MEMORY * *square + (1.0 - MEMORY) * slope * slope + 1e-10;
            *mean * correction / square.sqrt()
        })
    }
}

/// Adds a multiple of some numbers to some sums.
#[inline]
pub(super) fn add_times(sums: &mut [f32], numbers: &[f32], factor: f32) {
    sums.iter_mut().zip(numbers).for_each(|(sum, number)| *sum += factor * number);
}
