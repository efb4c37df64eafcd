use std::borrow::Cow;
use std::marker::PhantomData;

use k8s_openapi::NamespaceResourceScope;
use kube::api::ObjectMeta;
use pawl_core::check::{self, FieldPath, Problem, Problems};
use pawl_protocol::{Payload, limits};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::names::{GROUP, VERSION};

/// The `spec` of one kind of resource.
pub trait Spec: JsonSchema + DeserializeOwned + Send + Sync + 'static {
    /// The resource's `kind`.
    const KIND: &str;
    /// The resource's name in URLs.
    const PLURAL: &str;
    /// The resource's short name in `kubectl get`.
    const SHORT: &str;
    /// The columns of `kubectl get`: heading, type and path.
    const COLUMNS: &[(&str, &str, &str)];
    /// The type of the resource's `status`.
    type Status: JsonSchema;
    /// The result of checking a spec that has no errors.
    type Checked: Send + Sync;

    /// Returns the spec's JSON Schema.
    fn schema() -> &'static Value;

    /// Applies the rules that the schema cannot express. `source` is the spec as JSON.
    fn rules(
        self,
        source: &Value,
        path: &FieldPath,
        problems: &mut Problems,
    ) -> Option<Self::Checked>;

    /// Checks a spec, and returns all of its errors if it has any.
    fn check(spec: &Payload) -> Result<Self::Checked, Vec<Problem>> {
        let mut problems = Problems::default();
        Self::review(spec, &mut problems).ok_or_else(|| problems.into_vec())
    }

    /// Adds the errors, warnings and references of a spec to `problems`. There is a result only if
    /// there is no error.
    fn review(spec: &Payload, problems: &mut Problems) -> Option<Self::Checked> {
        let path = FieldPath::of("spec");
        if spec.size() > limits::DEFINITION + 2 * limits::PAYLOAD {
            problems.add(
                &path,
                "is over the limits of 1 MiB for a definition and 2 MiB for a payload",
            );
            return None;
        }
        let source = spec
            .decode::<Value>()
            .map_err(|_| "is over the limit of 127 levels of nesting".to_owned());
        let source = problems.note(&path, source)?;
        let spec = check::conform::<Self>(Self::schema(), source.clone(), &path, problems)?;
        spec.rules(&source, &path, problems)
            .filter(|_| problems.is_empty())
    }
}

/// A resource as the API server stores it. The spec is kept as text, so that one malformed object
/// cannot break the watch of its kind.
#[derive(Deserialize)]
#[serde(bound = "")]
pub struct Object<S> {
    /// The resource's metadata.
    pub metadata: ObjectMeta,
    /// The resource's unchecked spec. Pass the spec to [`Spec::check`].
    #[serde(default)]
    pub spec: Payload,
    /// The resource's status.
    #[serde(default)]
    pub status: Payload,
    #[serde(skip)]
    kind: PhantomData<fn() -> S>,
}

impl<S> Clone for Object<S> {
    fn clone(&self) -> Self {
        Self {
            metadata: self.metadata.clone(),
            spec: self.spec.clone(),
            status: self.status.clone(),
            kind: PhantomData,
        }
    }
}

impl<S: Spec> std::fmt::Debug for Object<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple(S::KIND).field(&self.metadata.name).finish()
    }
}

impl<S: Spec> kube::Resource for Object<S> {
    type DynamicType = ();
    type Scope = NamespaceResourceScope;

    fn kind((): &()) -> Cow<'_, str> {
        S::KIND.into()
    }

    fn group((): &()) -> Cow<'_, str> {
        GROUP.into()
    }

    fn version((): &()) -> Cow<'_, str> {
        VERSION.into()
    }

    fn plural((): &()) -> Cow<'_, str> {
        S::PLURAL.into()
    }

    fn meta(&self) -> &ObjectMeta {
        &self.metadata
    }

    fn meta_mut(&mut self) -> &mut ObjectMeta {
        &mut self.metadata
    }
}

/// Implements [`Spec::schema`], which needs a static of its own for each type.
macro_rules! cached_schema {
    () => {
        fn schema() -> &'static serde_json::Value {
            static SCHEMA: std::sync::OnceLock<serde_json::Value> = std::sync::OnceLock::new();
            SCHEMA.get_or_init(pawl_core::check::schema_of::<Self>)
        }
    };
}
pub(crate) use cached_schema;
