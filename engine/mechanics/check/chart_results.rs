//! A chart's result that is compared with a slip for one of its words.

use super::ScriptCheck;
use crate::definition::Chart;
use crate::files::{ProblemKind, did_you_mean, nearest};
use crate::language::Site;
use crate::language::tree::{Expr, Kind, Operator, Pattern, ScriptFunction};

/// Codes such as `A1` and `A2` are all a slip apart, and a mod may well take one off a chart.
const SHORTEST_WORD: usize = 4;

pub(super) fn check(review: &mut ScriptCheck, function: &ScriptFunction, expr: &Expr) {
    match &expr.kind {
        Kind::Binary(Operator::Equal | Operator::Unequal, left, right) if let Some(word) = right.as_literal_text() => {
            check_word(review, function, left, word, right.site);
        }
        Kind::Switch(switch) => {
            for (pattern, _) in &switch.cases {
                if let Pattern::Value(value) = pattern
                    && let Some(word) = value.as_str()
                {
                    check_word(review, function, &switch.subject, word, expr.site);
                }
            }
        }
        _ => {}
    }
}

fn check_word(review: &mut ScriptCheck, function: &ScriptFunction, subject: &Expr, word: &str, site: Site) {
    let Some((name, chart)) = chart_behind(review, function, subject) else { return };
    let cells = chart.cells.iter().flatten().filter_map(|cell| cell.value.as_str());
    let results: Vec<&str> = cells.chain(chart.legend.keys().map(String::as_str)).collect();
    if word.len() >= SHORTEST_WORD
        && !results.contains(&word)
        && let Some(meant) = nearest(word, &results)
    {
        let problem =
            review.problem(ProblemKind::NeverMatches, site, format!("the chart `{name}` never gives \"{word}\""));
        review.problems.push(problem.hint(did_you_mean(meant)).warning());
    }
}

/// The chart whose result an expression is: a roll on it, or a variable that is given nothing else.
fn chart_behind<'a>(
    review: &ScriptCheck<'a>,
    function: &ScriptFunction,
    subject: &Expr,
) -> Option<(&'a String, &'a Chart)> {
    let charts = Some(&review.book.game.charts).filter(|charts| !charts.is_empty())?;
    let mut sources = Vec::new();
    match subject.as_variable() {
        Some(own) => function.routine.body.walk(&mut |expr| match &expr.kind {
            Kind::Let { variable, value, .. } if *variable == own => sources.push(&**value),
            Kind::Assign { target, .. } if target.as_variable() == Some(own) => sources.push(expr),
            _ => {}
        }),
        None => sources.push(subject),
    }
    let [Expr { kind: Kind::Call(call), .. }] = sources[..] else { return None };
    let is_result = call.script.is_none() && ["roll_chart", "look_up"].contains(&call.name.as_str());
    charts.get_key_value(call.arguments.first().filter(|_| is_result)?.as_literal_text()?)
}
