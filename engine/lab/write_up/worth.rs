//! The report of `worth`.

use super::figures::{points, signed};
use super::{ReportRow, ReportSection, STOPPED, WriteUp, describe};
use crate::lab::worth::{CardWorth, Worth};

impl WriteUp {
    pub fn of_worth(worth: &Worth) -> Self {
        let Worth { games, failed, subject, cards, .. } = worth;
        let mut lead = describe(subject);
        lead.extend(worth.stopped.then(|| STOPPED.into()));
        lead.extend((*failed > 0).then(|| format!("{failed} games failed, and are left out.")));
        let has_scores = cards.iter().any(|card| card.score.is_some());
        let row = |card: &CardWorth| {
            let verdict = match card.detected {
                true if card.delta > 0.0 => "helps",
                true => "harms",
                false => "not detectable",
            };
            let method = match (card.forbidden, card.blanked) {
                (_, 0) => "forbidding",
                (0, _) => "blanking",
                _ => "both",
            };
            let cells = [
                card.name.clone(),
                points(card.delta),
                format!("{} to {}", points(card.interval[0]), points(card.interval[1])),
                verdict.into(),
            ];
            let score = has_scores.then(|| card.score.map(|score| signed(score.delta)).unwrap_or_default());
            let used = format!("{:.0}%", 100.0 * card.used as f64 / card.pairs as f64);
            ReportRow {
                cells: cells.into_iter().chain(score).chain([used, method.into()]).collect(),
                bar: Some((card.delta, card.interval)),
            }
        };
        let is_measured = |card: &&CardWorth| card.pairs > 0 && card.forbidden + card.blanked > 0 && !card.never_used;
        let named = |wanted: &dyn Fn(&CardWorth) -> bool| {
            let names: Vec<_> = cards.iter().filter(|card| wanted(card)).map(|card| card.name.as_str()).collect();
            (!names.is_empty()).then(|| names.join(", "))
        };
        let notes = [
            Some(format!(
                "Worth is the points of win rate that one seat loses by doing without the card. The intervals hold for all {} cards \
                 together, 19 times in 20.",
                cards.len()
            )),
            named(&|card| card.never_used)
                .map(|names| format!("The bot never used these, so nothing is known of them: {names}.")),
            named(&|card| !card.never_used && card.pairs > 0 && !is_measured(&card))
                .map(|names| format!("These are played, but no seat holds or picks them, so use `compare`: {names}.")),
            named(&|card| card.failed > 0)
                .map(|names| format!("Games failed without these, and are left out: {names}.")),
            (subject.bots.first().is_some_and(|bot| bot == "random"))
                .then(|| "Random play misuses most cards. `turnwright learn` makes a bot that tells more.".into()),
        ];
        let headings = ["", "worth", "interval", ""].into_iter().chain(has_scores.then_some("score"));
        let section = ReportSection {
            rows: cards.iter().filter(is_measured).map(row).collect(),
            reference: Some(0.0),
            notes: notes.into_iter().flatten().collect(),
            commands: worth.first_failure.iter().cloned().collect(),
            ..ReportSection::new(
                "What each card is worth",
                &headings.chain(["games used", "measured by"]).collect::<Vec<_>>(),
            )
        };
        Self {
            title: format!("{}: {games} games for each card, seed {}", subject.game, subject.seed),
            lead,
            sections: vec![section],
        }
    }
}
