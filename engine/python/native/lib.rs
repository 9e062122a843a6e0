//! `turnwright._native`, which the Python package wraps. It has only the library's public items to use.

mod bots;
mod convert;
mod encoding;
mod game;
mod prompt;
mod rules;
mod waiting;

use pyo3::prelude::*;

// The sandbox counts memory through this. Python's own allocations do not pass through it.
#[global_allocator]
static ALLOCATOR: turnwright::Metered<mimalloc::MiMalloc> = turnwright::Metered(mimalloc::MiMalloc);

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::encoding::{Encoding, Episode, Node};
    #[pymodule_export]
    use super::game::{Game, open_save, read_save};
    #[pymodule_export]
    use super::prompt::{Choice, Choices, Prompt};
    #[pymodule_export]
    use super::rules::{Rules, odds_of_roll, sweep_values, work};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
