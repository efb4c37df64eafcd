use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use uuid::Uuid;

/// The id of a run. Names are reused, but ids never are. Ids sort by their time of creation.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct RunId(pub Uuid);

impl RunId {
    /// Returns the generated name of a run that was given no name. The name contains the id, so the
    /// run needs no entry in the name index.
    pub fn generated_name(self, template: &str) -> String {
        format!(
            "{}-{}",
            &template[..template.floor_char_boundary(200)],
            self.0.simple()
        )
    }

    /// Returns the id in `name`, if the name has the form of a [generated
    /// name](Self::generated_name).
    pub fn from_generated_name(name: &str) -> Option<Self> {
        Uuid::try_parse(name.rsplit_once('-')?.1).ok().map(Self)
    }
}

impl fmt::Display for RunId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The random part of an [`AttemptId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Nonce(pub u64);

/// The id of one attempt at one task. Workers treat the id as an opaque string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AttemptId {
    /// The run that the task belongs to.
    pub run: RunId,
    /// Distinguishes this attempt from the run's other attempts.
    pub nonce: Nonce,
}

impl AttemptId {
    /// The length of the id as text.
    pub const LENGTH: usize = 48;

    /// Returns the suffix of the name of a pod that is created for this attempt.
    pub fn pod_suffix(self) -> String {
        format!("-{:016x}", self.nonce.0)
    }
}

impl fmt::Display for AttemptId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}{}", self.nonce.0, self.run.0.simple())
    }
}

impl FromStr for AttemptId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parsed = text.split_at_checked(16).and_then(|(nonce, run)| {
            Some(Self {
                run: RunId(Uuid::try_parse(run).ok()?),
                nonce: Nonce(u64::from_str_radix(nonce, 16).ok()?),
            })
        });
        parsed.ok_or("not an attempt id")
    }
}

impl Serialize for AttemptId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for AttemptId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(serde::de::Error::custom)
    }
}

/// One worker process, as `HOST/RANDOM`. A restarted process is another worker.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct WorkerId(pub Arc<str>);

/// The protocol that a worker speaks, which decides how the engine tells that it is alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorkerKind {
    /// A worker that calls the exchange itself, and lists its attempts in every request.
    Native,
    /// One poll of a Temporal SDK. It gets at most one task, and is silent while it works unless
    /// the activity sends heartbeats.
    TemporalSdk,
}

/// The stored form of [`WorkerKind::TemporalSdk`]. Histories and task tokens hold only a worker's
/// id, so the kind is encoded in the id, and this suffix must never change.
const TEMPORAL_SDK_SUFFIX: &str = "/temporal";

impl WorkerId {
    /// Generates the id of a new worker on `host`.
    pub fn generate(host: &str, kind: WorkerKind) -> Self {
        let random = Uuid::new_v4().as_u64_pair().1 >> 16;
        let suffix = match kind {
            WorkerKind::Native => "",
            WorkerKind::TemporalSdk => TEMPORAL_SDK_SUFFIX,
        };
        Self(format!("{host}/{random:012x}{suffix}").into())
    }

    /// Returns the worker's kind.
    pub fn kind(&self) -> WorkerKind {
        if self.0.ends_with(TEMPORAL_SDK_SUFFIX) {
            WorkerKind::TemporalSdk
        } else {
            WorkerKind::Native
        }
    }

    /// Returns true if the worker is the pod that was created for `attempt`.
    pub fn is_pod_of(&self, attempt: AttemptId) -> bool {
        self.host().ends_with(&attempt.pod_suffix())
    }

    /// Returns the pod or machine that the worker runs on.
    pub fn host(&self) -> &str {
        self.0.split_once('/').map_or(&self.0, |(host, _)| host)
    }
}

/// The identity of a database. The token keeps a worker's results out of any other installation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ServerToken(pub Uuid);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_default_name_carries_its_id() {
        let id = RunId(Uuid::now_v7());
        assert_eq!(
            RunId::from_generated_name(&id.generated_name("night-job")),
            Some(id)
        );
        assert_eq!(RunId::from_generated_name("order-1042"), None);
    }

    #[test]
    fn an_attempt_id_survives_as_text() {
        let attempt = AttemptId {
            run: RunId(Uuid::now_v7()),
            nonce: Nonce(7),
        };
        assert_eq!(attempt.to_string().parse(), Ok(attempt));
        assert!("ééééééééé".parse::<AttemptId>().is_err());
    }

    #[test]
    fn a_stored_worker_id_keeps_its_kind() {
        let kind = |id: &str| WorkerId(id.into()).kind();
        assert_eq!(kind("pod/0123456789ab"), WorkerKind::Native);
        assert_eq!(kind("pod/0123456789ab/temporal"), WorkerKind::TemporalSdk);
        for kind in [WorkerKind::Native, WorkerKind::TemporalSdk] {
            let id = WorkerId::generate("pod", kind);
            assert_eq!((id.host(), id.kind()), ("pod", kind));
        }
    }
}
