//! What a person types for each choice.

use super::{Style, moves};
use crate::state::{Choice, Prompt};
use crate::value::Key;

/// One seat's.
#[derive(Clone, Default)]
pub(crate) struct ChoiceKeys {
    /// The key of Done, while the seat picks several things.
    done_key: Option<i64>,
}

impl ChoiceKeys {
    /// To be called as each question is put.
    pub fn follow(&mut self, prompt: &Prompt) {
        if prompt.picked == 0 {
            self.done_key = Some(done_key(prompt));
        }
    }

    pub(super) fn of(&self, prompt: &Prompt) -> Vec<i64> {
        keys(prompt, self.done_key.filter(|_| prompt.picked > 0))
    }

    pub fn choice_meant<'a>(&self, prompt: &'a Prompt, line: &str) -> Option<&'a Choice> {
        meant(prompt, &self.of(prompt), line)
    }

    /// What to say of a line that is neither a choice nor a command.
    pub fn advice(style: Style, prompt: &Prompt, line: &str) -> String {
        let mut forbidden = prompt.forbidden.iter();
        match forbidden.find(|forbidden| forbidden.name == line || forbidden.label.eq_ignore_ascii_case(line)) {
            Some(forbidden) => format!("Not allowed: {}.", forbidden.reason),
            None if let Some(advice) = moves::advice(style, prompt, line) => advice,
            None => "That is not a choice. Type the number in front of one, or `help`.".to_owned(),
        }
    }
}

/// What to type for each choice. A choice that is a number goes by that number, so that typing 2 never means 1.
fn keys(prompt: &Prompt, done: Option<i64>) -> Vec<i64> {
    let mut own: Vec<Option<i64>> = prompt.choices.iter().map(number_named).collect();
    if let Some(place) = place_of_done(prompt).filter(|_| !own.contains(&done)) {
        own[place] = done;
    }
    let mut unused = (1..).filter(|key| !own.contains(&Some(*key)));
    // Moves that are typed as cells take their numbers last, and are not shown them.
    let (mut keys, is_grouped) = (own.clone(), moves::is_grouped(prompt));
    for grouped in [false, true] {
        let unnumbered =
            keys.iter_mut().zip(&prompt.choices).filter(|(key, choice)| key.is_none() && is_grouped(choice) == grouped);
        unnumbered.for_each(|(key, _)| *key = unused.next());
    }
    keys.into_iter().flatten().collect()
}

/// A hex such as `0304` is a name, and no number; nor is a way of turning a tile.
fn number_named(choice: &Choice) -> Option<i64> {
    choice.name.parse().ok().filter(|_| (choice.cell.is_none() || choice.name.len() < 4) && choice.turns.is_none())
}

fn place_of_done(prompt: &Prompt) -> Option<usize> {
    prompt.choices.iter().rposition(|choice| choice.name == Key::Pass.word().as_str())
}

/// The key that Done has at the first of a series of questions, or would have. It keeps it, so that it takes no other's.
fn done_key(first: &Prompt) -> i64 {
    let keys = keys(first, None);
    place_of_done(first).map(|place| keys[place]).or_else(|| (1..).find(|key| !keys.contains(key))).unwrap_or_default()
}

/// The choice that a typed line stands for: its key, its name, its label, or its cells.
fn meant<'a>(prompt: &'a Prompt, keys: &[i64], line: &str) -> Option<&'a Choice> {
    let choices = prompt.choices.as_slice();
    let by_key = |typed| choices.get(keys.iter().position(|key| *key == typed)?);
    let by_name = || {
        choices.iter().find(|choice| choice.name.eq_ignore_ascii_case(line) || choice.label.eq_ignore_ascii_case(line))
    };
    let by_cells = || moves::meant(prompt, line);
    match (line.trim_end_matches([')', '.']).parse::<i64>(), choices) {
        (_, [only]) if line.is_empty() || line == "1" => Some(only),
        // A number that starts with a nought is a hex.
        (Ok(typed), _) if !line.starts_with('0') || line.len() < 4 => by_key(typed).or_else(by_cells),
        _ => by_name().or_else(by_cells),
    }
}
