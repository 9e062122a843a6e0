//! A sitting at the terminal, from one question to the next.

use super::saver::{self, Saver};
use super::screen::Screen;
use crate::cli::input::LineReader;
use crate::cli::{Done, output};
use crate::hosting::Table;
use crate::hosting::terminal::{Bookmarks, ChoiceKeys, draw};
use crate::{Game, Problem, Refusal, Viewer};

pub(super) struct Session {
    /// Shared with the signal handler, so it is changed through [`saver::change`].
    pub table: Table,
    pub screen: Screen,
    pub lines: LineReader,
    pub saver: Saver,
    /// The seat whose secrets are on the screen.
    pub at_screen: Option<usize>,
    pub log_shown: Bookmarks,
    /// The table as it was last drawn.
    pub last_table: String,
    /// The seats whose questions with one answer are answered for them.
    pub on_auto: Vec<bool>,
    pub knows_of_auto: Vec<bool>,
    /// By seat.
    pub choice_keys: Vec<ChoiceKeys>,
    /// A program, and not a person, takes the seats that have no bot.
    pub is_program: bool,
    /// The first time that a bot could not search. It may quote a private line, so it is told at the end.
    pub fallback: Option<String>,
}

impl Session {
    pub fn game(&self) -> &Game {
        self.table.game()
    }

    /// What each seat is called.
    pub fn names(&self) -> &[String] {
        self.table.called()
    }

    fn has_people(&self) -> bool {
        self.table.seating.humans().next().is_some()
    }

    pub fn give(&mut self, input: impl FnOnce(&mut Game) -> Result<(), Refusal>) -> Result<(), Refusal> {
        saver::change(&mut self.table, |table| table.play(input))
    }

    /// Returns at the end of the game, or when the people at the table leave.
    pub fn run(&mut self) -> Done {
        let players =
            self.names().iter().zip(self.table.seating.players()).map(|(name, who)| format!("{name} ({who})"));
        self.screen.heading(&format!("{}: {}", self.game().rules().name(), players.collect::<Vec<_>>().join(", ")));
        if self.has_people() {
            self.screen.faint("Answer with a choice's number. Type `help` for more, or `rules` to learn the game.");
        }
        while self.game().outcome().is_none() {
            let goes_on = match self.game().chance_request().cloned() {
                Some(request) => self.ask_referee(&request)?,
                None => self.next_answer()?,
            };
            if !goes_on {
                return Ok(());
            }
        }
        self.fallback.iter().for_each(|line| output::warn(line));
        if self.is_program {
            return Ok(());
        }
        let viewer = self.usual_viewer();
        self.catch_up(viewer);
        if self.has_people() {
            self.screen.line(&format!("\n{}", draw(self.game(), viewer, self.screen.style())?));
            self.game().log(viewer).last().iter().for_each(|result| self.screen.heading(&result.text));
        }
        self.screen.faint(&format!("seed {}", self.game().setup().seed));
        Ok(())
    }

    /// A lone human's eyes; with several, or none, only what is public.
    pub fn usual_viewer(&self) -> Viewer {
        match self.table.seating.humans().collect::<Vec<_>>()[..] {
            [only] => Viewer::Seat(only),
            _ => Viewer::Spectator,
        }
    }

    /// Bots answer first, so that a person can still undo in a sealed step. Then whoever is at the screen stays on.
    fn next_answer(&mut self) -> Done<bool> {
        let people = self.game().prompts().iter().filter(|prompt| self.table.seating.is_human(prompt.seat));
        let asked = self.table.bots_question(None).or(people.min_by_key(|prompt| Some(prompt.seat) != self.at_screen));
        let seat = asked.ok_or_else(|| Problem::new("the game is not over, and nobody is asked anything"))?.seat;
        let Some(answer) = self.table.bots_answer(seat)? else {
            return if self.is_program { self.ask_program(seat) } else { self.ask_person(seat) };
        };
        self.fallback = self.fallback.take().or(answer.excuse);
        self.answer(seat, &answer.choice).inspect_err(|_| self.catch_up(self.usual_viewer()))
    }

    pub fn answer(&mut self, seat: usize, choice: &str) -> Done<bool> {
        let answered = self.give(|game| game.answer(seat, choice)).map_err(|refusal| match refusal {
            Refusal::Failed(problems) => {
                Refusal::Failed(problems.note(&format!("it comes of {}'s answer `{choice}`", self.names()[seat])))
            }
            illegal => illegal,
        });
        self.after_input(answered)
    }

    /// An illegal answer is only reported; a failure of the rules ends the sitting, with the game as it was before.
    pub fn after_input(&mut self, outcome: Result<(), Refusal>) -> Done<bool> {
        match outcome {
            Ok(()) => {}
            Err(Refusal::Illegal(reason)) => self.screen.line(&format!("Not now: {reason}.")),
            Err(Refusal::Failed(problems)) => return Err(problems.into()),
        }
        Ok(true)
    }

    pub fn catch_up(&mut self, viewer: Viewer) {
        let style = self.screen.style();
        for line in self.log_shown.unread(self.table.game(), viewer).iter().filter(|line| !line.detail) {
            if line.heading {
                self.screen.heading(&line.text)
            } else if line.moment {
                self.screen.line(&style.bold(&style.hang("* ", &line.text)))
            } else {
                self.screen.line(&style.hang("  ", &line.text))
            }
        }
    }

    pub fn read(&mut self, prompt: &str) -> Done<Option<String>> {
        self.saver.keep(&self.table, self.lines.has_line_waiting())?;
        Ok(self.lines.read(prompt))
    }
}
