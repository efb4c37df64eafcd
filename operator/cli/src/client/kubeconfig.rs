//! Finds the cluster to talk to.

use anyhow::{Context, Result};
use kube::Config;
use kube::config::KubeConfigOptions;

use crate::options::Target;

pub(crate) async fn load(target: &Target) -> Result<Config> {
    let Some(context) = &target.context else {
        return Config::infer().await.ok().context(
            "found no cluster: set KUBECONFIG. With none, `pawl run --local` runs files, and the \
             other commands take the address of `pawl dev` in --server or PAWL_SERVER",
        );
    };
    let options = KubeConfigOptions {
        context: Some(context.clone()),
        ..Default::default()
    };
    Ok(Config::from_kubeconfig(&options).await?)
}
