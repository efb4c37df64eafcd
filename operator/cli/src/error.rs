//! Errors that several commands return, with their hints and exit codes.

use std::process::ExitCode;

use pawl_protocol::{ApiError, Code, Reason};

/// An error that the user's input caused.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadInput(String);

pub(crate) fn bad_input(message: impl Into<String>) -> anyhow::Error {
    BadInput(message.into()).into()
}

pub(crate) fn already_ran(name: &str) -> anyhow::Error {
    bad_input(format!(
        "{name} has already run with another definition or input; give it a new name, or set \
         `onChange: Rerun`"
    ))
}

/// Returns 2 if the user's input caused `error`, and otherwise 1.
pub(crate) fn exit_code(error: &anyhow::Error) -> ExitCode {
    let is_rejected_input = error.downcast_ref::<ApiError>().is_some_and(|error| {
        matches!(
            error.code,
            Code::Invalid | Code::NotFound | Code::Conflict | Code::TooLarge
        )
    });
    if error.is::<BadInput>() || error.is::<pawl_postgres::BadFolder>() || is_rejected_input {
        ExitCode::from(2)
    } else {
        ExitCode::FAILURE
    }
}

/// Returns advice on what to do about an error of the API.
pub(crate) fn hint(error: &ApiError) -> Option<String> {
    let hint = match (error.reason, error.code) {
        (Some(Reason::RunNotFound), _) => {
            return error
                .name
                .as_ref()
                .map(|name| format!("`pawl list -A --search {name}` looks in every namespace"));
        }
        (Some(Reason::TemplateNotFound), _) => {
            "`kubectl get workflowtemplates` shows which there are, and why one is not Ready; \
             `pawl dev` has those in its files"
        }
        (Some(Reason::NameInUse), _) => "give the new run another --name",
        (Some(Reason::MissingRight), _) => {
            "ask for a role that allows it: pawl-viewer, pawl-signaller, pawl-starter, \
             pawl-author or pawl-admin"
        }
        (_, Code::Unauthenticated) => {
            "log in to the cluster again, or with --server set PAWL_TOKEN"
        }
        _ => return None,
    };
    Some(hint.to_owned())
}
