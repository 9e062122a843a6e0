//! Rules that are edited in the middle of a game, which is then replayed under them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::answers::Answered;
use super::differences::differences;
use super::messages::EditNotice;
use crate::files::{Content, Problems};
use crate::flow::{Failure, Game, Refusal, Rules, Save};
use crate::hosting::Table;
use crate::state::{Input, Viewer};
use crate::value::Seat;

const WENT_BACK: &str = "The game went back to here, to fit edited rules";

#[derive(Clone, Default)]
pub(crate) struct Edits {
    /// The game as it stood before its rules were last edited.
    pub before: Option<Arc<Save>>,
    pub(super) latest: Edit,
}

/// What came of an edit.
#[derive(Clone, Default)]
pub(super) enum Edit {
    #[default]
    None,
    Taken(Arc<TakenEdit>),
    /// The files do not load.
    Broken(Problems),
    /// They load, but fail in this game, in words that may name its secrets.
    Failing(Problems),
    Misfit(Arc<Misfit>),
}

pub(super) struct TakenEdit {
    files: Vec<String>,
    /// Differs from one edit to the next, so that each is news.
    count: u32,
    /// How the game so far has changed, in each person's eyes, and with no seat in an onlooker's.
    changes: BTreeMap<Option<usize>, Vec<String>>,
}

/// The game fits these rules only up to one of its inputs.
pub(super) struct Misfit {
    rules: Rules,
    files: Vec<String>,
    place: usize,
    /// The input in words: as anybody may hear it, and with the secrets that it may hold.
    in_public: String,
    in_full: String,
}

/// A table keeps the rules library that it began with, so a newer Turnwright's is no edit.
pub(crate) fn with_library_of(files: Content, played: &Content) -> Content {
    Content { library: played.library.clone(), ..files }
}

impl Table {
    /// Whether these files are new to it.
    pub(super) fn is_edited_by(&self, files: &Content) -> bool {
        !self.game().rules.content.changed_files(files).is_empty()
            && self.ledger.declined_rules != Some(files.fingerprint())
    }

    /// Hears what has come of loading the game's files, or `None` if there is nothing new in them.
    pub(super) fn follow_edit(&mut self, edited: Option<Result<Rules, Problems>>) -> Result<(), Refusal> {
        match edited.filter(|_| self.game().outcome().is_none()) {
            Some(Ok(rules)) => {
                let files = self.game().rules.content.changed_files(&rules.content);
                self.replay_under(rules, files)?;
            }
            Some(Err(problems)) => self.edits.latest = Edit::Broken(problems),
            None if matches!(self.edits.latest, Edit::Taken(_)) => {}
            None => self.edits.latest = Edit::None,
        }
        Ok(())
    }

    fn replay_under(&mut self, rules: Rules, files: Vec<String>) -> Result<(), Refusal> {
        match self.game().save().replay_until(&rules, false, usize::MAX) {
            Ok(replayed) => self.take_edit(replayed, files, false)?,
            Err(Failure::Misfit { at: place, reason }) => {
                let [in_public, in_full] = describe_input(self.game(), place);
                let is_over =
                    self.game().save().replay_until(&rules, false, place).is_ok_and(|game| game.outcome().is_some());
                let ended = "Now the game would be over by then";
                let in_public = if is_over { format!("{in_public}. {ended}") } else { in_public };
                let in_full = if is_over { format!("{in_full}. {ended}") } else { format!("{in_full}. Now {reason}") };
                self.edits.latest = Edit::Misfit(Misfit { rules, files, place, in_public, in_full }.into());
            }
            Err(failure) => self.edits.latest = Edit::Failing(failure.into()),
        }
        Ok(())
    }

    fn take_edit(&mut self, edited: Game, files: Vec<String>, goes_back: bool) -> Result<(), Refusal> {
        let seats = self.seating.humans().map(Some).chain([None]).filter(|_| !goes_back);
        let in_eyes_of =
            |seat: Option<usize>| differences(self.game(), &edited, seat.map_or(Viewer::Spectator, Viewer::Seat));
        let changes = seats.map(|seat| (seat, in_eyes_of(seat))).collect();
        // Until somebody plays on, the answers that an earlier edit dropped can still be had back.
        let is_where_it_went_back = self.ledger.went_back_to == Some(self.game().answer_places().count());
        if !is_where_it_went_back {
            self.edits.before = Some(self.save().into());
        }
        self.replace_game(edited, goes_back)?;
        self.ledger.declined_rules = None;
        self.ledger.went_back_to = (goes_back || is_where_it_went_back).then(|| self.game().answer_places().count());
        if goes_back && !is_where_it_went_back {
            self.note(WENT_BACK.into());
        }
        self.edits.latest = Edit::Taken(TakenEdit { files, count: self.rewrites, changes }.into());
        Ok(())
    }

