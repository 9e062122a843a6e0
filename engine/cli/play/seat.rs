//! A person's turn at the screen: the question, and the commands that they can type instead of an answer.

use std::path::Path;

use super::session::Session;
use crate::cli::input::is_yes;
use crate::cli::saves::write_test;
use crate::cli::{CommandFailure, Done};
use crate::hosting::terminal::{self, ChoiceKeys, ShowTopic, describe};
use crate::{Choice, Prompt, Viewer};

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
        self.choice_keys[seat].follow(&prompt);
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
            if let Some(choice) = self.choice_keys[seat].choice_meant(&prompt, &line) {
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

    pub(super) fn shares_secret_screen(&self) -> bool {
        self.usual_viewer() == Viewer::Spectator && self.table.has_secrets()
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
        let style = self.screen.style();
        let table = terminal::draw(self.game(), Viewer::Seat(prompt.seat), style)?;
        if table != self.last_table {
            let news = terminal::dice_if_nothing_else_differs(&self.last_table, &table);
            self.screen.line(&format!("\n{}", news.as_ref().unwrap_or(&table)));
            self.last_table = table;
        }
        self.screen.heading(&style.hang("", &format!("{}: {}", self.names()[prompt.seat], prompt.text)));
        for line in terminal::question_lines(style, self.game(), prompt, &self.choice_keys[prompt.seat])? {
            self.screen.line(&line);
        }
        if prompt.can_withdraw {
            self.screen.faint("     (`back` drops this action)");
        }
        Ok(())
    }

    fn after_undo(&mut self) -> bool {
        self.screen.line("Undone.");
        self.log_shown.follow_undo(self.table.game());
        true
    }

    fn command(&mut self, prompt: &Prompt, command: &str, rest: &str, line: &str) -> Done {
        let (viewer, style) = (Viewer::Seat(prompt.seat), self.screen.style());
        let text = match command {
            "help" | "?" | "h" => HELP.to_owned(),
            "look" | "table" | "l" => {
                self.last_table.clear();
                return self.show_question(prompt);
            }
            "rules" => describe(style, self.game().rules(), ShowTopic::Rules),
            "charts" => describe(style, self.game().rules(), ShowTopic::Charts),
            "options" => describe(style, self.game().rules(), ShowTopic::Options),
            "why" => terminal::explain(style, &self.game().view(viewer)?),
            "zone" => terminal::list_zones(style, &self.game().view(viewer)?, rest),
            "piece" | "pieces" => terminal::describe_pieces(style, self.game(), viewer, rest)?,
            "log" => self
                .game()
                .log(viewer)
                .iter()
                .map(|line| format!("{}{}\n", if line.heading { "" } else { "  " }, line.text))
                .collect(),
            "card" => terminal::describe_cards(style, self.game(), viewer, rest)?,
            "test" if !rest.is_empty() => match write_test(Path::new(rest), self.game(), &self.saver.beginning) {
                Ok(()) => format!("Added a test to {rest}."),
                Err(CommandFailure::Content(problems) | CommandFailure::Usage(problems)) => problems.to_string(),
                Err(other) => return Err(other),
            },
            "save" => {
                match self.saver.save(&self.table, (!rest.is_empty()).then(|| Path::new(rest)), &mut self.lines) {
                    Ok(path) => format!("Saved in {}.", path.display()),
                    Err(CommandFailure::Content(problems) | CommandFailure::Usage(problems)) => problems.to_string(),
                    Err(other) => return Err(other),
                }
            }
            _ => ChoiceKeys::advice(style, prompt, line),
        };
        self.screen.line(&text);
        Ok(())
    }
}
