//! Every call of the API. The router and the OpenAPI document are both made from this.

use axum::http::Method;

use super::route::Route;
use super::{admin, catalog, files, queues, runs};
use crate::access::Right;

pub(super) fn table() -> Vec<Route> {
    let may = Right::new;
    let apply_input = |subresource| may("create", "runs").of(subresource);
    let control = |verb, subresource| may(verb, "installation").of(subresource);
    let (get, post, put) = (
        Route::on(Method::GET),
        Route::on(Method::POST),
        Route::on(Method::PUT),
    );
    let delete = Route::on(Method::DELETE);
    vec![
        post("runs", may("create", "runs"), "Start a template").to(runs::start),
        get("runs", may("list", "runs"), "List runs").to(runs::list),
        get("runs/{name}", may("get", "runs"), "Get a run").to(runs::inspect),
        delete("runs/{name}", may("delete", "runs"), "Delete a run").to(runs::delete),
        get("runs/{name}/steps", may("get", "runs"), "Get a run's steps").to(runs::steps),
        get(
            "runs/{name}/steps/{step}",
            may("get", "runs"),
            "Get a step's executions",
        )
        .to(runs::executions),
        get(
            "runs/{name}/history",
            may("get", "runs"),
            "Get a run's history",
        )
        .to(runs::history),
        get("runs/{name}/logs", may("get", "runs"), "Get a run's logs").to(runs::logs),
        post(
            "runs/{name}/signals/{signal}",
            Right::SIGNAL,
            "Signal a run",
        )
        .to(runs::signal),
        post("runs/{name}/cancel", apply_input("cancel"), "Cancel a run").to(runs::cancel),
        post(
            "runs/{name}/terminate",
            apply_input("terminate"),
            "Terminate a run",
        )
        .to(runs::terminate),
        post("runs/{name}/pause", apply_input("pause"), "Pause a run").to(runs::pause),
        post("runs/{name}/resume", apply_input("resume"), "Resume a run").to(runs::resume),
        post("runs/{name}/retry", apply_input("retry"), "Retry a run").to(runs::retry),
        post(
            "runs/{name}/rollback",
            apply_input("rollback"),
            "Roll back a run",
        )
        .to(runs::rollback),
        get(
            "templates",
            may("list", "workflowtemplates"),
            "List templates",
        )
        .to(catalog::templates),
        get(
            "templates/{name}",
            may("get", "workflowtemplates"),
            "Get a template",
        )
        .to(catalog::template),
        get(
            "schedules",
            may("list", "workflowschedules"),
            "List schedules",
        )
        .to(catalog::schedules),
        post("files/{file}", may("create", "files"), "Upload a file").to(files::upload),
        get(
            "files/{set}/{*file}",
            may("get", "files"),
            "Download a file",
        )
        .to(files::download),
        get("queues", may("list", "taskqueues"), "List queues").to(queues::list),
        get(
            "queues/{name}",
            may("get", "taskqueues"),
            "Get a queue's load",
        )
        .to(queues::load),
        post(
            "queues/{name}/exchange",
            Right::SERVE,
            "Exchange results for tasks",
        )
        .to(queues::exchange),
        get(
            "queues/{name}/attempts/{set}/files/{*file}",
            Right::SERVE,
            "Read an attempt's file",
        )
        .to(files::read),
        put(
            "queues/{name}/attempts/{set}/files/{*file}",
            Right::SERVE,
            "Store an attempt's file",
        )
        .to(files::store),
        post("admin/halt", control("create", "halt"), "Halt a namespace").to(admin::halt),
        post(
            "admin/resume",
            control("create", "resume"),
            "Resume a namespace",
        )
        .to(admin::resume),
        post(
            "admin/verify",
            control("create", "verify"),
            "Verify a namespace",
        )
        .to(admin::verify),
        get(
            "admin/export",
            control("get", "export"),
            "Export a namespace",
        )
        .to(admin::export),
        get("/v1/namespaces", may("list", "runs"), "List namespaces").to(admin::namespaces),
        get(
            "/v1/admin/status",
            may("get", "installation"),
            "Get the installation",
        )
        .to(admin::status),
        post(
            "/v1/admin/halt",
            control("create", "halt"),
            "Halt the installation",
        )
        .to(admin::halt),
        post(
            "/v1/admin/resume",
            control("create", "resume"),
            "Resume the installation",
        )
        .to(admin::resume),
        post(
            "/v1/admin/verify",
            control("create", "verify"),
            "Verify the installation",
        )
        .to(admin::verify),
        get(
            "/v1/admin/export",
            control("get", "export"),
            "Export the installation",
        )
        .to(admin::export),
        post(
            "/v1/admin/import",
            control("create", "import"),
            "Import an export",
        )
        .to(admin::import),
        post(
            "/v1/admin/restore",
            control("create", "restore"),
            "Declare a restore",
        )
        .to(admin::restore),
        post(
            "/v1/admin/promote",
            control("create", "promote"),
            "Promote a site",
        )
        .to(admin::promote),
    ]
}