    fn replace_game(&mut self, other: Game, is_elsewhere: bool) -> Result<(), Refusal> {
        self.rewrite(|game| {
            if is_elsewhere {
                game.go_back_to(other);
            } else {
                *game = other;
            }
            Ok(())
        })
    }

    /// Goes back to the last input that fits the edited rules, or keeps the old ones.
    pub(super) fn settle_misfit(&mut self, goes_back: bool) -> Result<(), Refusal> {
        let Edit::Misfit(offered) = self.edits.latest.clone() else { return Ok(()) };
        if !goes_back {
            (self.edits.latest, self.ledger.declined_rules) = (Edit::None, Some(offered.rules.content.fingerprint()));
            return Ok(());
        }
        // Play may have moved on, or been undone, since the offer was made.
        self.replay_under(offered.rules.clone(), offered.files.clone())?;
        let Edit::Misfit(misfit) = self.edits.latest.clone() else { return Ok(()) };
        let earlier = self.game().save().replay_until(&misfit.rules, false, misfit.place)?;
        self.take_edit(earlier, misfit.files.clone(), true)
    }

    /// Returns to the rules from before the last edit. Later play is kept if it fits them, and the edit dropped no answers.
    pub(super) fn take_back_edit(&mut self) -> Result<(), Refusal> {
        let before =
            self.edits.before.take().ok_or_else(|| Refusal::Illegal("there is no edit to take back".into()))?;
        let before = before.resume().map_err(Refusal::Failed)?;
        let went_back = self.ledger.went_back_to.take().is_some();
        if went_back {
            self.unsay(WENT_BACK);
        }
        let carried_on = self.game().save().replay(before.rules()).ok().filter(|_| !went_back);
        (self.edits.latest, self.ledger.declined_rules) = (Edit::None, Some(self.game().rules.content.fingerprint()));
        let is_elsewhere = carried_on.is_none();
        self.replace_game(carried_on.unwrap_or(before), is_elsewhere)?;
        self.note("The host took back an edit to the rules".into());
        Ok(())
    }

    pub(super) fn edit_notice(&self, seat: Option<usize>, is_host: bool) -> Option<EditNotice> {
        Some(match &self.edits.latest {
            Edit::Taken(taken) => EditNotice::Taken {
                files: taken.files.clone(),
                count: taken.count,
                changes: taken.changes.get(&seat).cloned().unwrap_or_default(),
            },
            Edit::Broken(problems) => EditNotice::Broken { error: problems.to_string() },
            Edit::Failing(problems) => EditNotice::Broken { error: self.failure(problems, is_host) },
            Edit::Misfit(misfit) if is_host => {
                let game = self.game();
                let is_own = seat.is_some() && game.inputs().get(misfit.place).and_then(Input::answerer) == seat;
                let may_hear_all = is_own || self.seating.humans().count() < 2 || !game.rules.book.has_secrets;
                EditNotice::Misfit {
                    files: misfit.files.clone(),
                    input: misfit.place + 1,
                    about: if may_hear_all { &misfit.in_full } else { &misfit.in_public }.clone(),
                    answers_lost: game.answer_places().filter(|place| *place >= misfit.place).count(),
                }
            }
            Edit::Misfit(_) | Edit::None => return None,
        })
    }
}

/// Without its secrets, and with them.
fn describe_input(game: &Game, place: usize) -> [String; 2] {
    let last_answer = game.answer_places().rfind(|answer| *answer <= place).and_then(|answer| game.answered_at(answer));
    let phases = last_answer.as_ref().map(|answered| answered.phases.join(", ")).unwrap_or_default();
    let when = match &last_answer {
        None => " before the first answer".into(),
        Some(_) if phases.is_empty() => phases,
        Some(_) => format!(" in {phases}"),
    };
    match (game.inputs().get(place), last_answer) {
        (Some(Input::Answer { seat, .. }), Some(Answered { prompt, label, .. })) => {
            let name = game.rules.wording().seat_name(Seat::at(*seat));
            [
                format!("an answer of {name}'s{when}"),
                format!("{name}'s answer \"{label}\" to \"{}\"{when}", prompt.text),
            ]
        }
        (Some(Input::Chance { chance, outcome }), _) => {
            let (rules, wording) = (&game.rules.game, game.rules.wording());
            match rules.zones.handles().find(|zone| rules.zone_id(*zone) == chance) {
                Some(zone) => {
                    let card = rules.cards.kinds.get(outcome.as_str()).map_or(outcome.as_str(), |card| &card.name);
                    ["a card", card].map(|card| format!("the draw of {card} from {}{when}", wording.zone_label(zone)))
                }
                None => {
                    [format!("a roll or a random pick{when}"), format!("the {outcome} that came of {chance}{when}")]
                }
            }
        }
        _ => [(); 2].map(|()| format!("a timer that ran out{when}")),
    }
}
