//! The calls about files.

use pawl_protocol::{ApiError, Code, FilePointer};

use super::call::Call;
use super::content::{Answered, Download, Json, Upload};

impl Call {
    /// The file in the path, unless it is that of an attempt which the caller may not have.
    fn file(&self) -> Result<FilePointer, ApiError> {
        let set = self
            .parameter("set")
            .parse()
            .map_err(|why: &str| Code::Invalid.with_message(why))?;
        let name = self.parameter("file").to_owned();
        FilePointer::check_name(&name).map_err(|why| Code::Invalid.with_message(why))?;
        if self.claim.is_some_and(|claim| claim != set) {
            return Err(
                Code::Forbidden.with_message("a task pod's credential opens its own attempt only")
            );
        }
        Ok(FilePointer { set, name })
    }
}

pub(super) async fn upload(call: Call, upload: Upload) -> Answered<FilePointer> {
    call.engine()
        .upload(call.tenant, call.parameter("file"), upload.bytes())
        .await
        .map(Json)
}

pub(super) async fn download(call: Call, (): ()) -> Result<Download, ApiError> {
    call.engine()
        .download(call.tenant, &call.file()?)
        .await
        .map(Download)
}

pub(super) async fn read(call: Call, (): ()) -> Result<Download, ApiError> {
    let file = call.file()?;
    call.engine()
        .get_attempt_file(&call.name(), file.set, &file.name)
        .await
        .map(Download)
}

pub(super) async fn store(call: Call, upload: Upload) -> Answered<()> {
    call.engine()
        .put_attempt_file(&call.name(), call.file()?, upload.bytes())
        .await
        .map(Json)
}
