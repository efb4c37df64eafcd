//! Checks the `needs` of the steps in a `Parallel` group.

use std::collections::BTreeMap;

use crate::definition as source;
use crate::problem::{FieldPath, Problems, suggestion};

/// Returns, for each step of a `Parallel` group, the siblings that need that step.
pub(super) fn dependants(
    problems: &mut Problems,
    list: &[source::Step],
    path: &FieldPath,
) -> Vec<Vec<u32>> {
    let positions: BTreeMap<_, _> = list
        .iter()
        .enumerate()
        .map(|(i, step)| (step.name.as_str(), i))
        .collect();
    let mut dependants = vec![Vec::new(); list.len()];
    let mut needs = vec![Vec::new(); list.len()];
    for (i, step) in list.iter().enumerate() {
        for (n, name) in step.needs.iter().flatten().enumerate() {
            if let Some(&needed) = positions.get(name.as_str()) {
                dependants[needed].push(i as u32);
                needs[i].push(needed);
            } else if !problems.is_full() {
                let hint = suggestion(name, positions.keys().copied());
                problems.add(
                    &path.index(i).field("needs").index(n),
                    format!("no sibling is named `{name}`{hint}"),
                );
            }
        }
    }
    if let Some(cycle) = cycle(&needs, &dependants) {
        let names: Vec<_> = cycle
            .iter()
            .chain(cycle.first())
            .take(20)
            .map(|&i| list[i].name.as_str())
            .collect();
        problems.add(
            &path.index(cycle[0]).field("needs"),
            format!("these steps form a cycle: {}", names.join(" needs ")),
        );
    }
    dependants
}

/// Finds a cycle: a list of steps in which each needs the next, and the last needs the first.
fn cycle(needs: &[Vec<usize>], dependants: &[Vec<u32>]) -> Option<Vec<usize>> {
    let mut unmet: Vec<_> = needs.iter().map(Vec::len).collect();
    let mut free: Vec<_> = (0..needs.len()).filter(|&i| unmet[i] == 0).collect();
    while let Some(done) = free.pop() {
        for &next in &dependants[done] {
            unmet[next as usize] -= 1;
            free.extend((unmet[next as usize] == 0).then_some(next as usize));
        }
    }
    // Every remaining step needs another remaining step, so following the needs must lead into a
    // cycle.
    let next = |&i: &usize| needs[i].iter().copied().find(|&needed| unmet[needed] > 0);
    let start =
        std::iter::successors(unmet.iter().position(|&count| count > 0), next).nth(needs.len())?;
    Some(
        [start]
            .into_iter()
            .chain(std::iter::successors(next(&start), next).take_while(|&i| i != start))
            .collect(),
    )
}
