//! The command line's account of itself: `--help`, with the commands grouped by job, and completions for shells.

use std::fmt::Write;

use clap::CommandFactory;

use super::args::Arguments;

const JOBS: [(&str, &[&str]); 7] = [
    ("Play", &["list", "play", "serve", "replay", "print"]),
    ("Write a game or a mod", &["new", "check", "show", "run"]),
    ("Dice", &["roll", "odds"]),
    ("Test", &["test", "fuzz", "tree"]),
    ("Balance", &["sim", "compare", "worth", "tune", "learn", "merge"]),
    ("Editors and shells", &["editor", "lsp", "schema", "reference", "completions"]),
    ("Help", &["help"]),
];

/// Clap can list commands only under one heading. Every other call is spared the work of grouping them.
pub(super) fn command() -> clap::Command {
    let command = Arguments::command();
    let is_asked =
        std::env::args_os().skip(1).all(|word| ["-h", "--help", "help", "--json"].iter().any(|own| word == *own));
    if !is_asked {
        return command;
    }
    let (mut built, mut groups) = (command.clone(), String::new());
    built.build();
    let heading = built.get_styles().get_header();
    for (job, names) in JOBS {
        let listed = names.iter().filter_map(|name| built.find_subcommand(name));
        let _ = writeln!(groups, "{heading}{job}:{heading:#}");
        for one in listed {
            let about = one.get_about().map(ToString::to_string).unwrap_or_default();
            let _ = writeln!(groups, "{}", super::output::style().hang(&format!("  {:13}", one.get_name()), &about));
        }
        groups.push('\n');
    }
    command.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{groups}{heading}Options:{heading:#}\n{{options}}"
    ))
}

pub(super) fn completions(shell: clap_complete::Shell) {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "turnwright", &mut script);
    say!("{}", String::from_utf8_lossy(&script));
}
