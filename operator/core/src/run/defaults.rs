//! Leaves fields that have their default value out of stored JSON.

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
