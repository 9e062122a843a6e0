//! The `turnwright` command.

fn main() -> std::process::ExitCode {
    turnwright::run_command_line()
}
