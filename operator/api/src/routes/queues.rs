//! The calls about queues and files.

use axum::body::Body;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_LENGTH, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::response::IntoResponse;
use futures::{Stream, TryStreamExt};
use pawl_engine::{Download, Name};
use pawl_protocol::{AttemptId, Code, FilePointer, Refusal, limits};

use super::call::{Answer, Answered, Call, ok};
use crate::identity::Access;

impl Call {
    /// The queue in the path, if the caller may serve it, and the one attempt that the caller may have.
    async fn served_queue(&mut self) -> Result<(Name, Option<AttemptId>), Refusal> {
        let queue = self.parameter("name").unwrap_or_default();
        let access = Access::to_serve(self.parameter("namespace").unwrap_or_default(), queue);
        let admitted = self.api.gate.admit(&self.api.engine, &self.parts, access).await?;
        Ok((admitted.tenant.name(queue), admitted.claim))
    }

    fn file(&self) -> Result<FilePointer, Refusal> {
        let set = self.parameter("set").unwrap_or_default().parse().map_err(|why: &str| Code::Invalid.because(why))?;
        let name = self.parameter("file").unwrap_or_default().to_owned();
        FilePointer::check_name(&name).map(|()| FilePointer { set, name }).map_err(|why| Code::Invalid.because(why))
    }

    async fn attempt_file(&mut self) -> Result<(Name, FilePointer), Refusal> {
        let ((queue, claim), file) = (self.served_queue().await?, self.file()?);
        if claim.is_some_and(|claim| claim != file.set) {
            return Err(Code::Forbidden.because("a task pod's credential opens its own attempt only"));
        }
        Ok((queue, file))
    }

    fn bytes(&mut self) -> impl Stream<Item = std::io::Result<axum::body::Bytes>> + use<> {
        std::mem::take(&mut self.body).into_data_stream().map_err(std::io::Error::other)
    }
}

/// Whatever a file holds, a browser is not to show it as a page.
fn send((size, bytes): Download) -> Answered {
    let headers = [
        (CONTENT_TYPE, "application/octet-stream"),
        (CONTENT_DISPOSITION, "attachment"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    Ok(Answer((headers, [(CONTENT_LENGTH, size)], Body::from_stream(bytes)).into_response()))
}

pub(super) async fn exchange(mut call: Call) -> Answered {
    let (queue, claim) = call.served_queue().await?;
    let request = call.json(limits::EXCHANGE).await?;
    ok(call.api.engine.exchange(queue, claim, request).await?)
}

pub(super) async fn load(mut call: Call) -> Answered {
    let queue = call.admit("get", "taskqueues", None).await?.tenant.name(call.parameter("name").unwrap_or_default());
    ok(call.api.engine.loads(Some(queue)).await?.pop().map(|(_, load)| load))
}

pub(super) async fn get_attempt_file(mut call: Call) -> Answered {
    let (queue, file) = call.attempt_file().await?;
    send(call.api.engine.get_attempt_file(&queue, file.set, &file.name).await?)
}

pub(super) async fn put_attempt_file(mut call: Call) -> Answered {
    let ((queue, file), bytes) = (call.attempt_file().await?, call.bytes());
    ok(call.api.engine.put_attempt_file(&queue, file, bytes).await?)
}

pub(super) async fn upload(mut call: Call) -> Answered {
    // The router wants one name for a place in a path, and in this call that place holds the file's name.
    let (tenant, bytes) = (call.admit("create", "files", None).await?.tenant, call.bytes());
    ok(call.api.engine.upload(tenant, call.parameter("set").unwrap_or_default(), bytes).await?)
}

pub(super) async fn download(mut call: Call) -> Answered {
    let tenant = call.admit("get", "files", None).await?.tenant;
    send(call.api.engine.download(tenant, &call.file()?).await?)
}
