//! Output for people and for programs. Each module imports only from those before it:
//! `style`, `tree`, `screen`, `print`.

pub(crate) mod print;
pub(crate) mod screen;
pub(crate) mod style;
pub(crate) mod tree;
