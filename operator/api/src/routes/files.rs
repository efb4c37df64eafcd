//! The handlers for files.

use pawl_protocol::{ApiError, Code, FilePointer};

use super::authorized::TenantRequest;
use super::content::{Download, Json, JsonResult, Upload};

/// Returns the file that the path names. A task pod can name only its own attempt's files.
fn file_in_path(request: &TenantRequest) -> Result<FilePointer, ApiError> {
    let set = request
        .parameter("set")
        .parse()
        .map_err(|why: &str| Code::Invalid.with_message(why))?;
    let name = request.parameter("file").to_owned();
    FilePointer::check_name(&name).map_err(|why| Code::Invalid.with_message(why))?;
    if request.claim.is_some_and(|claim| claim != set) {
        return Err(
            Code::Forbidden.with_message("a task pod's credential opens its own attempt only")
        );
    }
    Ok(FilePointer { set, name })
}

pub(super) async fn upload(request: TenantRequest, upload: Upload) -> JsonResult<FilePointer> {
    request
        .engine()
        .files()
        .upload(request.tenant, request.parameter("file"), upload.bytes())
        .await
        .map(Json)
}

pub(super) async fn download(request: TenantRequest, (): ()) -> Result<Download, ApiError> {
    request
        .engine()
        .files()
        .download(request.tenant, &file_in_path(&request)?)
        .await
        .map(Download)
}

pub(super) async fn read(request: TenantRequest, (): ()) -> Result<Download, ApiError> {
    let file = file_in_path(&request)?;
    request
        .engine()
        .files()
        .get_attempt_file(&request.name(), file.set, &file.name)
        .await
        .map(Download)
}

pub(super) async fn store(request: TenantRequest, upload: Upload) -> JsonResult<()> {
    request
        .engine()
        .files()
        .put_attempt_file(&request.name(), file_in_path(&request)?, upload.bytes())
        .await
        .map(Json)
}
