//! Safety checks that the simulation disables one at a time, to prove that it detects their
//! absence. Outside tests they are always on.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Safeguard(&'static str);

/// Only the current view commits or delivers.
pub(crate) const FENCE: Safeguard = Safeguard("the fence");
/// Only the current lease commits.
#[cfg(test)]
pub(crate) const LEASE: Safeguard = Safeguard("the lease check");
/// Only the current configuration commits.
pub(crate) const BARRIER: Safeguard = Safeguard("the barrier");

#[cfg(test)]
thread_local!(pub(crate) static REMOVED: std::cell::Cell<Option<Safeguard>> = const { std::cell::Cell::new(None) });

impl Safeguard {
    pub(crate) fn holds(self) -> bool {
        #[cfg(test)]
        if REMOVED.get() == Some(self) {
            return false;
        }
        true
    }
}
