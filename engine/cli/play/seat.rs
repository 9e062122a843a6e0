//! A person's turn at the screen: the question, and the commands that they can type instead of an answer.

use std::collections::HashSet;
use std::path::Path;

use super::{Session, moves, pieces, table};
use crate::cli::args::Topic;
use crate::cli::input::is_yes;
use crate::cli::replay::write_test;
use crate::cli::show::describe;
use crate::cli::{Done, Failure, output};
use crate::files::suggest;
use crate::flow::PieceView;
use crate::state::{Choice, Prompt, Viewer};
use crate::value::Key;

/// A longer menu of short labels is laid out in rows.
const MOST_IN_A_COLUMN: usize = 8;
const SHORT_LABEL: usize = 28;

const HELP: &str = "  1, 2, ...    take that choice (or type its name; Enter takes an only choice)
  look         the table and the question again
  card NAME    a card's fields and text
  zone NAME    every card that you can see in the zones with that name
  piece NAME   the numbers and text of the pieces with that name
  why          what each number on the table is made of
  log          all that you have seen so far, with the rule or chart row behind each result
  rules        how the game is played; also `charts` and `options`
  undo         take back your last answer, if nothing new has been seen since
  auto         pass for me: have questions with one answer answered for you; again to stop
  save [FILE]  save now, and after every answer from now on
  test FILE    add the game so far to a file of scenario tests
  quit         save and leave; so do Ctrl-C and Ctrl-D";

impl Session {
    /// Gives false if the person leaves.
    pub(super) fn ask_person(&mut self, seat: usize) -> Done<bool> {
        let prompt = self.game().prompt(seat).expect("the seat is being asked").clone();
        if prompt.picked == 0 {
            self.done_keys[seat] = Some(done_key(&prompt));
        }
        // The screen changes hands even for an automatic answer, so that the others cannot tell it from a considered one.
        if !self.hand_over(seat)? {
            return Ok(false);
        }
        if let Some(only) = self.automatic_answer(&prompt) {
            self.tell_of_automatic_answer(&prompt, only);
            return self.answer(seat, &only.name);
        }
        self.catch_up(Viewer::Seat(seat));
        self.show_question(&prompt)?;
        self.suggest_auto(&prompt);
        loop {
            let Some(line) = self.read("> ")? else { return Ok(false) };
            if let Some(choice) = meant(&prompt, &self.keys(&prompt), &line) {
                if self.is_sure(choice)? {
                    return self.answer(seat, &choice.name);
                }
                self.screen.faint("Not taken. Choose again.");
                continue;
            }
            let (command, rest) =
                line.split_once(' ').map_or((line.as_str(), ""), |(command, rest)| (command, rest.trim()));
            match command.to_lowercase().as_str() {
                "quit" | "exit" | "q" => return Ok(false),
                "undo" | "back" | "u" => match self.undo(seat) {
                    Ok(()) => return Ok(self.after_undo()),
                    Err(refusal) => self.screen.line(&format!("Not now: {refusal}.")),
                },
                "auto" => return Ok(self.toggle_auto(seat)),
                other => self.command(&prompt, other, rest, &line)?,
            }
        }
    }

    /// Answers that are piped in were written beforehand, and are not questioned.
    fn is_sure(&mut self, choice: &Choice) -> Done<bool> {
        let Some(question) = choice.confirm.as_ref().filter(|_| self.lines.is_interactive()) else { return Ok(true) };
        let reply = self.read(&format!("{question} (yes/no) "))?;
        Ok(reply.is_some_and(|line| is_yes(&line)))
    }

    /// Those that the choices move, lay or stand for.
    fn pieces_asked_about(&self, prompt: &Prompt) -> Done<Vec<PieceView>> {
        let named: HashSet<&String> = prompt.choices.iter().flat_map(|choice| &choice.holder).collect();
        let mut pieces =
            if named.is_empty() { Vec::new() } else { self.game().view(Viewer::Seat(prompt.seat))?.pieces };
        pieces.retain(|piece| named.contains(&piece.panel.id));
        Ok(pieces)
    }

    pub(super) fn shares_secret_screen(&self) -> bool {
        self.usual_viewer() == Viewer::Spectator && self.game().rules.book.has_secrets
    }

    /// Between two people, nothing secret shows until the next one is alone at the screen.
    fn hand_over(&mut self, seat: usize) -> Done<bool> {
        if self.shares_secret_screen() && self.at_screen != Some(seat) {
            if self.lines.is_interactive() && self.at_screen.is_some() {
                self.screen.clear();
            }
            self.screen.heading(&format!("Hand the screen to {}, then press Enter.", self.names()[seat]));
            if self.read("")?.is_none_or(|line| line == "quit") {
                return Ok(false);
            }
            self.last_table.clear();
        }
        self.at_screen = Some(seat);
        Ok(true)
    }

