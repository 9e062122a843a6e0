//! The report of `learn`.

use super::figures::percent;
use super::{Row, Section, WriteUp};
use crate::lab::learn::habits::{Habit, Habits};
use crate::lab::learn::review::{Review, Trial};

/// The terminal shows only so many topics, unless asked.
const MOST_TOPICS: usize = 4;

impl WriteUp {
    pub fn of_learning(title: String, lead: Vec<String>, review: &Review) -> Self {
        let trial = |(rival, Trial { games, learnt, rival: other }): (&String, &Trial)| Row {
            cells: vec![
                format!("against {rival}"),
                games.to_string(),
                percent(learnt.win_rate),
                format!("{:.1} to {}", learnt.interval[0] * 100.0, percent(learnt.interval[1])),
                percent(other.win_rate),
            ],
            bar: Some((learnt.win_rate, learnt.interval)),
        };
        let strength = Section {
            rows: review.against.iter().map(trial).collect(),
            ..Section::new("How strong it is", &["", "games", "it wins", "95% interval", "the other wins"])
        };
        let topics = review
            .prefers
            .iter()
            .enumerate()
            .map(|(place, habits)| Section { folded_by: (place >= MOST_TOPICS).then_some("--all"), ..topic(habits) });
        let sections = Some(strength).filter(|_| !review.against.is_empty()).into_iter().chain(topics).collect();
        Self { title, lead, sections }
    }
}

fn topic(Habits { topic, asked, habits }: &Habits) -> Section {
    let row = |habit: &Habit| Row {
        cells: vec![
            habit.name.strip_prefix("is ").map_or_else(|| format!("({})", habit.name), str::to_owned),
            format!("{:.1}", habit.a_game),
            format!("{:.0}%", habit.rate * 100.0),
            format!("{:.0}%", habit.by_chance * 100.0),
            habit.rises_with.clone().unwrap_or_default(),
            habit.falls_with.clone().unwrap_or_default(),
        ],
        bar: Some((habit.rate.into(), [habit.rate.into(); 2])),
    };
    let headings = ["it picks", "a game", "when it can", "by chance", "more if this is high", "less if this is high"];
    Section {
        rows: habits.iter().map(row).collect(),
        ..Section::new(format!("Asked \"{topic}\", {asked:.1} times a game"), &headings)
    }
}
