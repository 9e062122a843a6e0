//! The `turnwright` command.

// Scripts make many small lists and maps, and the system's allocator is slow at that.
#[global_allocator]
static ALLOCATOR: turnwright::Metered<mimalloc::MiMalloc> = turnwright::Metered(mimalloc::MiMalloc);

fn main() -> std::process::ExitCode {
    turnwright::run_command_line()
}
