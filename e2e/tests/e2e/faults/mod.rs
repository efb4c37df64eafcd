//! Three replicas, and Postgres with a synchronous standby, under load and every fault in turn. It
//! is judged only by what callers and workers have seen for themselves.
//!
//! `PAWL_FAULTS` and `PAWL_RUNS` say how many of each there must be.

mod installation;

use std::time::{Duration, Instant};

use self::installation::{FAULTS, Installation};
use crate::load::{self, Load};

fn wanted(name: &str, otherwise: usize) -> usize {
    std::env::var(name).map_or(otherwise, |number| number.parse().unwrap())
}

#[tokio::test(flavor = "multi_thread", worker_threads = 3)]
async fn nothing_is_lost_or_repeated_whatever_fails() {
    let faults = wanted("PAWL_FAULTS", FAULTS.len());
    let runs = wanted("PAWL_RUNS", 0);
    let mut installation = Installation::start(load::MANIFESTS).await;
    let load = Load::start(installation.url());
    let mut rng = fastrand::Rng::with_seed(faults as u64);
    let mut stalls = std::collections::BTreeMap::<_, Vec<Duration>>::new();
    for number in 0..faults {
        // Each fault comes once. After that the quick ones come more often.
        let mut by_weight = FAULTS
            .iter()
            .flat_map(|(fault, weight)| std::iter::repeat_n(*fault, *weight))
            .cycle();
        let fault = FAULTS.get(number).map_or_else(
            || by_weight.nth(rng.usize(..10_000)).unwrap(),
            |(fault, _)| *fault,
        );
        let began = Instant::now();
        installation.inject(fault, rng.usize(..3)).await;
        load.until_more_runs(10).await;
        stalls.entry(fault).or_default().push(began.elapsed());
        eprintln!("fault {number}: {fault:?}, {} runs so far", load.runs());
    }
    while load.runs() < runs {
        load.until_more_runs(1).await;
    }
    let summary = load.finish().await;
    for (fault, mut times) in stalls {
        times.sort();
        eprintln!(
            "{fault:?}: {} times, with work going on again after {:.1?} as a rule",
            times.len(),
            times[times.len() / 2]
        );
    }
    eprintln!(
        "{faults} faults; {summary}; {}",
        installation.admin("verify").text()
    );
    assert!(
        installation
            .admin("status")
            .text()
            .contains("Nothing is halted")
    );
}
