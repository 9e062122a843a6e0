//! Ctrl-C, and the other signals that ask a command to end.

/// What a shell reports for a command that Ctrl-C has ended.
pub(super) const STOPPED: u8 = 130;

/// A hang-up is left ignored if it is so already, as under `nohup`.
pub(super) fn on_signal(handler: impl FnMut() + Send + 'static) {
    let was_ignored = ignore_hang_up();
    let _ = ctrlc::set_handler(handler);
    if was_ignored {
        ignore_hang_up();
    }
}

/// Gives whether it was ignored before.
#[cfg(unix)]
fn ignore_hang_up() -> bool {
    // SAFETY: ignoring a signal installs no code.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hang_up() -> bool {
    false
}
