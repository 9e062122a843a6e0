//! Compares a stretch with a twin. A rule may act on a secret in sight of all, so once what a seat can see differs, the
//! rest is taken as meant.

use super::playing::{Interval, Playing, Remark};
use super::twin::{SecretKind, Twin};
use crate::files::Problem;
use crate::state::{Asked, Choice, Prompt, Viewer};
use crate::value::{Holder, Seat};

const HINT: &str = "if the rules mean to tell this, say it with `disclose`, or put it within `openly(|| ...)`";

/// `last_asked` is the seat that answered last before the stretch.
pub(super) fn judge(real: &Playing, twin: &Twin, last_asked: Option<usize>) -> Option<Problem> {
    let mut seats = real.world.game.seats().filter(|seat| twin.secret.kept_from.has(*seat));
    let found = seats.find_map(|seat| {
        let (ours, theirs) = (real.passages(seat), twin.course.passages(seat));
        TwinCheck { real, twin, seat, ours, theirs }.find_leak(last_asked)
    });
    found.map(|problem| problem.hint(HINT))
}

struct TwinCheck<'a> {
    real: &'a Playing<'a>,
    twin: &'a Twin<'a>,
    seat: Seat,
    /// The real game's, and the twin's.
    ours: Vec<Interval<'a>>,
    theirs: Vec<Interval<'a>>,
}

/// Who is asked, and in whose turn.
fn who(passage: &Interval) -> Option<(usize, Option<Holder>)> {
    passage.asked.map(|asked| (asked.prompt.seat, asked.actor))
}

/// No seat sees how many inputs came before its question.
fn look_alike(ours: &Prompt, theirs: &Prompt) -> bool {
    *ours == Prompt { place: ours.place, ..theirs.clone() }
}

fn have_same_course<'a>(ours: impl Iterator<Item = &'a Interval<'a>>, theirs: &[Interval]) -> bool {
    ours.map(|ours| (&ours.facts, who(ours))).eq(theirs.iter().map(|theirs| (&theirs.facts, who(theirs))))
}

fn mentions(text: &str, name: &str) -> bool {
    let is_whole_word = |(at, _): (usize, &str)| {
        !text[..at].ends_with(char::is_alphanumeric) && !text[at + name.len()..].starts_with(char::is_alphanumeric)
    };
    !name.is_empty() && text.match_indices(name).any(is_whole_word)
}

