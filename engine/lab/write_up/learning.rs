//! The report of `learn`.

use super::figures::percent;
use super::{ReportRow, ReportSection, WriteUp};
use crate::lab::learn::habits::{Habit, TopicHabits};
use crate::lab::learn::review::{BotReview, Trial};

/// The terminal shows only so many topics, unless asked.
const MOST_TOPICS: usize = 4;

impl WriteUp {
    pub fn of_learning(title: String, lead: Vec<String>, review: &BotReview) -> Self {
        let trial = |(rival, Trial { games, learnt, rival: other }): (&String, &Trial)| ReportRow {
            cells: vec![
                format!("against {rival}"),
                games.to_string(),
                percent(learnt.win_rate),
                format!("{:.1} to {}", learnt.interval[0] * 100.0, percent(learnt.interval[1])),
                percent(other.win_rate),
            ],
            bar: Some((learnt.win_rate, learnt.interval)),
        };
        let strength = ReportSection {
            rows: review.against.iter().map(trial).collect(),
            ..ReportSection::new("How strong it is", &["", "games", "it wins", "95% interval", "the other wins"])
        };
        let topics = review.prefers.iter().enumerate().map(|(place, habits)| ReportSection {
            folded_by: (place >= MOST_TOPICS).then_some("--all"),
            ..topic(habits)
        });
        let sections = Some(strength).filter(|_| !review.against.is_empty()).into_iter().chain(topics).collect();
        Self { title, lead, sections }
    }
}

fn topic(TopicHabits { topic, asked, habits }: &TopicHabits) -> ReportSection {
    let row = |habit: &Habit| ReportRow {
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
    ReportSection {
        rows: habits.iter().map(row).collect(),
        ..ReportSection::new(format!("Asked \"{topic}\", {asked:.1} times a game"), &headings)
    }
}
