//! The table as an OpenAPI document.

use pawl_protocol::{ApiError, AttemptId, flatten_enum, limits};
use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value, json};

use super::content::json_content;
use super::route::Route;

pub(super) fn document(table: &[Route]) -> Value {
    let settings = SchemaSettings::draft2020_12()
        .with(|settings| settings.definitions_path = "/components/schemas".into());
    let mut schemas = settings
        .with_transform(RecursiveTransform(flatten_enum))
        .into_generator();
    let mut paths = json!({});
    for route in table {
        let heading = &route.heading;
        paths[heading.template()][heading.method.as_str().to_lowercase()] =
            operation(route, &mut schemas);
    }
    let refusal = json!({"description": "Why it was not done.", "content": json_content::<ApiError>(&mut schemas)});
    json!({
        "openapi": "3.1.0",
        "info": {"title": "Pawl", "version": env!("CARGO_PKG_VERSION")},
        // `pawl dev` asks for no credential.
        "security": [{"token": []}, {"certificate": []}, {}],
        "paths": paths,
        "components": {
            "schemas": schemas.take_definitions(true),
            "responses": {"Refusal": refusal},
            "securitySchemes": {
                "token": {"type": "http", "scheme": "bearer", "description": "A Kubernetes token, or a queue's key."},
                "certificate": {"type": "mutualTLS", "description": "A client certificate of the cluster's."},
            },
        },
    })
}

fn operation(
    Route {
        heading, describe, ..
    }: &Route,
    schemas: &mut SchemaGenerator,
) -> Value {
    let template = heading.template();
    let names = template
        .split('/')
        .filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
    let parameters = names.map(|name| {
        let schema = match name {
            "set" => schemas.subschema_for::<AttemptId>().to_value(),
            "file" => json!({"type": "string", "minLength": 1}),
            _ => json!({"type": "string", "pattern": "^[A-Za-z0-9][A-Za-z0-9_.:-]*$", "maxLength": limits::NAME}),
        };
        json!({"name": name, "in": "path", "required": true, "schema": schema})
    });
    let words = heading
        .summary
        .split(' ')
        .filter(|word| !matches!(*word, "a" | "an" | "the"));
    let refusal = json!({"$ref": "#/components/responses/Refusal"});
    let mut operation = json!({
        "operationId": words.map(|word| word.trim_end_matches("'s").to_lowercase()).collect::<Vec<_>>().join("_"),
        "summary": heading.summary,
        "description": format!("RBAC must allow `{}` in `pawl.dev`.", heading.right),
        "tags": [heading.right.resource],
        "parameters": parameters.collect::<Vec<_>>(),
        "responses": {"200": {"description": "It was done."}, "4XX": refusal, "503": refusal},
    });
    describe(&mut operation, schemas);
    operation
}
