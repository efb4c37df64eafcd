//! The budget of work and memory that each expression gets.
//!
//! A unit is one value, or 16 bytes of text, made or passed to a function. The count is per thread because CEL's
//! functions are plain function pointers.

use std::cell::Cell;

use cel::ExecutionError;
use cel::common::types::{CelBytes, CelList, CelMap, CelOptional, CelString};
use cel::common::value::Val;

const BUDGET: u64 = 2_000_000;

thread_local! {
    static SPENT: Cell<u64> = const { Cell::new(0) };
    static CEILING: Cell<u64> = const { Cell::new(u64::MAX) };
}

/// The units that this thread has ever spent.
pub(crate) fn spent() -> u64 {
    SPENT.get()
}

/// Runs one expression. Going over the budget fails it, even if `||` absorbed the error.
pub(super) fn run<T>(evaluate: impl FnOnce() -> T) -> Result<T, String> {
    CEILING.set(SPENT.get() + BUDGET);
    let result = evaluate();
    if SPENT.get() > CEILING.replace(u64::MAX) {
        return Err(format!("over the limit of {BUDGET} units of work for one expression"));
    }
    Ok(result)
}

pub(super) fn charge(units: usize) -> Result<(), ExecutionError> {
    SPENT.set(SPENT.get() + (units as u64).min(BUDGET + 1));
    if SPENT.get() > CEILING.get() { Err(ExecutionError::Interrupted) } else { Ok(()) }
}

pub(super) fn charge_text(bytes: usize) -> Result<(), ExecutionError> {
    charge(1 + bytes / 16)
}

/// Charges for all of `value`.
pub(super) fn charge_for(value: &dyn Val) -> Result<(), ExecutionError> {
    if let Some(text) = value.downcast_ref::<CelString>() {
        return charge_text(text.len());
    }
    if let Some(bytes) = value.downcast_ref::<CelBytes>() {
        return charge_text(bytes.inner().len());
    }
    if let Some(list) = value.downcast_ref::<CelList>() {
        list.iter().try_for_each(|item| charge_for(item.as_ref()))?;
    } else if let Some(map) = value.downcast_ref::<CelMap>() {
        map.iter().try_for_each(|(key, value)| charge_for(key.inner()).and_then(|()| charge_for(value.as_ref())))?;
    } else if let Some(inner) = value.downcast_ref::<CelOptional>().and_then(CelOptional::inner) {
        charge_for(inner)?;
    }
    charge(1)
}

/// Charges for each turn of `map`, `filter` and their kin.
pub(super) struct Iterations;

impl cel::Interrupt for Iterations {
    fn is_interrupted(&self) -> bool {
        charge(1).is_err()
    }
}
