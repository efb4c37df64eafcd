//! `chain` for Restate, with its three steps inline. It listens on the address in its first
//! argument.

use restate_sdk::prelude::*;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

struct Chain;

#[service]
impl Chain {
    #[handler]
    async fn run(&self, context: Context<'_>, mut n: i64) -> Result<i64, HandlerError> {
        for _ in 0..3 {
            n = context.run(|| async move { Ok(n + 1) }).await?;
        }
        Ok(n)
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let address = std::env::args()
        .nth(1)
        .ok_or("give the address to listen on")?
        .parse()?;
    HttpServer::new(Endpoint::builder().bind(Chain).build())
        .listen_and_serve(address)
        .await;
    Ok(())
}
