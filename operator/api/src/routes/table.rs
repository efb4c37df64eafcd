//! The route table, from which both the router and the OpenAPI document are built.

use axum::http::Method;

use super::route::{Endpoint, Route};
use super::{admin, catalog, files, queues, runs};
use crate::auth::access::Right;

pub(super) fn table() -> Vec<Route> {
    let right = Right::new;
    let on_run = |subresource| right("create", "runs").of(subresource);
    let on_installation = |verb, subresource| right(verb, "installation").of(subresource);
    let get = Endpoint::with_method(Method::GET);
    let post = Endpoint::with_method(Method::POST);
    let put = Endpoint::with_method(Method::PUT);
    let delete = Endpoint::with_method(Method::DELETE);
    vec![
        post("runs", right("create", "runs")).operation(
            "start_template",
            "Start a template",
            runs::start,
        ),
        get("runs", right("list", "runs")).operation("list_runs", "List runs", runs::list),
        get("runs/{name}", right("get", "runs")).operation("get_run", "Get a run", runs::inspect),
        delete("runs/{name}", right("delete", "runs")).operation(
            "delete_run",
            "Delete a run",
            runs::delete,
        ),
        get("runs/{name}/steps", right("get", "runs")).operation(
            "get_run_steps",
            "Get a run's steps",
            runs::steps,
        ),
        get("runs/{name}/steps/{step}", right("get", "runs")).operation(
            "get_step_executions",
            "Get a step's executions",
            runs::executions,
        ),
        get("runs/{name}/history", right("get", "runs")).operation(
            "get_run_history",
            "Get a run's history",
            runs::history,
        ),
        get("runs/{name}/logs", right("get", "runs")).operation(
            "get_run_logs",
            "Get a run's logs",
            runs::logs,
        ),
        post("runs/{name}/signals/{signal}", Right::SIGNAL).operation(
            "signal_run",
            "Signal a run",
            runs::signal,
        ),
        post("runs/{name}/cancel", on_run("cancel")).operation(
            "cancel_run",
            "Cancel a run",
            runs::cancel,
        ),
        post("runs/{name}/terminate", on_run("terminate")).operation(
            "terminate_run",
            "Terminate a run",
            runs::terminate,
        ),
        post("runs/{name}/pause", on_run("pause")).operation(
            "pause_run",
            "Pause a run",
            runs::pause,
        ),
        post("runs/{name}/resume", on_run("resume")).operation(
            "resume_run",
            "Resume a run",
            runs::resume,
        ),
        post("runs/{name}/retry", on_run("retry")).operation(
            "retry_run",
            "Retry a run",
            runs::retry,
        ),
        post("runs/{name}/rollback", on_run("rollback")).operation(
            "roll_back_run",
            "Roll back a run",
            runs::rollback,
        ),
        get("templates", right("list", "workflowtemplates")).operation(
            "list_templates",
            "List templates",
            catalog::templates,
        ),
        get("templates/{name}", right("get", "workflowtemplates")).operation(
            "get_template",
            "Get a template",
            catalog::template,
        ),
        get("schedules", right("list", "workflowschedules")).operation(
            "list_schedules",
            "List schedules",
            catalog::schedules,
        ),
        post("files/{file}", right("create", "files")).operation(
            "upload_file",
            "Upload a file",
            files::upload,
        ),
        get("files/{set}/{*file}", right("get", "files")).operation(
            "download_file",
            "Download a file",
            files::download,
        ),
        get("queues", right("list", "taskqueues")).operation(
            "list_queues",
            "List queues",
            queues::list,
        ),
        get("queues/{name}", right("get", "taskqueues")).operation(
            "get_queue_load",
            "Get a queue's load",
            queues::load,
        ),
        post("queues/{name}/exchange", Right::SERVE).operation(
            "exchange_results_for_tasks",
            "Exchange results for tasks",
            queues::exchange,
        ),
        get("queues/{name}/attempts/{set}/files/{*file}", Right::SERVE).operation(
            "read_attempt_file",
            "Read an attempt's file",
            files::read,
        ),
        put("queues/{name}/attempts/{set}/files/{*file}", Right::SERVE).operation(
            "store_attempt_file",
            "Store an attempt's file",
            files::store,
        ),
        post("admin/halt", on_installation("create", "halt")).operation(
            "halt_namespace",
            "Halt a namespace",
            admin::halt,
        ),
        post("admin/resume", on_installation("create", "resume")).operation(
            "resume_namespace",
            "Resume a namespace",
            admin::resume,
        ),
        post("admin/verify", on_installation("create", "verify")).operation(
            "verify_namespace",
            "Verify a namespace",
            admin::verify,
        ),
        get("admin/export", on_installation("get", "export")).operation(
            "export_namespace",
            "Export a namespace",
            admin::export,
        ),
        get("/v1/namespaces", right("list", "runs")).operation(
            "list_namespaces",
            "List namespaces",
            admin::namespaces,
        ),
        get("/v1/admin/status", right("get", "installation")).operation(
            "get_installation",
            "Get the installation",
            admin::status,
        ),
        post("/v1/admin/halt", on_installation("create", "halt")).operation(
            "halt_installation",
            "Halt the installation",
            admin::halt,
        ),
        post("/v1/admin/resume", on_installation("create", "resume")).operation(
            "resume_installation",
            "Resume the installation",
            admin::resume,
        ),
        post("/v1/admin/verify", on_installation("create", "verify")).operation(
            "verify_installation",
            "Verify the installation",
            admin::verify,
        ),
        get("/v1/admin/export", on_installation("get", "export")).operation(
            "export_installation",
            "Export the installation",
            admin::export,
        ),
        post("/v1/admin/import", on_installation("create", "import")).operation(
            "import_export",
            "Import an export",
            admin::import,
        ),
        post("/v1/admin/restore", on_installation("create", "restore")).operation(
            "declare_restore",
            "Declare a restore",
            admin::restore,
        ),
        post("/v1/admin/promote", on_installation("create", "promote")).operation(
            "promote_site",
            "Promote a site",
            admin::promote,
        ),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Generated clients name their methods after these ids, so a released id must never change.
    const RELEASED: &str = "\
        start_template POST runs
        list_runs GET runs
        get_run GET runs/{name}
        delete_run DELETE runs/{name}
        get_run_steps GET runs/{name}/steps
        get_step_executions GET runs/{name}/steps/{step}
        get_run_history GET runs/{name}/history
        get_run_logs GET runs/{name}/logs
        signal_run POST runs/{name}/signals/{signal}
        cancel_run POST runs/{name}/cancel
        terminate_run POST runs/{name}/terminate
        pause_run POST runs/{name}/pause
        resume_run POST runs/{name}/resume
        retry_run POST runs/{name}/retry
        roll_back_run POST runs/{name}/rollback
        list_templates GET templates
        get_template GET templates/{name}
        list_schedules GET schedules
        upload_file POST files/{file}
        download_file GET files/{set}/{*file}
        list_queues GET queues
        get_queue_load GET queues/{name}
        exchange_results_for_tasks POST queues/{name}/exchange
        read_attempt_file GET queues/{name}/attempts/{set}/files/{*file}
        store_attempt_file PUT queues/{name}/attempts/{set}/files/{*file}
        halt_namespace POST admin/halt
        resume_namespace POST admin/resume
        verify_namespace POST admin/verify
        export_namespace GET admin/export
        list_namespaces GET /v1/namespaces
        get_installation GET /v1/admin/status
        halt_installation POST /v1/admin/halt
        resume_installation POST /v1/admin/resume
        verify_installation POST /v1/admin/verify
        export_installation GET /v1/admin/export
        import_export POST /v1/admin/import
        declare_restore POST /v1/admin/restore
        promote_site POST /v1/admin/promote";

    #[test]
    fn operation_ids_are_unique_and_stay_with_their_routes() {
        let row = |Route { spec, .. }: &Route| {
            let path = spec.path.trim_start_matches("/v1/namespaces/{namespace}/");
            format!("{} {} {path}", spec.operation_id, spec.method)
        };
        let table = table();
        let rows: Vec<_> = table.iter().map(row).collect();
        for released in RELEASED.lines().map(str::trim) {
            assert!(rows.iter().any(|row| row == released), "{released}");
        }
        let ids: std::collections::BTreeSet<_> =
            table.iter().map(|route| route.spec.operation_id).collect();
        assert_eq!(ids.len(), table.len());
    }
}