impl TwinCheck<'_> {
    fn find_leak(&self, mut last_asked: Option<usize>) -> Option<Problem> {
        if !self.is_secret_kept() {
            return None;
        }
        for (place, (ours, theirs)) in self.ours.iter().zip(&self.theirs).enumerate() {
            // Nobody sees how many questions another seat is asked in a row.
            let is_follow_up = |passage: &Interval| {
                who(passage).is_some_and(|(seat, _)| Some(seat) == last_asked && seat != self.seat.index())
            };
            let may_differ = |passage: &Interval| passage.is_asked_openly || is_follow_up(passage);
            let must_ask_alike = !may_differ(ours) && !may_differ(theirs);
            let is_comparable = match (ours.asked, theirs.asked) {
                (Some(_), Some(_)) => true,
                (None, None) => self.twin.course.is_whole && self.waits_for_same_chance(),
                _ => false,
            };
            if ours.facts != theirs.facts || !is_comparable {
                let extra_question = || must_ask_alike.then(|| self.extra_question(place)).flatten();
                return self.secret_by_name(ours, theirs).or_else(extra_question);
            }
            if let Some(problem) = self.other_remarks(ours, theirs) {
                return Some(problem);
            }
            let (our_question, their_question) = ours.asked.zip(theirs.asked)?;
            if who(ours) != who(theirs) {
                return must_ask_alike.then(|| self.other_seat_asked(our_question, their_question));
            }
            last_asked = Some(our_question.prompt.seat);
            if last_asked == Some(self.seat.index()) && !look_alike(&our_question.prompt, &their_question.prompt) {
                return must_ask_alike.then(|| self.other_question(our_question, &their_question.prompt));
            }
        }
        None
    }

    /// Most answers, picks and dice are no secrets.
    fn is_secret_kept(&self) -> bool {
        let dice = |passages: &[Interval]| -> Vec<i64> {
            passages.iter().flat_map(|passage| &passage.remarks).flat_map(|remark| remark.dice.clone()).collect()
        };
        let looks_alike = |viewer: Viewer| {
            let view = |course: &Playing| course.game.view_of(&course.world.state, viewer).ok();
            view(self.real) == view(&self.twin.course)
        };
        match self.twin.secret.kind {
            SecretKind::Die => dice(&self.ours) == dice(&self.theirs),
            SecretKind::Pick | SecretKind::Answer(_) => {
                self.twin.course.is_whole
                    && have_same_course(self.ours.iter(), &self.theirs)
                    && looks_alike(self.seat.into())
                    && !looks_alike(Viewer::Referee)
            }
            _ => true,
        }
    }

    fn waits_for_same_chance(&self) -> bool {
        let label = |course: &Playing| course.world.chance_request.as_ref().map(|request| request.label.clone());
        label(self.real) == label(&self.twin.course)
    }

    /// Whether the stretch shows the secret to the seat anyway, sooner or later.
    fn is_shown(&self, name: &str) -> bool {
        self.ours.iter().flat_map(|passage| &passage.facts).any(|fact| mentions(fact, name))
    }

    fn is_told_on_purpose(&self) -> bool {
        let is_disclosed = |(ours, theirs): (&Interval, &Interval)| ours.disclosures != theirs.disclosures;
        let whole = self.theirs.len() - usize::from(!self.twin.course.is_whole);
        self.ours.iter().zip(&self.theirs[..whole]).any(is_disclosed)
            || self.twin.secret.names.len() <= 2 && self.twin.secret.names.iter().any(|(name, _)| self.is_shown(name))
    }

    fn cause(&self) -> String {
        self.twin.secret.words(&self.real.world.game, self.seat)
    }

    fn name(&self, seat: usize) -> &str {
        self.real.world.game.seat_name(Seat::at(seat))
    }

    /// The table differs, but that does not account for a remark that names the secret.
    fn secret_by_name(&self, ours: &Interval, theirs: &Interval) -> Option<Problem> {
        let mut unshown = self.twin.secret.names.iter().filter(|(name, _)| !self.is_shown(name));
        let is_disclosed = ours.disclosures != theirs.disclosures;
        unshown.find_map(|(our_name, their_name)| {
            let is_only_in =
                |remark: &Remark, others: &Interval| others.remarks.iter().all(|one| one.words != remark.words);
            let ours_naming =
                ours.remarks.iter().find(|one| mentions(&one.words, our_name) && is_only_in(one, theirs))?;
            let theirs = theirs.remarks.iter().find(|one| mentions(&one.words, their_name) && is_only_in(one, ours))?;
            (!is_disclosed).then(|| self.leaking(self.real, ours_naming, Some(theirs)))
        })
    }

    fn other_remarks(&self, ours: &Interval, theirs: &Interval) -> Option<Problem> {
        let words = |passage: &Interval, place: usize| passage.remarks.get(place).map(|remark| remark.words.clone());
        let place =
            (0..ours.remarks.len().max(theirs.remarks.len())).find(|at| words(ours, *at) != words(theirs, *at))?;
        if self.is_told_on_purpose() {
            return None;
        }
        Some(match ours.remarks.len().cmp(&theirs.remarks.len()) {
            std::cmp::Ordering::Equal => self.leaking(self.real, &ours.remarks[place], Some(&theirs.remarks[place])),
            std::cmp::Ordering::Greater => self.leaking(self.real, &ours.remarks[place], None),
            std::cmp::Ordering::Less => self.leaking(&self.twin.course, &theirs.remarks[place], None),
        })
    }

    fn leaking(&self, course: &Playing, remark: &Remark, instead: Option<&Remark>) -> Problem {
        let (place, words, cause) =
            (if remark.is_label { "the table" } else { "the log" }, &remark.words, self.cause());
        match instead {
            Some(other) => course
                .leak_in(remark, &format!("{place} has \"{words}\", which depends on {cause}"))
                .note(format!("in a twin game, where only that differs, it has \"{}\"", other.words)),
            None => course.leak_in(remark, &format!("whether {place} has \"{words}\" depends on {cause}")),
        }
    }

    /// A question of the real game's that the twin does without, to come to the same next question.
    fn extra_question(&self, place: usize) -> Option<Problem> {
        let (asked, next) = (self.ours[place].asked?, self.ours.get(place + 1)?);
        let mut inputs = self.twin.course.inputs.clone();
        (asked.prompt.place < inputs.len()).then(|| inputs.remove(asked.prompt.place))?;
        let unasked = Playing::play(self.real.game, self.twin.course.start.clone(), inputs);
        // The first thing that the seat meets after its own question is its answer.
        let later_facts = next.facts.iter().skip(usize::from(asked.prompt.seat == self.seat.index()));
        let facts = self.ours[place].facts.iter().chain(later_facts).cloned().collect();
        let joined = Interval { facts, asked: next.asked, ..Interval::default() };
        let theirs = unasked.passages(self.seat);
        let is_complete = unasked.is_whole || theirs.get(place)?.asked.is_some();
        let without = self.ours[..place].iter().chain([&joined]);
        (is_complete && have_same_course(without, theirs.get(..=place)?)).then(|| self.asking(self.real, asked))
    }

    fn other_seat_asked(&self, ours: &Asked, theirs: &Asked) -> Problem {
        // The question that is out of turn is the likelier to be the extra one.
        let is_expected = |asked: &Asked| {
            (asked.actor == Some(Holder::Seat(Seat::at(asked.prompt.seat))), asked.prompt.seat == self.seat.index())
        };
        if is_expected(theirs) < is_expected(ours) {
            self.asking(&self.twin.course, theirs)
        } else {
            self.asking(self.real, ours)
        }
    }

    fn asking(&self, course: &Playing, asked: &Asked) -> Problem {
        let message = format!("whether {} is asked depends on {}", self.name(asked.prompt.seat), self.cause());
        course.leak_at(asked.act, &message).note(format!("the question is \"{}\"", asked.prompt.text))
    }

    fn other_question(&self, asked: &Asked, theirs: &Prompt) -> Problem {
        let (ours, cause) = (&asked.prompt, self.cause());
        let only_in = |one: &Prompt, other: &Prompt| {
            let is_missing = |choice: &&Choice| other.choices.iter().all(|other| other.label != choice.label);
            one.choices.iter().find(is_missing).map(|choice| choice.label.clone())
        };
        let difference = match (only_in(ours, theirs), only_in(theirs, ours)) {
            _ if ours.text != theirs.text => format!("it is \"{}\"", theirs.text),
            (Some(label), _) => format!("\"{label}\" is not offered"),
            (_, Some(label)) => format!("\"{label}\" is offered too"),
            _ => "its choices differ in their order, names, notes, warnings or risks".into(),
        };
        let message = format!("the question \"{}\", put to {}, depends on {cause}", ours.text, self.name(ours.seat));
        self.real.leak_at(asked.act, &message).note(format!("in a twin game, where only that differs, {difference}"))
    }
}
