//! `tree`: every line of a small game.

use serde::Deserialize;

use super::args::TreeArgs;
use super::{Done, output};
use crate::Lab;
use crate::hosting::terminal::columns;

/// What is printed of the lab's JSON.
#[derive(Deserialize)]
struct TreeFigures {
    terminals: u64,
    wins: Vec<u64>,
    draws: u64,
    lost: u64,
    nodes_per_depth: Vec<u64>,
    win_probability: Vec<f64>,
    draw_probability: f64,
    loss_probability: f64,
    expected_score: Vec<f64>,
    information_sets: Vec<usize>,
}

pub(super) fn tree(arguments: &TreeArgs, json: bool) -> Done {
    let rules = arguments.game.variant.load(&arguments.game.game)?;
    let report = Lab::default().tree(&rules, arguments.depth, arguments.max_nodes)?;
    if json {
        output::json(&report);
        return Ok(());
    }
    let report: TreeFigures = serde_json::from_value(report).expect("the lab gives these figures");
    let mut rows =
        vec![["", "games", "in random play", "expected score", "information sets"].map(String::from).to_vec()];
    for (seat, name) in rules.seat_names().iter().enumerate() {
        let (wins, chance, score) =
            (report.wins[seat], report.win_probability[seat] * 100.0, report.expected_score[seat]);
        rows.push(vec![
            format!("{name} wins"),
            wins.to_string(),
            format!("{chance:.3}%"),
            format!("{:+.5}", (score * 1e5).round() / 1e5 + 0.0),
            report.information_sets[seat].to_string(),
        ]);
    }
    if report.lost > 0 {
        rows.push(vec!["lost".into(), report.lost.to_string(), format!("{:.3}%", report.loss_probability * 100.0)]);
    }
    rows.push(vec!["drawn".into(), report.draws.to_string(), format!("{:.3}%", report.draw_probability * 100.0)]);
    say!("{} complete games\n{}", report.terminals, columns(&rows));
    say!(
        "{}",
        output::style().hang(
            "Positions at each depth: ",
            &report.nodes_per_depth.iter().map(u64::to_string).collect::<Vec<_>>().join(", ")
        )
    );
    Ok(())
}
