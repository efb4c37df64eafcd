//! Builds one seed's catalog. Every tenant has the same names for its templates, queues, locks and
//! runs.

use std::sync::Arc;

use pawl_core::check::{self, FieldPath, Problems};
use pawl_core::plan::{Plan, digest};
use pawl_protocol::Payload;
use serde_json::Value;

use super::plans::{LIMIT, LIMITED_QUEUE, OPEN_QUEUE, Workload, generate_templates};
use super::trace::trace;
use crate::types::catalog::{Catalog, NamespaceUid, QueueSettings, StoredPlan, Tenant};
use crate::types::codec::encode;
use crate::types::ids::{PlanId, TenantId};

pub(super) fn generate_catalog(rng: &mut fastrand::Rng, workload: Workload) -> Catalog {
    let templates: Vec<_> = generate_templates(rng, workload)
        .into_iter()
        .map(|(name, definition)| (name, compile(definition)))
        .collect();
    let mut catalog = Catalog::default();
    let tenants = match workload {
        Workload::Mixed => rng.i32(1..=3),
        Workload::SharedChildren => 1,
    };
    for id in (1..=tenants).map(TenantId) {
        let tenant = Tenant {
            namespace: format!("namespace-{}", id.0).into(),
            namespace_uid: NamespaceUid {
                cluster: String::new(),
                uid: String::new(),
            },
            folder: Default::default(),
            halted: None,
            is_sealed: false,
        };
        catalog.tenants.insert(id, Arc::new(tenant));
        for (name, plan) in &templates {
            catalog.templates.insert(id.name(*name), plan.clone());
        }
        for (name, concurrency) in [(OPEN_QUEUE, None), (LIMITED_QUEUE, Some(LIMIT as u32))] {
            let settings = QueueSettings {
                concurrency,
                ..QueueSettings::default()
            };
            catalog.queues.insert(id.name(name), Arc::new(settings));
        }
    }
    next_revision(&catalog)
}

/// The catalog after an edit of every queue's `config`, which is always the number of the revision.
pub(super) fn next_revision(catalog: &Catalog) -> Catalog {
    let mut next = catalog.clone();
    next.revision.0 += 1;
    for settings in next.queues.values_mut() {
        Arc::make_mut(settings).config = Payload::of(&next.revision.0);
    }
    next
}

pub(super) fn find_plan(catalog: &Catalog, id: PlanId) -> Arc<Plan> {
    let stored = catalog.templates.values().find(|stored| stored.id == id);
    stored
        .expect("every run starts from a template")
        .plan
        .clone()
}

fn compile(definition: Value) -> StoredPlan {
    trace(format_args!("{definition}"));
    let parsed = serde_json::from_value(definition.clone()).unwrap();
    let mut problems = Problems::default();
    let plan = check::definition(&parsed, &FieldPath::default(), |_, _, _| {}, &mut problems);
    let plan = plan.unwrap_or_else(|| panic!("{:?} in {definition}", problems.into_vec()));
    StoredPlan {
        id: PlanId(digest(&[&encode(&plan)])),
        plan: Arc::new(plan),
    }
}
