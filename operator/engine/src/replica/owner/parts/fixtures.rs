//! Values that the tests of several parts need.

use std::sync::Arc;

use jiff::Timestamp;
use pawl_core::check::{self, FieldPath, Problems};
use pawl_core::run::{Caller, FrameId, Origin, StartOptions};
use pawl_protocol::{Nonce, RunId};
use serde_json::json;
use uuid::Uuid;

use super::context::Context;
use super::resident::Resident;
use crate::replica::machine::Machine;
use crate::types::catalog::StoredPlan;
use crate::types::ids::{PlanId, ShardAssignment, TenantId};
use crate::types::settings::Settings;

pub const TENANT: TenantId = TenantId(1);
pub const NOW: Timestamp = Timestamp::UNIX_EPOCH;

pub fn run_id(number: u64) -> RunId {
    RunId(Uuid::from_u128(number.into()))
}

pub fn caller(number: u64) -> Caller {
    Caller {
        name: "parent".into(),
        run: run_id(number),
        frame: FrameId(0),
        call: Nonce(number),
    }
}

pub fn only_owner() -> ShardAssignment {
    ShardAssignment {
        slots: 1,
        ..ShardAssignment::default()
    }
}

pub fn context() -> Context {
    let rng = fastrand::Rng::with_seed(1);
    Context::new(
        Settings::new("test"),
        Arc::default(),
        only_owner(),
        Arc::default(),
        NOW,
        rng,
    )
}

/// A plan with one activity on the queue `q`.
pub fn template() -> StoredPlan {
    let steps = json!({"steps": [{"name": "a", "activity": {"queue": "q", "type": "t"}}]});
    let definition = serde_json::from_value(steps).unwrap();
    let plan = check::definition(
        &definition,
        &FieldPath::default(),
        |_, _, _| {},
        &mut Problems::default(),
    );
    StoredPlan {
        id: PlanId(Uuid::nil()),
        plan: Arc::new(plan.unwrap()),
    }
}

/// A run that has just started, and has one ready task on the queue `q`.
pub fn new_run(id: RunId, name: &str) -> Resident {
    let origin = Origin {
        id,
        name: name.into(),
        ..Origin::default()
    };
    let options = StartOptions {
        origin,
        ..StartOptions::default()
    };
    let started = Machine::start(
        template().plan,
        options,
        NOW,
        &mut fastrand::Rng::with_seed(1),
    );
    let (machine, output) = started.ok().unwrap();
    let mut resident = Resident::started(machine, TENANT.name(name), PlanId(Uuid::nil()), NOW);
    resident.add_events(NOW, output.events);
    resident
}
