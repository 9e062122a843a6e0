//! A game for programs that only list choices and answer.

use std::sync::Arc;

use super::game::{Game, Refusal, Setup};
use super::rules::Rules;
use super::sprint::Sprint;
use crate::files::{Problem, Problems};
use crate::state::{Outcome, Prompt};
use crate::value::Text;

/// Room for so many is made at the start.
const USUAL_ANSWERS: usize = 32;

/// Plays just as a [`Game`] does, but words no question and keeps no log until something needs them. It then plays its
/// answers again as a `Game`, and stays one.
#[derive(Debug, Clone)]
pub struct QuickGame {
    rules: Rules,
    seed: u64,
    /// Those that were given before it became a `Game`, each with its seat.
    answers: Vec<(usize, Text)>,
    pace: Pace,
}

#[derive(Debug, Clone)]
enum Pace {
    Quick(Box<Sprint>),
    Worded(Box<Game>),
}

/// A question that waits, by the names of its choices alone. [`QuickGame::prompt`] gives the rest.
#[derive(Debug, Clone)]
pub struct Glimpse {
    seat: usize,
    names: Arc<[Text]>,
    words: WordedPrompts,
}

#[derive(Debug, Clone)]
enum WordedPrompts {
    /// They are those of the game after so many answers.
    After(usize),
    Among(Arc<[Prompt]>),
}

impl Glimpse {
    /// Who is asked.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// How many choices there are.
    pub fn count(&self) -> usize {
        self.names.len()
    }

    /// The name of the choice at a place, which must be less than the count.
    pub fn name(&self, place: usize) -> &str {
        self.names[place].as_str()
    }
}

impl QuickGame {
    /// As [`Game::new`], with this seed.
    pub fn new(rules: &Rules, seed: u64) -> Result<Self, Problems> {
        let pace = match Sprint::after(rules, seed, &[], true).or_else(|| Sprint::after(rules, seed, &[], false)) {
            Some(sprint) => Pace::Quick(sprint),
            None => Pace::Worded(Game::new(rules, Setup::seeded(seed))?.into()),
        };
        Ok(Self { rules: rules.clone(), seed, answers: Vec::with_capacity(USUAL_ANSWERS), pace })
    }

    /// As [`Game::rules`].
    pub fn rules(&self) -> &Rules {
        if let Pace::Worded(game) = &self.pace { game.rules() } else { &self.rules }
    }

    /// As [`Game::outcome`].
    pub fn outcome(&self) -> Option<&Outcome> {
        match &self.pace {
            Pace::Quick(sprint) => sprint.outcome.as_ref(),
            Pace::Worded(game) => game.outcome(),
        }
    }

    /// The questions that wait, in the order of [`Game::prompts`].
    pub fn glimpses(&self) -> impl ExactSizeIterator<Item = Glimpse> {
        let count = match &self.pace {
            Pace::Quick(sprint) => sprint.waiting.len(),
            Pace::Worded(game) => game.prompts.len(),
        };
        (0..count).map(|place| match &self.pace {
            Pace::Quick(sprint) => {
                let asked = &sprint.waiting[place];
                Glimpse {
                    seat: asked.seat,
                    names: asked.names.clone(),
                    words: WordedPrompts::After(self.answers.len()),
                }
            }
            Pace::Worded(game) => {
                let Prompt { seat, choices, .. } = &game.prompts[place];
                let names = choices.iter().map(|choice| Text::from(choice.name.as_str())).collect();
                Glimpse { seat: *seat, names, words: WordedPrompts::Among(game.prompts.clone()) }
            }
        })
    }

    /// The whole of a question that this game has asked, now or earlier.
    pub fn prompt(&mut self, glimpse: &Glimpse) -> Result<Prompt, Problems> {
        let prompts = match &glimpse.words {
            WordedPrompts::Among(prompts) => prompts.clone(),
            WordedPrompts::After(answers) if *answers == self.answers.len() && matches!(self.pace, Pace::Quick(_)) => {
                self.game()?.prompts.clone()
            }
            WordedPrompts::After(answers) => {
                // Whoever reads one question late will read the next late too.
                self.game()?;
                self.replayed(*answers)?.prompts
            }
        };
        let prompt = prompts.iter().find(|prompt| prompt.seat == glimpse.seat);
        Ok(prompt.cloned().ok_or_else(|| Problem::new("this game did not ask that question"))?)
    }

    /// As [`Game::answer`].
    pub fn answer(&mut self, seat: usize, choice: &str) -> Result<(), Refusal> {
        while let Pace::Quick(sprint) = &mut self.pace {
            if let Some(name) = sprint.answer(&self.rules, seat, choice) {
                self.answers.push((seat, name));
                return Ok(());
            }
            let careful = sprint.is_hasty().then(|| Sprint::after(&self.rules, self.seed, &self.answers, false));
            let Some(careful) = careful.flatten() else { break };
            *sprint = careful;
        }
        // Only a game can say what is wrong with an answer.
        self.game().map_err(Refusal::Failed)?.answer(seat, choice)
    }

    /// The whole game, which it is from now on.
    pub fn game(&mut self) -> Result<&mut Game, Problems> {
        if let Pace::Quick(_) = self.pace {
            self.pace = Pace::Worded(self.replayed(self.answers.len())?.into());
        }
        let Pace::Worded(game) = &mut self.pace else { unreachable!("it has just been made so") };
        Ok(game)
    }

    fn replayed(&self, answers: usize) -> Result<Game, Problems> {
        let mut game = Game::new(&self.rules, Setup::seeded(self.seed))?;
        self.answers.iter().take(answers).try_for_each(|(seat, name)| game.answer(*seat, name.as_str()))?;
        Ok(game)
    }
}

impl From<Game> for QuickGame {
    fn from(game: Game) -> Self {
        Self { rules: game.rules.clone(), seed: game.setup.seed, answers: Vec::new(), pace: Pace::Worded(game.into()) }
    }
}
