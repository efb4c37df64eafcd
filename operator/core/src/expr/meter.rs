//! The budget of work and memory that each expression gets.
//!
//! A unit is one operation, one value that is made or visited, or 16 bytes of text. The count is
//! per thread, so that a run's turn can add up what its expressions have spent.

use std::cell::Cell;

const BUDGET: u64 = 2_000_000;

thread_local! {
    static SPENT: Cell<u64> = const { Cell::new(0) };
    static CEILING: Cell<u64> = const { Cell::new(u64::MAX) };
}

/// Returns the units that this thread has spent since it started.
pub(crate) fn spent() -> u64 {
    SPENT.get()
}

/// Runs one expression under the budget. An expression that exceeds the budget fails, even if `||`
/// absorbed the error.
pub(super) fn run<T>(evaluate: impl FnOnce() -> T) -> Result<T, String> {
    CEILING.set(SPENT.get() + BUDGET);
    let result = evaluate();
    if SPENT.get() > CEILING.replace(u64::MAX) {
        Err(exhausted())
    } else {
        Ok(result)
    }
}

pub(super) fn charge(units: usize) -> Result<(), String> {
    SPENT.set(SPENT.get() + (units as u64).min(BUDGET + 1));
    if SPENT.get() > CEILING.get() {
        Err(exhausted())
    } else {
        Ok(())
    }
}

pub(super) fn charge_text(bytes: usize) -> Result<(), String> {
    charge(bytes / 16)
}

fn exhausted() -> String {
    format!("over the limit of {BUDGET} units of work for one expression")
}
