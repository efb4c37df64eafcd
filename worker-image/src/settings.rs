//! The settings that a worker reads from its environment.

use crate::error::Error;

pub(crate) fn variable(name: &'static str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

pub(crate) fn required(name: &'static str) -> Result<String, Error> {
    variable(name).ok_or(Error::Setting {
        name,
        problem: "is not set".to_owned(),
    })
}

/// Returns the name of the pod or machine that this process is on.
pub fn host() -> String {
    variable("PAWL_HOST")
        .or_else(|| nix::unistd::gethostname().ok()?.into_string().ok())
        .unwrap_or_default()
}

/// Returns `PAWL_SLOTS`, if it is set.
pub fn slots_from_env() -> Result<Option<u32>, Error> {
    let parse = |text: String| {
        text.parse::<std::num::NonZeroU32>()
            .map_err(|_| "is not a whole number from 1".to_owned())
    };
    let slots = variable("PAWL_SLOTS")
        .map(parse)
        .transpose()
        .map_err(|problem| Error::Setting {
            name: "PAWL_SLOTS",
            problem,
        })?;
    Ok(slots.map(u32::from))
}
