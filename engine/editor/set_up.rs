//! The files by which editors find the language server and the schemas.

/// Each one's path in a game's folder, whom it is for, and its text.
pub(crate) const SET_UPS: [(&str, &str, &str); 3] = [
    (".nvim.lua", "Neovim", include_str!("set-ups/neovim.lua")),
    (".helix/languages.toml", "Helix", include_str!("set-ups/helix.toml")),
    (".taplo.toml", "Taplo", include_str!("set-ups/taplo.toml")),
];