    fn show_question(&mut self, prompt: &Prompt) -> Done {
        let table = table::draw(self.game(), Viewer::Seat(prompt.seat), &self.screen)?;
        if table != self.last_table {
            let news = table::dice_if_nothing_else_differs(&self.last_table, &table);
            self.screen.line(&format!("\n{}", news.as_ref().unwrap_or(&table)));
            self.last_table = table;
        }
        self.screen.heading(&output::hang("", &format!("{}: {}", self.names()[prompt.seat], prompt.text)));
        if let Some(tile) = pieces::tile_in_hand(&self.game().rules().game, &self.pieces_asked_about(prompt)?) {
            self.screen.line(&tile);
        }
        let mut menu = Vec::new();
        moves::list(prompt).iter().for_each(|line| self.screen.line(line));
        let is_grouped = moves::is_grouped(prompt);
        for (choice, number) in prompt.choices.iter().zip(self.keys(prompt)).filter(|(choice, _)| !is_grouped(choice)) {
            let risks = choice.risks.iter().map(|risk| format!(" [{} {}]", risk.percent, risk.what));
            let notes: String =
                risks.chain(choice.warning.iter().map(|warning| format!(" [warning: {warning}]"))).collect();
            let about =
                if choice.about.is_empty() { String::new() } else { self.screen.dim(&format!(" - {}", choice.about)) };
            let label = if choice.label == number.to_string() { "" } else { &choice.label };
            menu.push((format!("{number:>3}) "), format!("{label}{notes}{about}")));
        }
        if menu.len() > MOST_IN_A_COLUMN && menu.iter().all(|(_, text)| text.chars().count() <= SHORT_LABEL) {
            let cells: Vec<String> = menu.iter().map(|(key, text)| format!("{key}{text}")).collect();
            let across = output::width() / (cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0) + 2);
            self.screen.line(&output::columns(&cells.chunks(across).map(<[_]>::to_vec).collect::<Vec<_>>()));
        } else {
            menu.iter().for_each(|(key, text)| self.screen.line(&output::hang(key, text)));
        }
        let mut barred: indexmap::IndexMap<&str, Vec<&str>> = indexmap::IndexMap::new();
        prompt
            .forbidden
            .iter()
            .for_each(|forbidden| barred.entry(&forbidden.reason).or_default().push(&forbidden.label));
        for (reason, labels) in barred {
            self.screen.line(
                &self.screen.dim(&output::hang("  x) ", &format!("{} - not allowed: {reason}", labels.join(", ")))),
            );
        }
        if prompt.can_withdraw {
            self.screen.faint("     (`back` drops this action)");
        }
        Ok(())
    }

    fn keys(&self, prompt: &Prompt) -> Vec<i64> {
        keys(prompt, self.done_keys[prompt.seat].filter(|_| prompt.picked > 0))
    }

    fn after_undo(&mut self) -> bool {
        self.screen.line("Undone.");
        for (seat, shown) in self.log_shown.iter_mut().enumerate() {
            *shown = self
                .table
                .game()
                .rewound(if seat < self.on_auto.len() { Viewer::Seat(seat) } else { Viewer::Spectator }, *shown);
        }
        true
    }

    fn command(&mut self, prompt: &Prompt, command: &str, rest: &str, line: &str) -> Done {
        let (viewer, rules) = (Viewer::Seat(prompt.seat), &self.game().rules().clone());
        let text = match command {
            "help" | "?" | "h" => HELP.to_owned(),
            "look" | "table" | "l" => {
                self.last_table.clear();
                return self.show_question(prompt);
            }
            "rules" => describe(rules, Topic::Rules).1,
            "charts" => describe(rules, Topic::Charts).1,
            "options" => describe(rules, Topic::Options).1,
            "why" => table::explain(&self.game().view(viewer)?),
            "zone" => table::list_zones(&self.game().view(viewer)?, rest),
            "piece" | "pieces" => pieces::describe(&rules.game, &self.game().view(viewer)?, rest)
                .unwrap_or_else(|| "You can see no such piece with more to it than its symbol.".into()),
            "log" => self
                .game()
                .log(viewer)
                .iter()
                .map(|line| format!("{}{}\n", if line.heading { "" } else { "  " }, line.text))
                .collect(),
            "card" => {
                let (cards, wanted) = (&rules.game.cards, rest.to_lowercase());
                let found =
                    cards.kinds.values().filter(|card| card.name.to_lowercase().contains(&wanted) || card.id == wanted);
                let lines: Vec<_> = found
                    .map(|card| output::hang("  ", &format!("{} - {}", card.name, cards.describe(card))))
                    .collect();
                if lines.is_empty()
                    && let Some(pieces) = pieces::describe(&rules.game, &self.game().view(viewer)?, rest)
                {
                    pieces
                } else if lines.is_empty() {
                    format!("No card is called that: {}", suggest(rest, cards.kinds.values().map(|card| &card.name)))
                } else {
                    lines.join("\n")
                }
            }
            "test" if !rest.is_empty() => {
                match write_test(Path::new(rest), self.game(), self.keeper.position.as_ref()) {
                    Ok(()) => format!("Added a test to {rest}."),
                    Err(Failure::Content(problems) | Failure::Usage(problems)) => problems.to_string(),
                    Err(other) => return Err(other),
                }
            }
            "save" => {
                match self.keeper.save(&self.table, (!rest.is_empty()).then(|| Path::new(rest)), &mut self.lines) {
                    Ok(path) => format!("Saved in {}.", path.display()),
                    Err(Failure::Content(problems) | Failure::Usage(problems)) => problems.to_string(),
                    Err(other) => return Err(other),
                }
            }
            _ => match prompt
                .forbidden
                .iter()
                .find(|forbidden| forbidden.name == line || forbidden.label.eq_ignore_ascii_case(line))
            {
                Some(forbidden) => format!("Not allowed: {}.", forbidden.reason),
                None if let Some(advice) = moves::advice(prompt, line) => advice,
                None => "That is not a choice. Type the number in front of one, or `help`.".to_owned(),
            },
        };
        self.screen.line(&text);
        Ok(())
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
