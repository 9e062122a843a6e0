//! `tree`: every line of a small game.

use super::args::Tree;
use super::{Done, output};
use crate::lab::{on_threads, walk_tree};

pub(super) fn tree(arguments: &Tree, json: bool) -> Done {
    let rules = arguments.game.variant.load(&arguments.game.game)?;
    let report = on_threads(None, || walk_tree(&rules, arguments.depth, arguments.max_nodes))??;
    if json {
        output::json(&report);
        return Ok(());
    }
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
    say!("{} complete games\n{}", report.terminals, output::columns(&rows));
    say!(
        "{}",
        output::hang(
            "Positions at each depth: ",
            &report.nodes_per_depth.iter().map(u64::to_string).collect::<Vec<_>>().join(", ")
        )
    );
    Ok(())
}
