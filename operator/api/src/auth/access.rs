//! The attributes of an RBAC check.

use std::fmt;

/// A verb on a resource in the API group `pawl.dev`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Right {
    pub verb: &'static str,
    pub resource: &'static str,
    pub subresource: Option<&'static str>,
}

impl Right {
    pub(crate) const SERVE: Self = Self::new("create", "taskqueues").of("exchange");
    pub(crate) const SIGNAL: Self = Self::new("create", "runs").of("signal");

    pub(crate) const fn new(verb: &'static str, resource: &'static str) -> Self {
        Self {
            verb,
            resource,
            subresource: None,
        }
    }

    pub(crate) const fn of(self, subresource: &'static str) -> Self {
        Self {
            subresource: Some(subresource),
            ..self
        }
    }
}

impl fmt::Display for Right {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.verb, self.resource)?;
        self.subresource
            .map_or(Ok(()), |subresource| write!(f, "/{subresource}"))
    }
}

/// A right, with the namespace and the object that a caller needs it for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Access {
    pub right: Right,
    /// The namespace, which is empty for a check on the whole cluster.
    pub namespace: String,
    /// The object's name, or `None` for a check on every name.
    pub name: Option<String>,
}

impl Access {
    /// Returns the access that a worker of `queue` needs.
    pub(crate) fn to_serve(namespace: &str, queue: &str) -> Self {
        Self {
            right: Right::SERVE,
            namespace: namespace.to_owned(),
            name: Some(queue.to_owned()),
        }
    }
}
