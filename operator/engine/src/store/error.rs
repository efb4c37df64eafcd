//! The errors of the database.

use pawl_protocol::{ApiError, Code};
use sqlx::migrate::MigrateError;

use crate::types::codec::DecodeError;

/// A failure to use the database.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error("the database URL is not valid")]
    Url(#[source] sqlx::Error),
    #[error("failed to connect to the database")]
    Connect(#[source] sqlx::Error),
    #[error(
        "the database was written by a newer Pawl (schema {0}); run that version or a later one"
    )]
    Newer(i64),
    #[error("failed to migrate the database")]
    Migrate(#[source] MigrateError),
    #[error("a database query failed: {0}")]
    Query(#[from] sqlx::Error),
    #[error("the connection to the database was lost")]
    ConnectionLost,
    #[error("stored data cannot be read: {0}")]
    Format(String),
    #[error("failed to listen for other replicas")]
    Listen(#[source] Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// Returns true if trying again may help.
    pub fn is_transient(&self) -> bool {
        matches!(
            self,
            Self::Connect(_) | Self::Query(_) | Self::ConnectionLost
        )
    }

    /// The SQLSTATE, if the database has answered.
    pub(crate) fn code(&self) -> Option<String> {
        let Self::Query(error) = self else {
            return None;
        };
        Some(error.as_database_error()?.code()?.into_owned())
    }
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        Code::Unavailable.with_message(error.to_string())
    }
}

impl From<DecodeError> for Error {
    fn from(error: DecodeError) -> Self {
        Self::Format(error.0)
    }
}
