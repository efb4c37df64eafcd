//! The API's schemas: the form that client generators need, and what a request that breaks them is
//! told.

use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn every_enum_is_a_plain_list_of_strings() {
    let folder = Folder::new();
    let dev = folder.dev(&template("t", WAITING));
    let (_, document) = dev.get("../../../openapi.json").await.unwrap();
    let schemas = &document["components"]["schemas"];
    let phases = json!([
        "Pending",
        "Running",
        "Succeeded",
        "Failed",
        "Cancelled",
        "Terminated",
        "Skipped"
    ]);
    assert_eq!(
        (&schemas["Phase"]["type"], &schemas["Phase"]["enum"]),
        (&json!("string"), &phases)
    );
    assert!(
        schemas["Phase"]["description"]
            .as_str()
            .unwrap()
            .contains("\n- `Pending`: ")
    );
    let parameters = document["paths"]["/v1/namespaces/{namespace}/runs"]["get"]["parameters"]
        .as_array()
        .unwrap();
    let phase = parameters
        .iter()
        .find(|parameter| parameter["name"] == "phase")
        .unwrap();
    assert_eq!(phase["schema"]["$ref"], "#/components/schemas/Phase");
    assert!(
        !document.to_string().contains("\"const\":"),
        "an enum is written as a choice of constants"
    );
}

#[tokio::test]
async fn a_request_of_the_wrong_shape_is_told_the_field_and_the_cause() {
    let folder = Folder::new();
    let dev = folder.dev(&template("t", WAITING));
    for (body, message) in [
        (json!("t"), "body: expected a map, got \"t\""),
        (json!({}), "body.template: is required"),
        (
            json!({"templat": "t"}),
            "body.templat: unknown field `templat`; did you mean `template`?",
        ),
        (
            json!({"template": "t", "labels": [1]}),
            "body.labels: expected a map, got a list",
        ),
    ] {
        assert_eq!(
            dev.post("runs", body).await.unwrap(),
            (400, json!({"code": "Invalid", "message": message}))
        );
    }
    for (query, phrase) in [
        ("limit=x&search=1", "query.limit: expected a whole number"),
        ("limit=5&phase=Runing", "did you mean `Running`?"),
        (
            "since=soon",
            "the query is not what this call takes: since: ",
        ),
    ] {
        let (status, error) = dev.get(&format!("runs?{query}")).await.unwrap();
        assert!(
            status == 400 && error["message"].as_str().unwrap().contains(phrase),
            "{error}"
        );
    }
}
