//! Generates the OpenAPI document from the route table.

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
        let spec = &route.spec;
        paths[spec.template()][spec.method.as_str().to_lowercase()] =
            operation(route, &mut schemas);
    }
    let error = json!({
        "description": "Why it was not done.",
        "content": json_content::<ApiError>(&mut schemas),
    });
    json!({
        "openapi": "3.1.0",
        "info": {"title": "Pawl", "version": env!("CARGO_PKG_VERSION")},
        // `pawl dev` asks for no credential.
        "security": [{"token": []}, {"certificate": []}, {}],
        "paths": paths,
        "components": {
            "schemas": schemas.take_definitions(true),
            "responses": {"Refusal": error},
            "securitySchemes": {
                "token": {
                    "type": "http",
                    "scheme": "bearer",
                    "description": "A Kubernetes token, or a queue's key.",
                },
                "certificate": {
                    "type": "mutualTLS",
                    "description": "A client certificate of the cluster's.",
                },
            },
        },
    })
}

fn operation(Route { spec, describe, .. }: &Route, schemas: &mut SchemaGenerator) -> Value {
    let template = spec.template();
    let names = template
        .split('/')
        .filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
    let parameters = names.map(|name| {
        let schema = match name {
            "set" => schemas.subschema_for::<AttemptId>().to_value(),
            "file" => json!({"type": "string", "minLength": 1}),
            _ => json!({
                "type": "string",
                "pattern": "^[A-Za-z0-9][A-Za-z0-9_.:-]*$",
                "maxLength": limits::NAME,
            }),
        };
        json!({"name": name, "in": "path", "required": true, "schema": schema})
    });
    let error = json!({"$ref": "#/components/responses/Refusal"});
    let mut operation = json!({
        "operationId": spec.operation_id,
        "summary": spec.summary,
        "description": format!("RBAC must allow `{}` in `pawl.dev`.", spec.right),
        "tags": [spec.right.resource],
        "parameters": parameters.collect::<Vec<_>>(),
        "responses": {"200": {"description": "It was done."}, "4XX": error, "503": error},
    });
    describe(&mut operation, schemas);
    operation
}
