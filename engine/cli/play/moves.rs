//! Questions whose answers are cells, or moves from one cell to another. A person types the cells' names.

use indexmap::IndexMap;

use crate::cli::output::hang;
use crate::state::{Choice, Prompt};

/// With no more moves than this, each has a line and a number like any other choice.
const MOST_NUMBERED: usize = 12;

/// Its name on its own board.
fn short(cell: &str) -> &str {
    cell.rsplit('.').next().unwrap_or(cell)
}

/// Whether a choice is listed by [`list`], and not in the numbered menu.
pub(super) fn is_grouped(prompt: &Prompt) -> impl Fn(&Choice) -> bool + use<> {
    let is_plain_move = |choice: &Choice| {
        let says_more = !choice.about.is_empty() || !choice.risks.is_empty() || choice.warning.is_some();
        choice.from.is_some() && choice.cell.is_some() && choice.label.contains(" → ") && !says_more
    };
    let are_many = prompt.choices.iter().filter(|choice| is_plain_move(choice)).count() > MOST_NUMBERED;
    move |choice| are_many && is_plain_move(choice)
}

/// A line for each piece, with the cells that it can go to.
pub(super) fn list(prompt: &Prompt) -> Vec<String> {
    let (mut by_mover, is_grouped) = (IndexMap::<&str, Vec<&Choice>>::new(), is_grouped(prompt));
    for choice in prompt.choices.iter().filter(|choice| is_grouped(choice)) {
        by_mover.entry(choice.label.rsplit_once(" → ").map_or("", |(mover, _)| mover)).or_default().push(choice);
    }
    let ends = |choice: &Choice| {
        [&choice.from, &choice.cell].map(|cell| short(cell.as_deref().unwrap_or_default()).to_owned())
    };
    let line = |(mover, moves): (&&str, &Vec<&Choice>)| {
        let cells: Vec<String> = moves.iter().map(|choice| ends(choice)[1].clone()).collect();
        hang("     ", &format!("{mover} → {}", cells.join(" ")))
    };
    let example = by_mover
        .first()
        .map(|(_, moves)| format!("     To move, type both cells, as in `{}`.", ends(moves[0]).join(" ")));
    by_mover.iter().map(line).chain(example).collect()
}

/// The choices that a typed cell, or pair of cells, can stand for. Words of a label before them narrow it down.
pub(super) fn matching<'a>(prompt: &'a Prompt, line: &str) -> Vec<&'a Choice> {
    let line = line.to_lowercase().replace('→', " ");
    let is_name = |typed: &str, cell: &Option<String>| {
        cell.as_deref().is_some_and(|cell| [cell, short(cell)].iter().any(|name| name.eq_ignore_ascii_case(typed)))
    };
    let fitting = |words: Vec<&str>| -> Vec<&Choice> {
        let fits = |choice: &&Choice| match words[..] {
            [cell] => is_name(cell, &choice.cell),
            [ref mover @ .., from, to] => {
                let is_mover =
                    |word: &&str| choice.label.to_lowercase().split([' ', '\'']).any(|own| own.starts_with(word));
                is_name(to, &choice.cell)
                    && (is_name(from, &choice.from) || choice.from.is_some() && is_mover(&from))
                    && mover.iter().all(is_mover)
            }
            [] => false,
        };
        prompt.choices.iter().filter(fits).collect()
    };
    let words = |joints: &[char]| line.split(joints).filter(|word| !word.is_empty() && *word != "to").collect();
    // The cells of a track have a dash in their names.
    Some(fitting(words(&[' ', ','])))
        .filter(|found| !found.is_empty())
        .unwrap_or_else(|| fitting(words(&[' ', ',', '-', '>'])))
}
