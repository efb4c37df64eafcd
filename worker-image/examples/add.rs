//! A complete worker, which finds its queue by `PAWL_SERVER`, `PAWL_NAMESPACE` and `PAWL_QUEUE`.

use pawl_worker::{Failure, Worker};

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .init();
    let add = async |n: i64, _attempt| {
        n.checked_add(1)
            .ok_or_else(|| Failure::fatal("Overflow", "too large to add 1 to"))
    };
    Ok(Worker::from_env()?.activity("add", add).run().await?)
}
